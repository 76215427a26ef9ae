"""A provider that checks nothing. Words such as "simulate major" in a claim choose what it does."""

import re
from datetime import timedelta

from django.utils.translation import gettext_lazy, gettext_noop

from bgv.checks.results import ask_for_more, record_outcome
from bgv.failure import current_step, fail_task
from bgv.models import Attachment, Check, Evidence, Outcome
from bgv.providers import Provider, register
from bgv.registry import SANDBOX
from bgv.sources.directory import picked_entry
from bgv.sources.requests import confirmed_contact, open_request, schedule
from bgv.states import State
from chat.turns import Turn

PAUSE = timedelta(seconds=2)  # long enough to see that the report arrives on its own
SOURCE_EMAIL = "source@sandbox.example"
OUTCOMES = {
    "minor": Outcome.MINOR_DISCREPANCY,
    "major": Outcome.MAJOR_DISCREPANCY,
    "unable": Outcome.UNABLE_TO_VERIFY,
    "skip": Outcome.NOT_APPLICABLE,
}


@register
class Sandbox(Provider):
    name, label, notice = SANDBOX, gettext_lazy("Sandbox"), ""

    def is_test(self) -> bool:
        return True

    def start(self, turn: Turn) -> None:
        turn.enqueue("bgv.run_simulated_checks", delay=PAUSE)

    def take_answer(self, turn: Turn, check: Check) -> None:
        self.start(turn)


def simulate_checks(turn: Turn) -> None:
    if current_step(turn) != State.VERIFICATION_IN_PROGRESS:
        return
    task = turn.conversation.task
    requests = {check: requested_outcome(check) for check in task.checks.undecided().filter(provider=SANDBOX)}
    for check, request in requests.items():
        simulate(turn, check, request)
    if "error" in requests.values():
        fail_task(turn, "provider failed", "The sandbox was asked to fail.")


def requested_outcome(check: Check) -> str:
    claimed = " ".join(map(str, check.claim.values()))
    found = re.search(r"simulate (\w+)", claimed.casefold())
    return found[1] if found else ""


def simulate(turn: Turn, check: Check, request: str) -> None:
    if request == "ask" and not check.questions.exclude(answered_at=None).exists():
        ask_for_more(
            turn, check, gettext_noop("This is a simulated question. Is there anything you would like to add?")
        )
    elif request == "source":
        simulate_source(turn, check)
    elif request not in ("wait", "error"):
        finding = gettext_noop("Simulated result. No record was looked at and nobody was contacted.")
        record_outcome(
            turn, check, OUTCOMES.get(request, Outcome.VERIFIED), finding, by=gettext_noop("The sandbox (simulated)")
        )


def simulate_source(turn: Turn, check: Check) -> None:
    """It stands in for staff twice: to approve the email, and to accept an answer that confirms everything."""
    if check.type.contact(check) is None:  # it waits for the candidate's own evidence, or for staff
        return
    answer = check.evidence.filter(method=Evidence.Method.SOURCE_ANSWER).last()
    if not check.source_requests.exists():
        entry, unlisted = picked_entry(check), {"email": SOURCE_EMAIL, "vouched_by": Evidence.VouchedBy.CANDIDATE}
        contact = confirmed_contact(entry) if entry else unlisted
        schedule(turn, open_request(check, **contact, approved_by=SANDBOX))
    elif answer and answer.attachments.filter(status=Attachment.Status.WAITING).exists():
        turn.enqueue("bgv.run_simulated_checks", delay=PAUSE)
    elif answer and answer.proposal == Outcome.VERIFIED:
        finding = gettext_noop("Simulated result. Someone playing the source confirmed every detail.")
        record_outcome(turn, check, Outcome.VERIFIED, finding, by=gettext_noop("The sandbox (simulated)"))
