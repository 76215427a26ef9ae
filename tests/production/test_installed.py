"""Vouchdesk as a package, run from another folder. Only the project is installed: its libraries are the tests' own."""

import os
import re
import subprocess
import sys
import sysconfig
import venv

import requests

from tests.processes import ROOT, Server
from tests.production.journeys import fetch, onboard, verify


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def install_wheel(folder):
    """Returns the command. VOUCHDESK_COMMAND names one that was installed some other way."""
    offline = ["--no-index", "--no-deps", "--disable-pip-version-check"]
    run(sys.executable, "-m", "pip", "wheel", *offline, "--no-build-isolation", "--wheel-dir", folder, ROOT)
    venv.create(folder / "venv")
    python = folder / "venv/bin/python"
    run(sys.executable, "-m", "pip", "--python", python, "install", *offline, *folder.glob("*.whl"))
    [packages] = folder.glob("venv/lib/*/site-packages")
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    return python.with_name("vouchdesk")


def test_the_installed_command_runs_both_journeys_with_its_pages_styles_and_fonts(tmp_path):
    command = os.environ.get("VOUCHDESK_COMMAND") or install_wheel(tmp_path)
    with Server(tmp_path / "elsewhere", manage=[command]) as server:
        founder, candidate = onboard(server), verify(server)
        assert founder.state == "COMPLETED"
        assert b"/FontFile" in fetch(candidate, f"/c/{candidate.id}/report.pdf").content
        for page in (f"/c/{founder.id}/", candidate.link("View Report"), "/admin/login/", "/api/docs/"):
            files = re.findall(r'"(/static/[^"#]+)', fetch(founder if founder.id in page else candidate, page).text)
            assert {requests.get(server.url + file).status_code for file in files} == {200}
        assert server.manage("makemigrations", "--check", "--dry-run").returncode == 0
