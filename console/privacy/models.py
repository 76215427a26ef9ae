from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from chat.models import Conversation
from core.encryption import EncryptedField


class Erasure(models.Model):
    """A conversation whose personal data has left its tables. What must be held is sealed here until the purge."""

    class Cause(models.TextChoices):
        REQUESTED = "requested", _("The person asked")
        ABANDONED = "abandoned", _("Abandoned")
        EXPIRED = "expired", _("Its hold ended")

    conversation = models.OneToOneField(Conversation, models.PROTECT, related_name="erasure")
    cause = models.CharField(max_length=10, choices=Cause)
    sealed = EncryptedField(null=True)
    erased_at = models.DateTimeField(default=timezone.now)
    purge_at = models.DateTimeField(_("purge due"))
    purged_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ("add", "view")
        indexes = [models.Index(fields=["purge_at"], condition=models.Q(purged_at=None), name="erasure_due")]

    def __str__(self) -> str:
        return self.conversation.reference
