from typing import Any, NoReturn

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from bgv.models import Receipt, Refund
from bgv.models.invoices import TaxDocument
from core.models.audit import AppendOnly, AppendOnlyModel
from employers.models.invitations import Invitation
from employers.models.organisations import Organisation


class LedgerQuerySet(models.QuerySet["LedgerEntry"]):
    def update(self, **changes: Any) -> NoReturn:
        raise AppendOnly

    def delete(self) -> NoReturn:
        raise AppendOnly


class LedgerEntry(AppendOnlyModel):
    """A change to an organisation's credit, which is the sum of these. Only `employers.credit.post` writes one."""

    class Kind(models.TextChoices):
        PAID = "paid", _("Payment")
        INVITED = "invited", _("Invitation")
        RETURNED = "returned", _("Unused invitation")
        REFUNDED = "refunded", _("Refund")
        REFUND_FAILED = "refund_failed", _("Refund that did not go through")
        REVERSED = "reversed", _("Mistaken entry reversed")

    organisation = models.ForeignKey(Organisation, models.PROTECT, related_name="ledger")
    simulated = models.BooleanField(editable=False)
    kind = models.CharField(max_length=15, choices=Kind)
    amount = models.BigIntegerField(help_text=_("In paise. What is spent or refunded is negative."))
    receipt = models.OneToOneField(Receipt, models.PROTECT, null=True, related_name="ledger_entry")
    invitation = models.ForeignKey(Invitation, models.PROTECT, null=True, related_name="ledger")
    refund = models.ForeignKey(Refund, models.PROTECT, null=True, related_name="ledger")
    created_at = models.DateTimeField(_("time"), default=timezone.now)

    objects = LedgerQuerySet.as_manager()

    class Meta:
        verbose_name_plural = _("ledger")
        indexes = [models.Index(fields=["organisation", "amount"], name="ledger_sum")]
        constraints = [
            models.UniqueConstraint(fields=["invitation", "kind"], name="invitation_counted_once"),
            models.UniqueConstraint(fields=["refund", "kind"], name="refund_counted_once"),
        ]

    def __str__(self) -> str:
        return self.get_kind_display()


class Advance(models.Model):
    """Money that an organisation has paid, and how much of it has since been invoiced or returned."""

    organisation = models.ForeignKey(Organisation, models.PROTECT, related_name="advances")
    receipt = models.ForeignKey(Receipt, models.PROTECT, related_name="+")
    voucher = models.OneToOneField(TaxDocument, models.SET_NULL, null=True, related_name="+")
    is_taxed = models.BooleanField(help_text=_("The operator had a GSTIN, so tax fell due when it was received."))
    amount = models.PositiveBigIntegerField()
    used = models.PositiveBigIntegerField(default=0)

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(used__lte=models.F("amount")), name="advance_lasts")]

    def __str__(self) -> str:
        return f"Advance #{self.pk}"


class ClientDocument(models.Model):
    """Says which organisation a tax document was issued to, and for which hire."""

    document = models.OneToOneField(TaxDocument, models.CASCADE, primary_key=True, related_name="client")
    organisation = models.ForeignKey(Organisation, models.PROTECT, related_name="+")
    invitation = models.ForeignKey(Invitation, models.PROTECT, null=True, related_name="documents")

    def __str__(self) -> str:
        return str(self.document)
