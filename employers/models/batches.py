import uuid

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from bgv.models import Package, Payment
from chat.models import IllegalTransition
from core.encryption import EncryptedField
from employers.models.organisations import Organisation


class BatchQuerySet(models.QuerySet["Batch"]):
    def reserving(self) -> "BatchQuerySet":
        """Credit is reserved until the last invitation is sent, or the gateway says that the link has closed."""
        may_be_paid = models.Q(status=Batch.Status.PAYING, payment__status__in=Payment.UNSETTLED)
        return self.filter(may_be_paid | models.Q(status=Batch.Status.SENDING), reserved__gt=0)


class Batch(models.Model):
    """One list of people, from its preview to its last invitation."""

    class Status(models.TextChoices):
        READING = "reading", _("Being read")
        PREVIEW = "preview", _("Not confirmed yet")
        PAYING = "paying", _("Awaiting payment")
        SENDING = "sending", _("Being sent")
        SENT = "sent", _("Sent")
        DISCARDED = "discarded", _("Discarded")

    class Interruption(models.TextChoices):
        PEOPLE_CHANGED = "people_changed", _("Someone on this list has since been invited or removed.")
        CREDIT_REFUNDED = "credit_refunded", _("Credit that this list counted on has been refunded.")
        CREDIT_GONE = "credit_gone", _("Credit that this list counted on went to another list, or was refunded.")
        NOT_ALLOWED = "not_allowed", _("This list was stopped because your organisation could not invite anyone.")
        FAILED = "failed", _("A fault on our side stopped this list.")

    TRANSITIONS: dict[str, set[str]] = {
        Status.READING: {Status.PREVIEW, Status.DISCARDED},
        Status.PREVIEW: {Status.PAYING, Status.SENDING, Status.DISCARDED},
        # To itself with each new link: the next part of a large sum, or one in place of a link that has closed.
        Status.PAYING: {Status.PAYING, Status.SENDING, Status.PREVIEW, Status.DISCARDED},
        Status.SENDING: {Status.SENDING, Status.SENT, Status.PREVIEW},
        Status.SENT: set(),
        Status.DISCARDED: set(),
    }
    CONFIRMED = (Status.PAYING, Status.SENDING)
    UNFINISHED = (Status.PREVIEW, *CONFIRMED)

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    organisation = models.ForeignKey(Organisation, models.PROTECT, related_name="batches")
    status = models.CharField(max_length=10, choices=Status, default=Status.READING)
    headings = models.JSONField(default=list, help_text=_("The columns that were read."))
    remarks = models.JSONField(default=list, help_text=_("What was guessed or left out in reading the list."))
    may_repeat = models.BooleanField(default=False, help_text=_("Also invites people whose invitation has ended."))
    payment = models.OneToOneField(Payment, models.PROTECT, null=True, related_name="batch", help_text=_("The latest."))
    payments = models.ManyToManyField(Payment, related_name="batches", help_text=_("All that it has asked for."))
    reserved = models.PositiveBigIntegerField(default=0, help_text=_("The credit that it counts on, in paise."))
    interruption = models.CharField(
        max_length=15, choices=Interruption, blank=True, help_text=_("Why it must be confirmed again.")
    )
    created_at = models.DateTimeField(default=timezone.now)

    objects = BatchQuerySet.as_manager()

    def __str__(self) -> str:
        return self.pk.hex[:8]

    def get_absolute_url(self) -> str:
        return reverse("employers:batch", args=[self.organisation_id, self.pk])

    def can_move(self, status: Status) -> bool:
        return status in self.TRANSITIONS[self.status]

    def move(self, status: Status, *, reserved: int = 0, interruption: str = "") -> None:
        """The one place that sets a status. Hold the organisation's lock. Credit stays reserved only if it is named."""
        if not self.can_move(status):
            raise IllegalTransition(f"A list cannot go from {self.status} to {status}.")
        self.status, self.reserved, self.interruption = status, reserved, interruption
        self.save()

    @property
    def has_open_link(self) -> bool:
        return self.status == self.Status.PAYING and self.payment is not None and self.payment.has_live_link

    @property
    def needs_confirming(self) -> bool:
        """Also when its link has expired, or could not be made."""
        return self.status in (self.Status.PREVIEW, self.Status.PAYING) and not self.has_open_link

    @property
    def ready_rows(self) -> models.QuerySet["Row"]:
        return self.rows.filter(verdict=Row.Verdict.READY)

    @property
    def cost(self) -> int:
        """Of the rows that are still to be sent."""
        return self.ready_rows.aggregate(sum=models.Sum("price", default=0))["sum"]


class Hire(models.Model):
    """What an employer tells us about a person."""

    name = models.CharField(max_length=150)
    email = models.EmailField(blank=True, db_index=True)
    phone = models.CharField(max_length=16, blank=True)
    employee_id = models.CharField(max_length=60, blank=True)
    joining_date = models.DateField(null=True)
    language = models.CharField(max_length=10, blank=True, help_text=_("With none, their browser decides."))
    price = models.PositiveIntegerField(help_text=_("In paise, as the preview quoted it."))

    class Meta:
        abstract = True

    @property
    def has_only_phone(self) -> bool:
        """We cannot write to them, so the employer passes on their link."""
        return bool(self.phone) and not self.email

    @property
    def phone_and_name(self) -> str:
        """What tells people apart when they have no email. A family or an agency may share a phone."""
        return self.phone and f"{self.phone} {self.name.casefold()}"


class Row(Hire):
    """A line of a list. It is deleted as it becomes an invitation."""

    class Verdict(models.IntegerChoices):
        PROBLEM = 1, _("Needs fixing")
        DUPLICATE = 2, _("Duplicate")
        READY = 3, _("Ready")

    batch = models.ForeignKey(Batch, models.CASCADE, related_name="rows")
    number = models.PositiveIntegerField()
    other_email = models.EmailField(blank=True, help_text=_("Never written to: an earlier list may have had it."))
    package = models.ForeignKey(Package, models.PROTECT, related_name="+")
    verdict = models.PositiveSmallIntegerField(choices=Verdict, default=Verdict.READY)
    remark = models.TextField(blank=True)
    kept = models.JSONField(default=dict, help_text=_("Its cells in the other columns that were ticked, by heading."))

    class Meta:
        indexes = [models.Index(fields=["batch", "verdict", "number"], name="rows_to_send")]

    def __str__(self) -> str:
        return f"Row {self.number}"


class Sheet(models.Model):
    """A previewed list's columns, used or not, kept for a short while so that the employer can choose others."""

    batch = models.OneToOneField(Batch, models.CASCADE, related_name="sheet")
    package = models.ForeignKey(Package, models.PROTECT, related_name="+", help_text=_("For rows that name none."))
    language = models.CharField(max_length=10, blank=True, help_text=_("For rows that name none."))
    table = EncryptedField()
    labels = EncryptedField(help_text=_("Each column's heading and a sample, by its letter."))
    chosen = models.JSONField(help_text=_("Each field's column, by its letter."))
    spare = models.JSONField(default=dict, help_text=_("Each unused column's heading and whether it may be kept."))
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Sheet #{self.pk}"
