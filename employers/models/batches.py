import uuid
from typing import TYPE_CHECKING

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from bgv.models import Payment
from employers.models.organisations import Organisation

if TYPE_CHECKING:
    from employers.models.rows import Row


class Batch(models.Model):
    """One list of people, from its preview to its last invitation."""

    class Status(models.TextChoices):
        READING = "reading", _("Being read")
        PREVIEW = "preview", _("Not confirmed yet")
        PAYING = "paying", _("Awaiting payment")
        SENDING = "sending", _("Being sent")
        SENT = "sent", _("Sent")
        DISCARDED = "discarded", _("Discarded")

    UNFINISHED = (Status.PREVIEW, Status.PAYING, Status.SENDING)

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    organisation = models.ForeignKey(Organisation, models.PROTECT, related_name="batches")
    status = models.CharField(max_length=10, choices=Status, default=Status.READING)
    headings = models.JSONField(default=list, help_text=_("The columns that were read."))
    may_repeat = models.BooleanField(default=False, help_text=_("Also invites people whose invitation has ended."))
    payment = models.OneToOneField(Payment, models.PROTECT, null=True, related_name="batch", help_text=_("The latest."))
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.pk.hex[:8]

    def get_absolute_url(self) -> str:
        return reverse("employers:batch", args=[self.organisation_id, self.pk])

    @property
    def ready_rows(self) -> models.QuerySet["Row"]:
        return self.rows.filter(verdict=self.rows.model.Verdict.READY)

    @property
    def cost(self) -> int:
        """Of the rows that are still to be sent."""
        return self.ready_rows.aggregate(sum=models.Sum("price", default=0))["sum"]
