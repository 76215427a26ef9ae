import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from benchmarks.waits.tools import Figures, mean_turn_ms, milliseconds
from tests.live import RemotePerson, Server
from tests.services import PostgreSQL, Redis

PEOPLE, TURNS_EACH = 32, 100


def turns_on_postgresql() -> Figures:
    """The client, PostgreSQL and Redis share the machine with the web processes."""
    with ExitStack() as running:
        folder = Path(running.enter_context(tempfile.TemporaryDirectory()))
        shared = {
            "DATABASE_URL": running.enter_context(PostgreSQL()).new_database(),
            "REDIS_URL": running.enter_context(Redis(folder)).url,
        }
        one = running.enter_context(Server(folder, **shared))
        with_one = turns_a_second([one])
        two = running.enter_context(Server(folder, **shared))
        return {"turns_a_second_1_process": with_one, "turns_a_second_2_processes": turns_a_second([one, two])}


def turns_a_second(servers: list[Server]) -> float:
    people = [RemotePerson(server, "onboarding") for server in islice(cycle(servers), PEOPLE)]
    with ThreadPoolExecutor(PEOPLE) as pool:
        elapsed_ms = milliseconds(lambda: list(pool.map(partial(mean_turn_ms, turns=TURNS_EACH), people)), times=3)
    return 1000 * PEOPLE * TURNS_EACH / elapsed_ms
