from django.db import models
from django.utils import timezone

from core.encryption import EncryptedField


class Email(models.Model):
    conversation_id = models.UUIDField(null=True, db_index=True)
    template = models.CharField(max_length=100)
    recipient = models.EmailField()
    subject = EncryptedField()
    body = EncryptedField()
    created_at = models.DateTimeField(default=timezone.now)
    sent_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"{self.template} #{self.pk}"
