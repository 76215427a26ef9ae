"""Starts a few journeys, lets one fault fall on them, and so on. The seed fixes the order, though not the timing."""

import random
import time
from collections import Counter
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress

from django.db import connection
from django.db.models import Count
from django.utils import timezone

from benchmarks.faults.faults import plan_faults
from benchmarks.faults.hires import HIRES
from benchmarks.faults.invariants import problems_of
from benchmarks.faults.people import Candidate, Founder, Traveller
from benchmarks.faults.site import Site
from bgv.models import SourceRequest
from chat.models import Message
from core.models import Job
from tests.bgv.journey import IDENTITY
from tests.processes import eventually

JOURNEYS_FOR_A_FAULT = 4
MOST_AT_ONCE = 24  # or a slow machine would fall further and further behind


def run(site: Site, journeys: int, seed: int) -> list[str]:
    chance, started = random.Random(seed), time.monotonic()
    site.cashfree.register(**IDENTITY)
    plan = plan_faults(site, max(journeys // JOURNEYS_FOR_A_FAULT, 1), chance)
    travelling: list[Future[Traveller]] = []
    with ThreadPoolExecutor(MOST_AT_ONCE) as pool:
        for step, (_, fault) in enumerate(plan, start=1):
            while len(travelling) < journeys * step / len(plan):
                under_way = [each for each in travelling if not each.done()]
                if len(under_way) >= MOST_AT_ONCE:
                    wait(under_way, return_when=FIRST_COMPLETED)
                travelling.append(pool.submit(travel, site, len(travelling), seed))
            time.sleep(chance.uniform(0.5, 3))
            fault()
    people = [each.result() for each in travelling]

    connection.close()  # PostgreSQL has been restarted
    overdue = Job.objects.filter(status__in=Job.OPEN, due_at__lte=timezone.now())
    with suppress(AssertionError):  # whatever is still missing is reported below
        eventually(lambda: not overdue.exists() and all(p.streamed[-1]["client_id"] == "last" for p in people))
    problems = [f"{person.agent} {person.id}: {problem}" for person in people for problem in problems_of(person)]
    problems += [f"{job} was never run" for job in overdue]

    show("Faults", Counter(name for name, _ in plan))
    show("Journeys", Counter(f"{person.agent} {person.ending or 'stuck'}" for person in people))
    show("Jobs", dict(Job.objects.values_list("status").annotate(Count("pk"))))
    show("Requests to sources", dict(SourceRequest.objects.values_list("status").annotate(Count("pk"))))
    print(f"Jobs tried more than once: {Job.objects.filter(attempts__gt=1).count()}")
    print(f"Messages: {Message.objects.count()}. Requests sent again: {sum(person.repeats for person in people)}")
    print(f"Streams resumed: {sum(person.connections - 1 for person in people)}")
    print(f"Problems: {len(problems)}, in {time.monotonic() - started:.0f} s")
    return problems


def travel(site: Site, number: int, seed: int) -> Traveller:
    kinds = [Founder, Candidate, Founder, HIRES[number // 4 % len(HIRES)]]
    person = kinds[number % 4](site, number, seed)
    with suppress(TimeoutError):  # it has no ending, so it is reported as stuck
        person.travel()
    return person


def show(title: str, counts: dict[str, int]) -> None:
    print(f"{title}:", ", ".join(f"{count} {name}" for name, count in sorted(counts.items())))
