from __future__ import annotations

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from bgv.models.checks import Check
from core.encryption import EncryptedField


class QuestionQuerySet(models.QuerySet["Question"]):
    def open(self) -> QuestionQuerySet:
        return self.filter(closed_at=None)

    def unanswered(self) -> QuestionQuerySet:
        return self.open().filter(answered_at=None)

    def to_accept(self) -> QuestionQuerySet:
        return self.open().filter(answered_at__isnull=False)


class Question(models.Model):
    """A checker's request for more. One from staff stays open until they accept it, and any other until answered."""

    about = models.ForeignKey(Check, models.CASCADE, related_name="questions")
    text = models.TextField(help_text=_("From staff, one item a line."))
    is_from_staff = models.BooleanField(default=False)
    answer = EncryptedField(null=True)
    asked_at = models.DateTimeField(default=timezone.now)
    reminded_at = models.DateTimeField(null=True)
    answered_at = models.DateTimeField(null=True)
    closed_at = models.DateTimeField(null=True, db_index=True)

    objects = QuestionQuerySet.as_manager()

    def __str__(self) -> str:
        return f"#{self.pk}"

    @property
    def items(self) -> list[str]:
        return [line for line in self.text.splitlines() if line.strip()] if self.is_from_staff else [self.text]
