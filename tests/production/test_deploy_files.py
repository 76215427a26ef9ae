"""What can be checked without running systemd or Docker."""

import json
import shutil
import subprocess
import sys

from tests.processes import ROOT
from tests.services import program


def test_systemd_accepts_the_units(tmp_path):
    for unit in (ROOT / "deploy").glob("*.service"):
        text = unit.read_text().replace("/opt/vouchdesk/bin/", f"{sys.executable} ")  # it wants the program to exist
        (tmp_path / unit.name).write_text(text)
    command = [program("systemd-analyze", "systemd"), "verify", "--recursive-errors=no", *tmp_path.iterdir()]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, "vouchdesk" in done.stderr) == (0, False), done.stderr


def test_compose_accepts_its_file_and_publishes_only_on_loopback(tmp_path):
    shutil.copy(ROOT / "deploy/compose.yaml", tmp_path)
    (tmp_path / ".env").write_text("POSTGRES_PASSWORD=demo\nPUBLIC_URL=https://verify.example.com\n")
    command = [program("docker-compose", "Docker Compose"), "config", "--format", "json"]
    services = json.loads(subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout)["services"]
    assert [port["host_ip"] for service in services.values() for port in service.get("ports", [])] == ["127.0.0.1"]
    assert services["documents"]["environment"]["PUBLIC_URL"] == "https://verify.example.com"
