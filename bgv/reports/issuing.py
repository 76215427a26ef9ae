from django.utils.translation import gettext as _

from bgv.emails import email_candidate
from bgv.models import Task
from bgv.outgoing_webhooks import notify_of_report
from bgv.reports.composing import compose
from bgv.states import REPORTED, State
from chat.turns import Turn


def issue_report(turn: Turn, *, news: str = "") -> None:
    """`news` tells the candidate why there is a new version, if not for a finding."""
    task = turn.conversation.task
    content, full_content = compose(task)
    report = task.reports.create(version=task.reports.count() + 1, content=content, full_content=full_content)
    if report.version == 1:
        turn.move(State.REPORT_READY, "last result came in")
    else:
        turn.acknowledge(news or _("There is a new version of your report, because a finding has changed."))
    email_candidate(task, "report_ready", is_correction=report.version > 1)
    notify_of_report(task, "report.issued", version=report.version)


def complete_task(turn: Turn) -> None:
    """The person has opened their report."""
    if turn.conversation.state == State.REPORT_READY:
        turn.move(State.COMPLETED, "report opened")


def record_name_review(turn: Turn, *, is_same_person: bool) -> None:
    """Staff have compared the card with whom the requester asked for. A report that is out gets a new version."""
    task = turn.conversation.task
    review = Task.NameReview.SAME_PERSON if is_same_person else Task.NameReview.OTHER_PERSON
    if task.name_review != review:
        task.name_review = review
        task.save()
        if task.state in REPORTED and task.consent:
            issue_report(turn)
