"""The second review of an adverse finding that one of our staff made, or of others' result on a flagged claim."""

from django.utils.translation import gettext as _

from bgv.checks.release import has_colleague, route_decision, withdraw_correction
from bgv.checks.results import current_check, report_decision
from bgv.checks.steps import move
from bgv.failure import NotNow
from bgv.models import Check
from bgv.models.checks import Step
from chat.turns import Turn
from core.languages import in_english


def may_review(check: Check, actor: str) -> bool:
    """Whoever made the finding may review it only if every other reviewer has left since."""
    return actor != check.pending_decision.decided_by or not has_colleague(actor)


def check_in_review(turn: Turn, check: Check) -> Check:
    check = current_check(turn, check)
    if check.step != Step.SECOND_REVIEW:
        raise NotNow("This check is not waiting for a second review.")
    return check


def approve_finding(turn: Turn, check: Check) -> None:
    check = check_in_review(turn, check)
    if not may_review(check, turn.actor):
        raise NotNow("You made this finding, so another reviewer must release it.")
    if turn.actor != check.pending_decision.decided_by:
        check.pending = check.pending_decision._replace(reviewed_by=turn.actor)._asdict()
    check.note = None
    check.save(update_fields=["pending", "note"])
    route_decision(check)
    report_decision(turn, check)


def send_back(turn: Turn, check: Check, note: str) -> None:
    """It must be decided again. If it was a correction, the report stands as it is."""
    check = check_in_review(turn, check)
    with in_english():
        check.note = _("“%(outcome)s” was sent back: %(note)s") % {
            "outcome": check.pending_decision.label,
            "note": note,
        }
    check.pending = None
    check.save(update_fields=["pending", "note"])
    if check.outcome:
        withdraw_correction(check)
    else:
        move(check, Step.READY)
