from django.db import models
from django.utils import timezone

from bgv.models.checks import Check
from core.encryption import EncryptedField


class Question(models.Model):
    """A checker's request for more."""

    about = models.ForeignKey(Check, models.CASCADE, related_name="questions")
    text = models.TextField()
    answer = EncryptedField(null=True)
    asked_at = models.DateTimeField(default=timezone.now)
    answered_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"#{self.pk}"
