"""What happens with time: reminders, expiry, and forgetting what is no longer needed."""

from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from chat.turns import SYSTEM
from core.jobs import enqueue, periodic
from core.models import Job
from employers.batches import discard
from employers.errors import Refused
from employers.invitations import expire, remind
from employers.models import Batch, Invitation, Row
from employers.privacy import erase_invitation

AT_ONCE = 50  # then the job goes to the back of the queue
PREVIEW_LIFETIME = timedelta(days=7)


@periodic("employers.follow_up", every=timedelta(hours=1))
def follow_up(job: Job) -> None:
    """Expiry comes first, so that nobody is reminded of an invitation that is about to end."""
    now = timezone.now()
    if due := list(Invitation.objects.unanswered().filter(expires_at__lte=now).values_list("pk", flat=True)[:AT_ONCE]):
        step = expire
    else:
        due, step = list(Invitation.objects.filter(remind_at__lte=now).values_list("pk", flat=True)[:AT_ONCE]), remind
    for pk in due:
        step(pk)
    if due:
        enqueue(follow_up)


@periodic("employers.forget_lists", every=timedelta(hours=6))
def forget_lists(job: Job) -> None:
    old_rows = Row.objects.filter(batch__created_at__lt=timezone.now() - PREVIEW_LIFETIME)
    for batch in Batch.objects.filter(pk__in=old_rows.values("batch")):
        if batch.status == Batch.Status.SENT:
            batch.rows.all().delete()
        elif not (batch.payment and batch.payment.is_payable):
            with suppress(Refused):  # it is being sent
                discard(batch.pk, actor=SYSTEM)
    held_since = timezone.now() - timedelta(days=settings.VERIFICATION_HOLD_DAYS)
    never_opened = Invitation.objects.filter(task=None, moved_at__lt=held_since).exclude(email="")
    for invitation in never_opened.exclude(status=Invitation.Status.STANDING):
        erase_invitation(invitation)
