"""What staff can do about failed jobs and deliveries. A verification's own steps are in `bgv.steps.staff`."""

from typing import Any, cast
from uuid import UUID

from django.contrib import admin
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Model
from django.utils import timezone
from django.utils.translation import gettext as _

from bgv.models import Order, Receipt, Refund
from chat.masking import mask_identifiers
from console.models import Dismissal
from core.admin import StaffActions
from core.audit import audit
from core.jobs.kinds import kind_of
from core.models import Delivery, Job
from core.webhooks import replay_delivery


@transaction.atomic
def retry(job: Job, *, actor: str, reason: str) -> None:
    kind = kind_of(job)
    # `on_failure` has already changed the conversation, and a job with one attempt is not meant to be repeated.
    if kind.on_failure or kind.max_attempts == 1:
        raise ValidationError(
            _("This job cannot run again by itself. Retry its verification or delivery, or let the person try again.")
        )
    failed = Job.objects.filter(pk=job.pk, status=Job.Status.FAILED)
    if not failed.update(status=Job.Status.QUEUED, attempts=0, error="", due_at=timezone.now(), announced_at=None):
        raise ValidationError(_("Only a job that has failed can be retried."))
    audit(actor, "job.retried", job, conversation_id=job.conversation_id, reason=mask_identifiers(reason))


@transaction.atomic
def replay(delivery: Delivery, *, actor: str, reason: str) -> None:
    if Delivery.objects.select_for_update().get(pk=delivery.pk).status == Delivery.Status.PENDING:
        raise ValidationError(_("It is already being sent."))
    Dismissal.objects.filter(pk=delivery.pk).delete()  # so that a new failure shows in the queue
    replay_delivery(delivery, actor=actor, reason=mask_identifiers(reason))


def lock(record: Model) -> None:
    """Takes the lock under which an item enters or leaves its queue, which its own page knows."""
    owner = record.task if isinstance(record, Order) else record
    cast(StaffActions, admin.site.get_model_admin(type(owner))).lock(owner)


@transaction.atomic
def dismiss(record: Model, *, actor: str, reason: str) -> None:
    if isinstance(record, Job):
        Job.objects.filter(pk=record.pk, status=Job.Status.FAILED).update(status=Job.Status.STOPPED)
    else:
        Dismissal.objects.get_or_create(pk=record.pk)
    action = f"{record._meta.model_name}.dismissed"
    audit(actor, action, record, conversation_id=conversation_of(record), reason=mask_identifiers(reason))


def conversation_of(record: Any) -> UUID | None:
    match record:
        case Order():
            return record.task.conversation_id
        case Receipt():
            return record.payment.conversation_id
        case Refund():
            return record.receipt.payment.conversation_id
    return record.conversation_id
