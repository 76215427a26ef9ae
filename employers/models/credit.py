from typing import Any, NoReturn

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from bgv.models import Receipt, Refund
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
