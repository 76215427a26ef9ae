"""The person contests their report. Each dispute is answered, or taken back, by itself."""

from django.utils import timezone
from django.utils.translation import gettext as _

from bgv.emails import email_candidate
from bgv.failure import NotNow
from bgv.models import Dispute
from bgv.outgoing_webhooks import notify_of_report
from bgv.reports.source_names import name_hider
from chat.turns import Turn
from core.audit import audit
from core.languages import in_english


def refuse_without_consent(turn: Turn) -> bool:
    """Says so if nobody could review a dispute."""
    if turn.conversation.task.consent:
        return False
    turn.refuse(
        _("Since you withdrew your consent, nobody else can open your report, so our staff cannot review a dispute.")
    )
    return True


def dispute_report(turn: Turn, complaint: str) -> None:
    if refuse_without_consent(turn):
        return
    dispute = turn.conversation.task.disputes.create(complaint=complaint)
    audit(turn.actor, "dispute.raised", dispute, conversation_id=turn.conversation.pk)
    notify_of_report(turn.conversation.task, "dispute.raised")
    turn.acknowledge(_("Your dispute is now shown on the report. Our staff will review it, and I'll tell you here."))
    turn.next_step()


def withdraw_dispute(turn: Turn, dispute_id: int) -> None:
    task = turn.conversation.task
    if task.disputes.filter(pk=dispute_id).withdraw():
        audit(turn.actor, "dispute.withdrawn", Dispute(pk=dispute_id), conversation_id=turn.conversation.pk)
        notify_of_report(task, "dispute.withdrawn")
        turn.acknowledge(_("You have taken that dispute back, and it is no longer on your report."))
    else:
        turn.acknowledge(_("That dispute is no longer open."))
    turn.next_step()


def answer_dispute(turn: Turn, dispute: Dispute, resolution: str) -> None:
    task = turn.conversation.task
    with in_english():
        resolution = name_hider(task)(resolution)  # every copy shows it
    if not task.disputes.open().filter(pk=dispute.pk).update(resolution=resolution, resolved_at=timezone.now()):
        raise NotNow("This dispute has already been answered, or the person has taken it back or withdrawn consent.")
    turn.acknowledge(_("Our staff have answered your dispute. Their answer is on your report."))
    email_candidate(task, "dispute_answered")
    notify_of_report(task, "dispute.resolved")
