"""Real processes on loopback. Nothing here needs Django, so settings and benchmarks can use it too."""

import os
import re
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import requests

ROOT = Path(__file__).resolve().parent.parent
MANAGE = [sys.executable, ROOT / "manage.py"]
PATIENCE_S = 60  # only reached when a test is about to fail
START_PATIENCE_S = 240  # processes that start together take turns to migrate
INHERITED = re.compile(r"PATH|HOME|XDG_CACHE_HOME|CACHE_DIR|MODELS_DIR|HF_.*|SSL_CERT_.*")  # for the language model


def eventually(check, what=lambda: "", patience_s=PATIENCE_S):
    deadline = time.monotonic() + patience_s
    while not (result := check()):
        assert time.monotonic() < deadline, f"Waited in vain. {what()}"
        time.sleep(0.05)
    return result


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port), timeout=5):
        return True


class Process:
    """Use as a context manager. It can be killed and started again, and its output collects in `log`."""

    user = None

    def __init__(self, folder, name, command, **environment):
        self.folder, self.log, self.command = folder, folder / f"{name}.log", command
        self.environment = {
            name: value for name, value in os.environ.items() if INHERITED.fullmatch(name)
        } | environment

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    def start(self):
        return self.launch().wait_until_ready()

    def launch(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self.command, cwd=self.folder, env=self.environment, user=self.user, stdout=log, stderr=log
            )
        return self

    def wait_until_ready(self):
        def is_up():
            assert self.process.poll() is None, self.log.read_text()
            return self.is_ready()

        try:
            eventually(is_up, self.log.read_text, START_PATIENCE_S)
        except BaseException:
            self.kill()
            raise
        return self

    def is_ready(self):
        return is_listening(self.port)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def refusal(self):
        """What a process that must not start says instead."""
        self.launch()
        try:
            assert self.process.wait(START_PATIENCE_S) != 0
        finally:
            self.kill()
        assert "Traceback" not in self.log.read_text(), self.log.read_text()
        return self.log.read_text()


class Server(Process):
    def __init__(self, folder, *, manage=MANAGE, **settings):
        folder.mkdir(exist_ok=True)
        self.manage_command, self.data_dir, self.port = manage, folder / "data", free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        usual = {
            "DATA_DIR": str(self.data_dir),
            "PORT": str(self.port),
            "OUTBOUND_ALLOW_LOOPBACK": "true",
            "RATE_LIMIT_SCALE": "1000",
        }
        super().__init__(folder, "server", [*manage, "serve"], **usual | settings)

    def is_ready(self):
        with suppress(requests.RequestException):
            return requests.get(f"{self.url}/healthz", timeout=10).ok

    def manage(self, *arguments):
        """Runs another command with this server's settings."""
        command = [*self.manage_command, *arguments]
        return subprocess.run(command, cwd=self.folder, env=self.environment, capture_output=True, text=True)


class Worker(Process):
    def __init__(self, folder, queues, **settings):
        folder.mkdir(exist_ok=True)
        command = [sys.executable, "-m", "celery", "-A", "config", "worker", "-Q", queues]
        usual = {"PYTHONPATH": str(ROOT), "DATA_DIR": str(folder / "data"), "OUTBOUND_ALLOW_LOOPBACK": "true"}
        super().__init__(folder, "worker", command, **usual | settings)

    def launch(self):
        self.log.touch()
        self.starts_before = self.starts()
        return super().launch()

    def starts(self):
        return self.log.read_text().count("Ready for jobs.")

    def is_ready(self):
        return self.starts() > self.starts_before
