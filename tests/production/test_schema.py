"""Schemathesis, seeded and bounded, against a real server on PostgreSQL.

The server runs no jobs, so nothing that is generated can make it fetch a website.
"""

import os
import subprocess
import sys

import pytest
import requests

from tests.bgv.partners.company import NEW_TASK
from tests.live import RemotePerson
from tests.processes import Server

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
NEW_KEY = "from tests.bgv.partners.company import Company; print(Company().token)"


@pytest.fixture(scope="module")
def server(tmp_path_factory, shared):
    with Server(tmp_path_factory.mktemp("schema"), **shared, SERVE_JOBS="false") as server:
        yield server


def assert_conforms(server, folder, token, paths, **ids):
    (folder / "schemathesis.toml").write_text("[parameters]\n" + "".join(f'{k} = "{v}"\n' for k, v in ids.items()))
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/api/schema/", "--checks", CHECKS]
    command += ["--include-path-regex", paths, "--header", f"Authorization: Bearer {token}", "--max-redirects", "0"]
    command += ["--phases", "coverage,fuzzing", "--max-examples", "25", "--generation-deterministic", "--no-shrink"]
    command += ["--suppress-health-check", "all", "--continue-on-failure"]
    done = subprocess.run(command, cwd=folder, env={"PATH": os.environ["PATH"]}, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("agent", ["onboarding", "bgv"])
def test_the_chat_api_gives_no_5xx_and_keeps_to_its_schema(server, tmp_path, agent):
    """Revoking would end the token, and the stream never ends, so those two are tried on unknown conversations."""
    person = RemotePerson(server, agent)
    paths = "^/api/conversations/(?!.*(events|token))"
    assert_conforms(server, tmp_path, person.token, paths, conversation_id=person.id)


def test_streams_and_tokens_of_unknown_conversations_keep_to_the_schema(server, tmp_path):
    assert_conforms(server, tmp_path, RemotePerson(server).token, "^/api/conversations/.*(events|token)")


def test_the_partner_api_gives_no_5xx_and_keeps_to_its_schema(server, tmp_path):
    key = server.manage("shell", "-v0", "-c", NEW_KEY).stdout.strip()
    task = requests.post(f"{server.url}/api/partners/tasks/", json=NEW_TASK, headers={"Authorization": f"Bearer {key}"})
    assert_conforms(server, tmp_path, key, "^/api/(?!conversations)", task_id=task.json()["id"])
