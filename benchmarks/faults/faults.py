"""What goes wrong. A fault returns once whatever it killed is running again."""

import random
import time
from collections.abc import Callable
from functools import partial

from benchmarks.faults.site import TRY_LATER, Site
from tests.processes import Process

Fault = tuple[str, Callable[[], None]]


def crash(process: Process) -> None:
    process.kill()
    process.start()


def refuse_mail(site: Site) -> None:
    site.mail.refusals["MAIL"] = TRY_LATER
    time.sleep(3)
    site.mail.refusals.clear()


def plan_faults(site: Site, at_least: int, chance: random.Random) -> list[Fault]:
    """Whole rounds of every kind, each round in a new order."""
    kinds: list[Fault] = [("mail refused", partial(refuse_mail, site))]
    for web in site.webs * (2 if site.workers else 8):
        kinds.append(("web process killed", partial(crash, web)))
    for worker in site.workers:
        kinds.append(("worker killed", partial(crash, worker)))
    for service in site.services:
        kinds.append((f"{type(service).__name__} crashed", partial(crash, service)))
    for stand_in in (site.gemini, site.razorpay, site.cashfree, site.springverify):
        kinds.append(("call hung", stand_in.hang))
        kinds.append(("call failed", partial(stand_in.fail, 503)))
        kinds.append(("call throttled", partial(stand_in.fail, 429)))
        kinds.append(("answer lost", stand_in.drop_answer))
    plan: list[Fault] = []
    while len(plan) < at_least:
        plan += chance.sample(kinds, len(kinds))
    return plan
