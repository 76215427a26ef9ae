"""A real `manage.py serve` on loopback, and people who talk to it over HTTP."""

import json
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import requests

from tests import processes
from tests.dialogue import Dialogue
from tests.processes import PATIENCE_S, ROOT, eventually, free_port

__all__ = ["PATIENCE_S", "ROOT", "RemotePerson", "Server", "eventually", "free_port", "read_events"]

SQLITE_FILE = "vouchdesk.sqlite3"


class Server(processes.Server):
    """Begins with its tables made, since migrating is most of a first start."""

    def launch(self):
        if not (self.environment.get("DATABASE_URL") or self.data_dir.exists()):
            self.data_dir.mkdir(mode=0o700)
            (self.data_dir / SQLITE_FILE).write_bytes(migrated_database())
        return super().launch()


@cache
def migrated_database():
    with TemporaryDirectory() as folder:
        server = processes.Server(Path(folder))
        server.manage("migrate").check_returncode()
        return (server.data_dir / SQLITE_FILE).read_bytes()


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
