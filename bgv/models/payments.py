from __future__ import annotations

import uuid
from datetime import timedelta

from django.db import models
from django.db.models import Exists, F, OuterRef, Sum
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _

from bgv.models.simulated import MaybeSimulated
from bgv.models.tasks import Task
from bgv.money import format_amount

LARGEST_FEE = 0.1  # of the price. Gateways charge a few percent, so more than this is a wrong amount.


class Payment(MaybeSimulated):
    """One attempt to be paid: one link. Its id is the link's reference, so it is saved before the link is asked for."""

    class Status(models.TextChoices):
        NEW = "new", _("Link being made")
        OPEN = "open", _("Open")
        PAID = "paid", _("Paid")
        EXPIRED = "expired", _("Expired")
        CANCELLED = "cancelled", _("Cancelled")
        FAILED = "failed", _("Link could not be made")

    UNSETTLED = (Status.NEW, Status.OPEN)
    BANK = "bank"  # in place of a gateway's name, for a transfer that staff recorded

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    task = models.ForeignKey(Task, models.PROTECT, null=True, related_name="payments")
    gateway = models.CharField(max_length=20)
    amount = models.PositiveIntegerField()
    description = models.CharField(max_length=200)
    payer = models.CharField(max_length=200)
    status = models.CharField(max_length=10, choices=Status, default=Status.NEW, db_index=True)
    is_wanted = models.BooleanField(default=True, help_text=_("If not, its link is cancelled and any money returned."))
    is_recovered = models.BooleanField(default=False, help_text=_("Lost in a restore, and found at the gateway."))
    link_id = models.CharField(max_length=60, blank=True, db_index=True)
    url = models.URLField(blank=True)
    expires_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        indexes = [models.Index(fields=["id"], condition=models.Q(is_recovered=True), name="payment_recovered")]

    def __str__(self) -> str:
        return self.link_id or self.pk.hex

    @property
    def conversation_id(self) -> uuid.UUID | None:
        return self.task.conversation_id if self.task else None

    @property
    def is_payable(self) -> bool:
        """A link in its last minute would expire while the person looks for their card."""
        has_time = self.expires_at is None or self.expires_at > timezone.now() + timedelta(minutes=1)
        return self.is_wanted and self.status == self.Status.OPEN and has_time

    @property
    def has_live_link(self) -> bool:
        """It can be paid, or is being made."""
        return self.is_payable or (self.is_wanted and self.status == self.Status.NEW)


class Receipt(MaybeSimulated):
    """Money that has been received, whether or not it was due. Simulated receipts have their own numbers."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    payment = models.ForeignKey(Payment, models.PROTECT, related_name="receipts")
    series = models.CharField(max_length=4, blank=True, help_text=_("Each restore from a backup begins a new one."))
    serial = models.PositiveIntegerField()
    capture_id = models.CharField(_("gateway's payment id"), max_length=60, unique=True)
    amount = models.PositiveIntegerField()
    currency = models.CharField(max_length=3)
    method = models.CharField(max_length=30, blank=True)
    issuer = models.JSONField(help_text=_("The operator's details on the day."))
    says_tax_included = models.BooleanField(default=True, help_text=_("Older receipts do so even with no GSTIN."))
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["simulated", "serial"], name="receipt_number")]

    def __str__(self) -> str:
        return self.number

    def get_absolute_url(self) -> str:
        return reverse("bgv:receipt", args=[self.pk])

    @property
    def number(self) -> str:
        return self.format_number(self.series, self.serial, simulated=self.simulated)

    @staticmethod
    def format_number(series: str, serial: int, *, simulated: bool) -> str:
        return "-".join(filter(None, ["TEST" if simulated else "R", series, f"{serial:06}"]))

    @property
    def shown_amount(self) -> str:
        return format_amount(self.amount, self.currency)

    @property
    def convenience_fee(self) -> int:
        """The part of the amount that the gateway added for itself, on an account whose customers bear its fee."""
        extra = self.amount - self.payment.amount
        return extra if 0 < extra <= self.payment.amount * LARGEST_FEE else 0

    @property
    def balance(self) -> int:
        """What has been neither returned nor promised back."""
        return self.amount - sum(refund.amount for refund in self.refunds.exclude(status=Refund.Status.FAILED))


class BankTransfer(MaybeSimulated):
    """What staff copied from the bank's statement. The receipt has the sum that arrived."""

    receipt = models.OneToOneField(Receipt, models.PROTECT, related_name="transfer")
    reference = models.CharField(max_length=40)
    received_on = models.DateField()
    tax_deducted = models.PositiveIntegerField(help_text=_("Income tax that the payer withheld (TDS), in paise."))
    reversed_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["simulated", "reference"], condition=models.Q(reversed_at=None), name="transfer_recorded_once"
            )
        ]

    def __str__(self) -> str:
        return self.reference

    @property
    def credit(self) -> int:
        """The payer owes the withheld tax to the government on the operator's behalf, so it counts as paid."""
        return self.receipt.amount + self.tax_deducted


