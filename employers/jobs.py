"""What happens with time: reminders, expiry, and forgetting what is no longer needed."""

from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from bgv.reports.issuing import issue_report
from chat.turns import SYSTEM, job_turn
from core.clock import trusted_now
from core.jobs import enqueue, job, periodic
from core.models import Job
from employers.batches import discard
from employers.errors import NotAllowed
from employers.invitations import expire, remind
from employers.models import Batch, Invitation, Row
from employers.privacy import erase_invitation

AT_ONCE = 50  # then the job goes to the back of the queue
PREVIEW_LIFETIME = timedelta(days=7)


@periodic("employers.follow_up", every=timedelta(hours=1))
def follow_up(job: Job) -> None:
    """Expiry comes first, so that nobody is reminded of an invitation that is about to end."""
    now = timezone.now()
    expired = Invitation.objects.unanswered().filter(expires_at__lte=trusted_now())
    quiet = Invitation.objects.filter(remind_at__lte=now, expires_at__gt=now)
    step, invitations = (expire, expired) if expired.exists() else (remind, quiet)
    due = list(invitations.values_list("pk", flat=True)[:AT_ONCE])
    for pk in due:
        step(pk)
    if due:
        enqueue(follow_up)


@periodic("employers.forget_lists", every=timedelta(hours=6))
def forget_lists(job: Job) -> None:
    old_rows = Row.objects.filter(batch__created_at__lt=trusted_now() - PREVIEW_LIFETIME)
    for batch in Batch.objects.filter(pk__in=old_rows.values("batch")):
        if batch.status == Batch.Status.SENT:
            batch.rows.all().delete()
        elif not batch.has_open_link:
            with suppress(NotAllowed):  # it is being sent
                discard(batch.pk, actor=SYSTEM)
    held_since = trusted_now() - timedelta(days=settings.VERIFICATION_HOLD_DAYS)
    never_opened = Invitation.objects.filter(task=None, moved_at__lt=held_since).exclude(email="")
    for invitation in never_opened.exclude(status=Invitation.Status.STANDING):
        erase_invitation(invitation)


@job("employers.reissue_report")
def reissue_report(job: Job) -> None:
    """Queued by the upgrade from 0.2.0, whose reports left out that staff had found the card to be someone else's."""
    with job_turn(job) as turn:
        if turn.conversation.task.consent:
            issue_report(turn)
