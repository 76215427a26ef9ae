import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http.client import HTTPConnection
from itertools import cycle, islice
from json import dumps
from pathlib import Path
from statistics import fmean, median
from time import perf_counter
from urllib.parse import urlsplit
from uuid import uuid4

from tests.live import RemotePerson
from tests.processes import Server

Figures = dict[str, float]


@contextmanager
def fresh_server(**settings: str) -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), **settings) as server:
        yield server


def milliseconds(call: Callable[[], object], times: int = 1) -> float:
    def once() -> float:
        started = perf_counter()
        call()
        return 1000 * (perf_counter() - started)

    return median(once() for _ in range(times))


def mean_turn_ms(person: RemotePerson, turns: int) -> float:
    """Over one connection, with a client that costs little beside the server."""
    connection = HTTPConnection(urlsplit(person.server.url).netloc)
    headers = person.headers | {"Content-Type": "application/json"}

    def turn(city: str) -> float:
        body = dumps({"client_id": uuid4().hex, "text": f"my city is {city}"})
        started = perf_counter()
        connection.request("POST", f"{person.url}messages/", body, headers)
        response = connection.getresponse()
        response.read()
        assert response.status == 200
        return 1000 * (perf_counter() - started)

    return fmean(map(turn, islice(cycle(["Leeds", "Pune"]), turns)))


def resident_kb(server: Server) -> int:
    return int(Path(f"/proc/{server.process.pid}/status").read_text().split("VmRSS:")[1].split()[0])


def cpu_ms(server: Server) -> float:
    user, system = Path(f"/proc/{server.process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return 1000 * (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")
