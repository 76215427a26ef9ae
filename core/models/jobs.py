from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Job(models.Model):
    """Slow work that must be done. The row is the source of truth; Celery only carries a notification."""

    class Status(models.TextChoices):
        QUEUED = "queued", _("Queued")
        RUNNING = "running", _("Running")
        DONE = "done", _("Done")
        FAILED = "failed", _("Failed")
        STOPPED = "stopped", _("Stopped")

    OPEN = (Status.QUEUED, Status.RUNNING)

    name = models.CharField(max_length=120)
    arguments = models.JSONField(default=dict, help_text=_("Ids only, never personal data."))
    conversation_id = models.UUIDField(null=True, db_index=True)
    key = models.CharField(
        max_length=160, null=True, blank=True, unique=True, help_text=_("Keeps it from being made twice.")
    )
    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    size = models.PositiveSmallIntegerField(default=0, help_text=_("An upload's pages, once they are counted."))
    attempts = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(default=timezone.now, help_text=_("When it may start, or when its lease ends."))
    announced_at = models.DateTimeField(null=True)
    error = models.CharField(max_length=300, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["status", "due_at"], name="job_due")]

    def __str__(self) -> str:
        return f"{self.name} #{self.pk}"
