from django.conf import settings
from django.db import models
from django.utils import timezone

from chat.models import Conversation
from console.access.models import Authenticator
from console.privacy.models import Erasure
from console.teaching.models import QuestionProgress, Topic, UnansweredQuestion
from core.encryption import EncryptedField

__all__ = ["Alert", "Authenticator", "Dashboard", "Dismissal", "Erasure", "Note", "SearchProgress", "SearchTerm"]
__all__ += ["QuestionProgress", "Topic", "UnansweredQuestion"]


class Note(models.Model):
    """What staff tell each other about a conversation. It is not a Message, so it cannot reach the person."""

    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="notes")
    author = models.CharField(max_length=150)
    text = EncryptedField()
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Note #{self.pk}"


class SearchTerm(models.Model):
    """The keyed hash of a name, email, phone or company by which a conversation can be found."""

    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="search_terms")
    digest = models.CharField(max_length=32)
    started_at = models.DateTimeField(help_text="The conversation's, so that the newest matches come from the index.")

    class Meta:
        indexes = [models.Index(fields=["digest", "started_at"], name="search_term")]

    def __str__(self) -> str:
        return self.digest


class SearchProgress(models.Model):
    """One row: the search terms take account of every message up to this one."""

    message_id = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"Indexed to #{self.message_id}"


class Dismissal(models.Model):
    """Takes a task, order, refund or delivery off its queue without changing it. The audit log has the reason."""

    id = models.UUIDField(primary_key=True, help_text="The record's own.")

    def __str__(self) -> str:
        return str(self.pk)


class Alert(models.Model):
    """The last email that told a member of staff about their queues."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="alert")
    items = models.JSONField(help_text="What was waiting then, by queue and id.")
    sent_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Alert for {self.user_id}"


class Dashboard(models.Model):
    """Has no table. It exists to define the `view_dashboard` permission."""

    class Meta:
        managed = False
        default_permissions = ["view"]

    def __str__(self) -> str:
        return "Dashboard"
