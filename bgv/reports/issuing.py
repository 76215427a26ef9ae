from django.utils.translation import gettext as _

from bgv.emails import email_candidate
from bgv.partners.telling import tell_of_report
from bgv.reports.content import compose
from bgv.states import State
from chat.turns import Turn
from core.audit import audit


def issue_report(turn: Turn) -> None:
    task = turn.conversation.task
    report = task.reports.create(version=task.reports.count() + 1, content=compose(task))
    if report.version == 1:
        turn.move(State.REPORT_READY, "last result came in")
    else:
        turn.acknowledge(_("A result has been corrected, so there is a new version of your report."))
    email_candidate(task, "report_ready", is_correction=report.version > 1)
    tell_of_report(task, "report.issued", version=report.version)


def complete_task(turn: Turn) -> None:
    """The person has opened their report."""
    if turn.conversation.state == State.REPORT_READY:
        turn.move(State.COMPLETED, "report opened")


def dispute_report(turn: Turn, complaint: str) -> None:
    dispute = turn.conversation.task.disputes.create(complaint=complaint)
    audit(turn.actor, "dispute.raised", dispute, conversation_id=turn.conversation.pk)
    tell_of_report(turn.conversation.task, "dispute.raised")
    turn.acknowledge(_("Your dispute is now shown on the report. Our staff will review it, and I'll tell you here."))
    turn.next_step()
