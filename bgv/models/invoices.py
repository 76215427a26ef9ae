from __future__ import annotations

import uuid

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from bgv.models.payments import Receipt
from bgv.money import Amounts, format_amount
from core.encryption import EncryptedField
from core.models.audit import AppendOnlyModel


class TaxDocument(AppendOnlyModel):
    """An invoice, voucher or credit note. It holds all that it prints, so no later change or erasure alters it."""

    class Kind(models.TextChoices):
        INVOICE = "invoice", gettext_lazy("Invoice")
        RECEIPT_VOUCHER = "receipt_voucher", gettext_lazy("Receipt voucher")
        REFUND_VOUCHER = "refund_voucher", gettext_lazy("Refund voucher")
        CREDIT_NOTE = "credit_note", gettext_lazy("Credit note")

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    simulated = models.BooleanField(editable=False)
    kind = models.CharField(max_length=15, choices=Kind)
    number = models.CharField(max_length=20, unique=True)
    issued_on = models.DateField(gettext_lazy("date"), help_text=gettext_lazy("In India."))
    keep_until = models.DateField(db_index=True)
    receipt = models.ForeignKey(Receipt, models.PROTECT, related_name="tax_documents")
    invoice = models.ForeignKey("self", models.SET_NULL, null=True, related_name="credit_notes")

    supplier = models.JSONField()
    buyer = EncryptedField()
    place_of_supply = models.CharField(max_length=2, blank=True, help_text=gettext_lazy("Empty if it claims no tax."))
    description = models.CharField(max_length=300)
    sac = models.CharField("SAC", max_length=6, blank=True)
    rate = models.PositiveSmallIntegerField(help_text=gettext_lazy("In percent."))
    total = models.BigIntegerField()
    cgst = models.BigIntegerField()
    sgst = models.BigIntegerField()
    igst = models.BigIntegerField()
    references = models.JSONField(default=list, help_text=gettext_lazy("The earlier documents that it sets off."))
    created_at = models.DateTimeField(db_index=True)

    class Meta:
        verbose_name = gettext_lazy("invoice or voucher")
        verbose_name_plural = gettext_lazy("invoices and vouchers")
        indexes = [models.Index(fields=["simulated", "issued_on"], name="documents_of_a_period")]

    def __str__(self) -> str:
        return f"{self.title} {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("bgv:invoice", args=[self.pk])

    @property
    def title(self) -> str:
        return _("Tax invoice") if self.kind == self.Kind.INVOICE and self.rate else self.get_kind_display()

    @property
    def file_name(self) -> str:
        return f"{self.kind}-{self.number}".replace("/", "-").replace("_", "-")

    @property
    def amounts(self) -> Amounts:
        return Amounts(self.total, self.cgst, self.sgst, self.igst)

    @property
    def shown_amount(self) -> str:
        return format_amount(self.total)

    @property
    def credited(self) -> int:
        return self.credit_notes.aggregate(sum=models.Sum("total", default=0))["sum"]


class Numbering(models.Model):
    """Its one row is locked by whoever numbers a receipt or a tax document.

    A sequence would leave a gap after a rollback, and the highest stored number would repeat after a deletion.
    """

    last_serials = models.JSONField(default=dict, help_text=gettext_lazy("By the part of the number before them."))

    def __str__(self) -> str:
        return "Numbering"

    @classmethod
    def lock(cls) -> Numbering:
        """Take it after every other lock. It lasts until the transaction ends."""
        return cls.objects.select_for_update().get_or_create(pk=1)[0]
