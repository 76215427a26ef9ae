from datetime import timedelta

from console.inbox.indexing import index_new_messages
from console.privacy import retention
from console.queues.alerts import alert_staff
from console.teaching.questions import collect_questions
from console.timeline.steps import end_idle_takeovers
from core.jobs import periodic
from core.models import Job


@periodic("console.index_messages", every=timedelta(minutes=5))
def index_messages(job: Job) -> None:
    """So that a search has little to catch up on."""
    index_new_messages()


@periodic("console.find_unanswered_questions", every=timedelta(minutes=5))
def find_unanswered_questions(job: Job) -> None:
    collect_questions()


@periodic("console.email_staff", every=timedelta(minutes=2))
def email_staff(job: Job) -> None:
    alert_staff()


@periodic("console.end_forgotten_takeovers", every=timedelta(minutes=5))
def end_forgotten_takeovers(job: Job) -> None:
    end_idle_takeovers()


@periodic("console.apply_retention", every=timedelta(hours=12))
def apply_retention(job: Job) -> None:
    retention.apply_retention()


@periodic("console.purge_erased", every=timedelta(hours=1))
def purge_erased(job: Job) -> None:
    retention.purge_erased()
