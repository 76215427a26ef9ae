from django.db import models
from django.utils.translation import gettext_lazy as _

from bgv.models import Package
from employers.models.batches import Batch
from employers.models.hires import Hire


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

    class Meta:
        indexes = [models.Index(fields=["batch", "verdict", "number"], name="rows_to_send")]

    def __str__(self) -> str:
        return f"Row {self.number}"
