import ctypes
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection
from django.test import Client

from core.models import User


@dataclass(order=True)
class Figures:
    cpu_ms: float = 0  # a busy machine changes this less than the clock
    clock_ms: float = 0
    queries: int = 0
    megabytes: float = 0  # the most that the process grew by

    def __str__(self) -> str:
        return f"{self.clock_ms:8,.1f}{self.cpu_ms:8,.1f}{self.queries:8,}{self.megabytes:5.0f}"

    def count(self, execute: Callable[..., Any], *query: Any) -> Any:
        self.queries += 1
        return execute(*query)

    @contextmanager
    def adding(self) -> Iterator[None]:
        ctypes.CDLL(None).malloc_trim(0)  # or memory that was freed would be used again unseen
        Path("/proc/self/clear_refs").write_text("5")  # resets the peak
        before, clock, cpu = peak_megabytes(), time.perf_counter(), time.process_time()
        with connection.execute_wrapper(self.count):
            yield
        self.cpu_ms += 1000 * (time.process_time() - cpu)
        self.clock_ms += 1000 * (time.perf_counter() - clock)
        self.megabytes = max(self.megabytes, peak_megabytes() - before)


def peak_megabytes() -> float:
    return int(re.findall(r"VmHWM:\s+(\d+)", Path("/proc/self/status").read_text())[0]) / 1024


class Timings(dict[str, Figures]):
    def of(self, step: str) -> Any:
        """A context manager. The parts of a step add up."""
        return self.setdefault(step, Figures()).adding()

    def repeat(self, step: str, work: Callable[[], object], times: int = 3) -> None:
        """Keeps the median run."""
        runs = [Figures() for _ in range(times)]
        for run in runs:
            with run.adding():
                work()
        self[step] = sorted(runs)[times // 2]

    def pages(self, client: Client, addresses: dict[str, str]) -> None:
        for step, address in addresses.items():
            self.repeat(step, lambda address=address: fetch(client, address))  # type: ignore[misc]


def fetch(client: Client, address: str) -> None:
    response = client.get(address, headers={"Accept-Encoding": "gzip"})
    assert response.status_code == 200, (address, response)


def browser(user: User | None = None) -> Client:
    """An administrator's, unless a user is given."""
    client = Client(SERVER_NAME=settings.HOST)
    client.force_login(user or User.objects.create_superuser("admin"))
    return client
