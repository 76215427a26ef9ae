from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db import migrations
from django.db.models import Q, Sum

READY = 3
LINK_LIFETIME = timedelta(days=14)


def reserve_credit(apps: Any, schema_editor: Any) -> None:
    """Lists that are being sent come first. One that the credit no longer covers must be confirmed again."""
    Batch = apps.get_model("employers", "Batch")
    for batch in Batch.objects.exclude(payment=None):
        batch.payments.add(batch.payment_id)
    half_sent = Batch.objects.filter(Q(invitations__isnull=False) | Q(payment__status="paid"), status="preview")
    half_sent.update(interruption="failed")

    confirmed = Batch.objects.filter(Q(status="sending") | Q(status="paying", payment__status__in=["new", "open"]))
    left: dict[UUID, int] = {}
    for batch in confirmed.order_by("-status", "created_at"):
        organisation = batch.organisation
        credit = left.setdefault(organisation.pk, organisation.ledger.aggregate(sum=Sum("amount", default=0))["sum"])
        cost = batch.rows.filter(verdict=READY).aggregate(sum=Sum("price", default=0))["sum"]
        needed = cost if batch.status == "sending" else max(cost - batch.payment.amount, 0)
        if needed <= credit:
            batch.reserved = needed
            left[organisation.pk] -= needed
        else:
            stop_list(apps, batch, "credit_gone")
        batch.save()
    for organisation_id in left:
        queue(apps, "employers.recheck_lists", organisation_id=str(organisation_id))


def stop_refused_organisations(apps: Any, schema_editor: Any) -> None:
    for organisation in apps.get_model("employers", "Organisation").objects.filter(status="refused"):
        for batch in organisation.batches.filter(status__in=["paying", "sending"]):
            stop_list(apps, batch, "not_allowed")
            batch.save()
        queue(apps, "employers.stop_invitations", organisation_id=str(organisation.pk))


def stop_list(apps: Any, batch: Any, cause: str) -> None:
    if batch.status == "paying":
        queue(apps, "employers.withdraw_list_payment", payment_id=str(batch.payment_id))
    batch.status, batch.reserved, batch.interruption = "preview", 0, cause


def tell_withdrawals_from_refusals(apps: Any, schema_editor: Any) -> None:
    declined = apps.get_model("employers", "Invitation").objects.filter(status="declined")
    declined.filter(task__consents__isnull=False).update(status="withdrawn")


def move_name_reviews(apps: Any, schema_editor: Any) -> None:
    """A report that is out says nothing of the card being someone else's, so it gets a new version."""
    tasks = apps.get_model("bgv", "Task").objects.filter(name_differs=True)
    for finding in ("same_person", "other_person"):
        tasks.filter(invitation__name_check=finding).update(name_review=finding)
    for task in tasks.filter(invitation__name_check="other_person", reports__isnull=False).distinct():
        queue(apps, "employers.reissue_report", conversation_id=task.conversation_id)


def match_unsent_emails(apps: Any, schema_editor: Any) -> None:
    """A link was made a moment before its email. One with no email counts as sent."""
    unsent = apps.get_model("core", "Email").objects.filter(template="employers/emails/invitation.txt", sent_at=None)
    links = apps.get_model("employers", "InvitationLink").objects
    for pk, recipient, created_at in unsent.values_list("pk", "recipient", "created_at"):
        expires_at = created_at + LINK_LIFETIME
        made_with_it = links.filter(expires_at__range=(expires_at - timedelta(seconds=5), expires_at))
        made_with_it.filter(invitation__email=recipient).update(email=pk)


def queue(apps: Any, name: str, conversation_id: UUID | None = None, **arguments: str) -> None:
    apps.get_model("core", "Job").objects.create(name=name, conversation_id=conversation_id, arguments=arguments)


class Migration(migrations.Migration):
    dependencies = [("employers", "0004_reserved_credit_and_endings")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (
            stop_refused_organisations,
            reserve_credit,
            tell_withdrawals_from_refusals,
            move_name_reviews,
            match_unsent_emails,
        )
    ]
