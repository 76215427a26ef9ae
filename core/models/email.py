from datetime import timedelta

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from core.encryption import EncryptedField

RETRY_FOR = timedelta(days=3)


class EmailQuerySet(models.QuerySet["Email"]):
    def sendable(self) -> "EmailQuerySet":
        return self.filter(sent_at=None, refused_at=None).exclude(expires_at__lte=timezone.now())

    def failed(self) -> "EmailQuerySet":
        """Those whose status is refused or never sent."""
        now = timezone.now()
        is_too_late = models.Q(created_at__lte=now - RETRY_FOR) | models.Q(expires_at__lte=now)
        return self.filter(is_too_late | models.Q(refused_at__isnull=False), sent_at=None)


class Email(models.Model):
    class Status(models.TextChoices):
        QUEUED = "queued", _("On its way")
        SENT = "sent", _("Sent")
        REFUSED = "refused", _("Refused by the mail server")
        NEVER_SENT = "never_sent", _("Never sent")

    conversation_id = models.UUIDField(null=True, db_index=True)
    template = models.CharField(max_length=100)
    recipient = models.EmailField()
    subject = EncryptedField()
    body = EncryptedField()
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(null=True, help_text=_("When its code or link does. It is not sent after that."))
    sent_at = models.DateTimeField(null=True)
    refused_at = models.DateTimeField(null=True)

    objects = EmailQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.template} #{self.pk}"

    @property
    def status(self) -> Status:
        if self.sent_at:
            return self.Status.SENT
        if self.refused_at:
            return self.Status.REFUSED
        now = timezone.now()
        is_too_late = self.created_at + RETRY_FOR <= now or (self.expires_at and self.expires_at <= now)
        return self.Status.NEVER_SENT if is_too_late else self.Status.QUEUED