class RefundQuerySet(models.QuerySet["Refund"]):
    def delayed(self) -> RefundQuerySet:
        """Those that wait for funds in the operator's account at the gateway."""
        return self.filter(status=Refund.Status.REQUESTED).exclude(error="")

    def still_owed(self) -> RefundQuerySet:
        """Those that failed, and whose money has not been sent again or repaid since."""
        of_receipt = Refund.objects.filter(receipt=OuterRef("receipt"))
        made_again = of_receipt.filter(created_at__gt=OuterRef("created_at"), amount__gte=OuterRef("amount"))
        returned = of_receipt.exclude(status=Refund.Status.FAILED).values("receipt").annotate(total=Sum("amount"))
        all_returned = returned.filter(total__gte=F("receipt__amount"))
        return self.filter(~Exists(made_again), ~Exists(all_returned), status=Refund.Status.FAILED)


class Refund(models.Model):
    """Its id is the gateway's idempotency key, so sending it again returns no more money."""

    class Status(models.TextChoices):
        REQUESTED = "requested", _("To be sent")
        PENDING = "pending", _("Pending")
        PROCESSED = "processed", _("Processed")
        FAILED = "failed", _("Failed")
        REPAID = "repaid", _("Repaid another way")
        REVERSED = "reversed", _("Entry reversed, and no money moved")

    COMPLETE = (Status.PROCESSED, Status.REPAID)

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    receipt = models.ForeignKey(Receipt, models.PROTECT, related_name="refunds")
    amount = models.PositiveIntegerField()
    cause = models.CharField(max_length=60)
    status = models.CharField(max_length=10, choices=Status, default=Status.REQUESTED, db_index=True)
    gateway_id = models.CharField(_("gateway's refund id"), max_length=60, blank=True)
    reference = models.CharField(max_length=60, blank=True, help_text=_("Of the transfer, if repaid another way."))
    error = models.CharField(max_length=300, blank=True)
    is_documented = models.BooleanField(default=False, help_text=_("A client's advances have been reduced by it."))
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    objects = RefundQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.shown_amount} of {self.receipt}"

    @property
    def shown_amount(self) -> str:
        return format_amount(self.amount, self.receipt.currency)

    @property
    def amount_owed(self) -> int:
        """Of one that failed. A part may have gone back since, from the gateway's dashboard."""
        return min(self.amount, self.receipt.balance)


def new_series() -> str:
    """Random, because a count or a last value would itself be lost when the same backup is restored again."""
    return get_random_string(4, "ABCDEFGHJKMNPQRSTVWXYZ")


class Restore(models.Model):
    """The database was put back from a backup, so it may lack payments, receipts, refunds and orders that were made."""

    receipt_series = models.CharField(max_length=4, default=new_series)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.receipt_series


class SandboxLink(models.Model):
    """What the simulated gateway keeps on its own side."""

    id = models.CharField(primary_key=True, max_length=60)
    reference = models.CharField(max_length=40)
    amount = models.PositiveIntegerField()
    description = models.CharField(max_length=200)
    status = models.CharField(max_length=15)
    expires_at = models.DateTimeField()
    return_url = models.URLField()

    def __str__(self) -> str:
        return self.id
