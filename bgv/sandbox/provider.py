"""A provider that checks nothing. Words such as "simulate major" in a claim choose what it does."""

import re
from datetime import timedelta

from django.utils.translation import gettext as _

from bgv.checks.results import ask_for_more, record_outcome
from bgv.models import Check, CheckKind, Outcome, Provider, Task
from bgv.states import State
from bgv.steps.failure import current_step, fail_task
from chat.turns import Turn, job_turn
from core.jobs import job
from core.models import Job

PAUSE = timedelta(seconds=2)  # long enough to see that the report arrives on its own
OUTCOMES = {
    "minor": Outcome.MINOR_DISCREPANCY,
    "major": Outcome.MAJOR_DISCREPANCY,
    "unable": Outcome.UNABLE_TO_VERIFY,
    "skip": Outcome.NOT_APPLICABLE,
}


def start_simulated_checks(turn: Turn) -> None:
    turn.enqueue(run_simulated_checks, delay=PAUSE)


@job("bgv.run_simulated_checks")
def run_simulated_checks(job: Job) -> None:
    with job_turn(job) as turn:
        if current_step(turn) != State.VERIFICATION_IN_PROGRESS:
            return
        task = turn.conversation.task
        requests = {
            check: requested_outcome(task, check) for check in task.checks.filter(provider=Provider.SANDBOX, outcome="")
        }
        for check, request in requests.items():
            simulate(turn, check, request)
        if "error" in requests.values():
            fail_task(turn, "provider failed", "The sandbox was asked to fail.")


def requested_outcome(task: Task, check: Check) -> str:
    claimed = task.name if check.kind == CheckKind.PAN else " ".join(map(str, task.claims[check.kind].values()))
    found = re.search(r"simulate (\w+)", claimed.casefold())
    return found[1] if found else ""


def simulate(turn: Turn, check: Check, request: str) -> None:
    if request == "ask" and not check.questions.exclude(answered_at=None).exists():
        ask_for_more(turn, check, _("This is a simulated question. Is there anything you would like to add?"))
    elif request not in ("wait", "error"):
        finding = _("Simulated result. No record was looked at and nobody was contacted.")
        record_outcome(turn, check, OUTCOMES.get(request, Outcome.VERIFIED), finding, by=_("The sandbox (simulated)"))
