"""Staff put a check on hold, which stops the turnaround clock."""

from bgv.checks.results import current_check, renew_prompt
from bgv.checks.steps import move, resume
from bgv.failure import NotNow
from bgv.models import Check
from bgv.models.checks import Step
from chat.turns import Turn


def hold_check(turn: Turn, check: Check, note: str) -> None:
    check = current_check(turn, check)
    if check.is_decided or check.step == Step.ON_HOLD:
        raise NotNow("This check already has an outcome, or is on hold.")
    check.note = note
    check.save(update_fields=["note"])
    move(check, Step.ON_HOLD)
    renew_prompt(turn)


def end_hold(turn: Turn, check: Check) -> None:
    check = current_check(turn, check)
    if check.step != Step.ON_HOLD:
        raise NotNow("This check is not on hold.")
    check.note = None
    check.save(update_fields=["note"])
    resume(check)
    renew_prompt(turn)
