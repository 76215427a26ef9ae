"""Runs code that may crash, hang or eat memory in a child process, so that only the child is lost."""

import contextlib
import multiprocessing
import os
import pkgutil
import resource
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Mapping
from multiprocessing.connection import Connection
from typing import Any

# The child gets this environment and no other, so it sees none of the server's secrets.
ENVIRONMENT = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "ORT_DISABLE_TELEMETRY": "1"}
NICENESS = 10


class ChildFailed(Exception):
    """The child crashed, raised or ran out of time. The next call gets a new child, so a retry may help."""


class ChildProcess:
    """A child that starts on first use, keeps what it has loaded, and takes one call at a time from any thread."""

    def __init__(self, *, seconds: int, megabytes: int, environment: Mapping[str, str] = {}) -> None:
        self.environment = {**ENVIRONMENT, **environment}
        self.seconds = seconds
        self.megabytes = megabytes
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None

    def call(self, function: str, *args: Any) -> Any:
        """Return `function(*args)`. It is named as "module:function", so that only the child imports it."""
        with self._lock:
            if self._process is None or self._process.poll() is not None:
                self._start()
            try:
                return self._exchange(function, args)
            except BaseException:
                self.stop()  # or its late answer would go to the next caller
                raise

    def stop(self) -> None:
        if self._process is not None:
            with self._process, self._pipe:
                self._process.kill()
            self._process = None

    def _start(self) -> None:
        self.stop()
        self._pipe, far_end = multiprocessing.Pipe()
        with far_end:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, str(far_end.fileno()), str(self.seconds), str(self.megabytes)],
                env={**self.environment, "PYTHONPATH": os.pathsep.join(sys.path)},
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                pass_fds=[far_end.fileno()],
                start_new_session=True,  # Ctrl-C is for the parent, which may want to finish its jobs first
            )

    def _exchange(self, function: str, args: tuple[Any, ...]) -> Any:
        try:
            self._pipe.send((function, args))
            if not self._pipe.poll(self.seconds):
                raise ChildFailed(f"{function} took more than {self.seconds} seconds")
            result, failure = self._pipe.recv()
        except (EOFError, OSError) as error:
            raise ChildFailed(f"{function} crashed its process") from error
        if failure:
            raise ChildFailed(f"{function} raised {failure}")
        return result


decoder_process = ChildProcess(seconds=20, megabytes=1000)  # for brochures and logos


def _serve(pipe: Connection, seconds: int) -> None:
    with contextlib.suppress(EOFError, ConnectionError):
        while True:
            function, args = pipe.recv()
            signal.alarm(seconds + 1)  # ends an orphan too, even one stuck in native code with the GIL held
            pipe.send(_attempt(function, args))
            signal.alarm(0)
            del args  # an idle child holds nobody's document


def _attempt(function: str, args: tuple[Any, ...]) -> tuple[Any, str | None]:
    try:
        return pkgutil.resolve_name(function)(*args), None
    except Exception as error:
        # The error's own message is left out: it may quote the document, and failures are logged.
        return None, f"{type(error).__name__}\n{''.join(traceback.format_tb(error.__traceback__))}"


def _limit_resources(megabytes: int) -> None:
    os.nice(NICENESS)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a core dump would put the document on disk
    if sys.platform == "linux":  # macOS refuses this limit
        resource.setrlimit(resource.RLIMIT_DATA, (megabytes << 20, megabytes << 20))


def _exit_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)  # nothing is ever written: this returns when the parent is gone
    os._exit(0)


if __name__ == "__main__":
    descriptor, seconds, megabytes = map(int, sys.argv[1:])
    _limit_resources(megabytes)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    _serve(Connection(descriptor), seconds)
