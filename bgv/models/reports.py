from __future__ import annotations

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from bgv.models.tasks import Task
from core.encryption import EncryptedField


class Report(models.Model):
    """What was reported, as it stood. A correction is a new version."""

    task = models.ForeignKey(Task, models.CASCADE, related_name="reports")
    version = models.PositiveSmallIntegerField()
    content = EncryptedField()
    issued_at = models.DateTimeField(default=timezone.now)

    class Meta:
        get_latest_by = "version"
        constraints = [models.UniqueConstraint(fields=["task", "version"], name="report_version")]

    def __str__(self) -> str:
        return f"{self.task} v{self.version}"


class DisputeQuerySet(models.QuerySet["Dispute"]):
    def open(self) -> DisputeQuerySet:
        return self.filter(resolved_at=None)

    def on_report(self) -> DisputeQuerySet:
        return self.filter(is_withdrawn=False).order_by("pk")

    def withdraw(self) -> int:
        return self.open().update(is_withdrawn=True, resolved_at=timezone.now())


class Dispute(models.Model):
    task = models.ForeignKey(Task, models.CASCADE, related_name="disputes")
    complaint = EncryptedField()
    resolution = EncryptedField(null=True)
    raised_at = models.DateTimeField(default=timezone.now)
    resolved_at = models.DateTimeField(null=True, db_index=True)
    is_withdrawn = models.BooleanField(_("taken back"), default=False)

    objects = DisputeQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.task} #{self.pk}"
