"""What follows when evidence comes in, or when a source gives none."""

from django.utils.translation import gettext_noop

from bgv.checks.flags import flags_for
from bgv.checks.results import current_check, record_outcome
from bgv.checks.steps import advance, update_wait
from bgv.models import Check, Evidence, Outcome
from bgv.models.checks import WORKING, Step
from chat.turns import Turn
from core.audit import audit


def evidence_arrived(turn: Turn, check: Check) -> None:
    """A known source's plain confirmation decides the check. Anything else waits for a person."""
    check = current_check(turn, check)
    latest = check.evidence.exclude(method=Evidence.Method.NO_ANSWER).latest("pk")
    if decision := check.decision:
        if latest.proposal not in ("", decision.outcome):
            Check.objects.filter(pk=check.pk).update(needs_review=True)
    # Flags are looked for now, since a letter counts only once it is screened.
    elif latest.confirms_claim and check.step in WORKING and not flags_for(check, list(check.evidence.all())):
        verify_automatically(turn, check)
    elif latest.method != Evidence.Method.PROVIDER:  # which only supports what the source or the checker will say
        advance(check, Step.READY)


def verify_automatically(turn: Turn, check: Check) -> None:
    finding = gettext_noop("The source's answer agrees with the claim.")
    record_outcome(
        turn, check, Outcome.VERIFIED, finding, by=gettext_noop("Compared automatically with the source's answer")
    )
    audit(turn.actor, "check.decided", check, conversation_id=turn.conversation.pk, outcome=Outcome.VERIFIED.label)


def return_to_staff(turn: Turn, check: Check, reason: str) -> None:
    """`reason` is shown to staff on the check's page, unless it is on hold for a reason of theirs."""
    undecided = turn.conversation.task.checks.undecided().filter(pk=check.pk)
    if undecided.exists():
        undecided.exclude(step=Step.ON_HOLD).update(note=str(reason))
        advance(check, Step.READY)
        update_wait(check)
        audit(turn.actor, "check.returned", check, conversation_id=turn.conversation.pk)
