from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from bgv.models import Package
from core.encryption import EncryptedField
from employers.models.batches import Batch


class Sheet(models.Model):
    """A previewed list's columns, used or not, kept for a short while so that the employer can choose others."""

    batch = models.OneToOneField(Batch, models.CASCADE, related_name="sheet")
    package = models.ForeignKey(Package, models.PROTECT, related_name="+", help_text=_("For rows that name none."))
    table = EncryptedField()
    labels = EncryptedField(help_text=_("Each column's heading and a sample, by its letter."))
    chosen = models.JSONField(help_text=_("Each field's column, by its letter."))
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Sheet #{self.pk}"
