"""A real `manage.py serve` on loopback, and people who talk to it over HTTP."""

import json
import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import requests

from tests.dialogue import Dialogue

ROOT = Path(__file__).resolve().parent.parent
PATIENCE_S = 60  # only reached when a test is about to fail


def eventually(check, what=lambda: ""):
    deadline = time.monotonic() + PATIENCE_S
    while not (result := check()):
        assert time.monotonic() < deadline, f"Waited in vain. {what()}"
        time.sleep(0.05)
    return result


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    def __init__(self, folder, **settings):
        self.folder, self.data_dir, self.log = folder, folder / "data", folder / "server.log"
        port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        self.environment = {
            "PATH": os.environ["PATH"],
            "DATA_DIR": str(self.data_dir),
            "PORT": str(port),
            "OUTBOUND_ALLOW_LOOPBACK": "true",
            "RATE_LIMIT_SCALE": "1000",
            **settings,
        }

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    def start(self):
        with self.log.open("a") as log:
            command = [sys.executable, ROOT / "manage.py", "serve"]
            self.process = subprocess.Popen(command, cwd=self.folder, env=self.environment, stdout=log, stderr=log)
        eventually(self.is_healthy, self.log.read_text)
        return self

    def is_healthy(self):
        assert self.process.poll() is None, self.log.read_text()
        with suppress(requests.RequestException):
            return requests.get(f"{self.url}/healthz", timeout=10).ok

    def kill(self):
        self.process.kill()
        self.process.wait()


class RemotePerson(Dialogue):
    def __init__(self, server, agent=None, details=None):
        self.server = server
        super().__init__(agent, details)

    def request(self, method, path, json=None, form=None, files=None, params=None):
        url = self.server.url + path
        return requests.request(
            method, url, json=json, data=form, files=files, params=params, headers=self.headers, timeout=PATIENCE_S
        )

    def waits_for(self, state):
        self.waits_until(lambda answer: answer["state"] == state)
        return self.looks()

    def waits_to_hear(self, phrase):
        seen = self.messages[-1]["seq"]
        self.waits_until(lambda answer: any(phrase in m["text"] for m in answer["messages"] if m["seq"] > seen))
        return self.looks()

    def waits_until(self, is_there):
        eventually(lambda: is_there(self.request("GET", self.url).json()), lambda: self.looks().heard)

    @contextmanager
    def listens(self, query="", **headers):
        """Yields the stream's events as (name, id, data)."""
        url = f"{self.server.url}{self.url}events/{query}"
        with requests.get(url, headers=self.headers | headers, stream=True, timeout=PATIENCE_S) as response:
            assert response.status_code == 200, response.content
            yield read_events(response)


def read_events(response):
    event = {}
    for line in response.iter_lines(chunk_size=None, delimiter=b"\n"):
        name, _, value = line.decode().partition(": ")
        event[name] = value
        if name == "data":
            yield event["event"], int(event["id"]) if "id" in event else None, json.loads(value)
            event = {}
