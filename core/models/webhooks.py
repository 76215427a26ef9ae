import base64
import secrets
import uuid

from django.core.validators import URLValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from core.encryption import EncryptedField


def new_webhook_secret() -> str:
    return "whsec_" + base64.b64encode(secrets.token_bytes(32)).decode()


class IncomingWebhook(models.Model):
    source = models.CharField(max_length=60)
    event_id = models.CharField(max_length=255)
    type = models.CharField(max_length=100, blank=True)
    body = EncryptedField()
    conversation_id = models.UUIDField(null=True, db_index=True)
    outcome = models.CharField(max_length=200, blank=True, help_text=_("What came of it. Empty until it is worked on."))
    created_at = models.DateTimeField(_("received"), default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["source", "event_id"], name="webhook_stored_once")]

    def __str__(self) -> str:
        return f"{self.source} {self.type}"


class SecretHolder(models.Model):
    """Has a signing secret and, for a while after a rotation, the one before it."""

    secret = EncryptedField(default=new_webhook_secret, editable=False)
    old_secret = EncryptedField(null=True, editable=False)
    old_secret_until = models.DateTimeField(null=True, editable=False)

    class Meta:
        abstract = True

    @property
    def secrets(self) -> list[str]:
        is_rotating = self.old_secret_until and self.old_secret_until > timezone.now()
        return [self.secret, self.old_secret] if self.old_secret and is_rotating else [self.secret]


class Endpoint(SecretHolder):
    """Where signed events are sent."""

    url = models.URLField(_("address"), max_length=500, validators=[URLValidator(["http", "https"])])
    is_operators = models.BooleanField(
        _("the operator's own"),
        default=False,
        help_text=_("It gets every approved profile's event. Leave this off for a partner's endpoint."),
    )
    is_active = models.BooleanField(_("active"), default=True)

    class Meta:
        verbose_name = _("webhook endpoint")

    def __str__(self) -> str:
        return self.url


class Delivery(models.Model):
    class Status(models.TextChoices):
        PENDING = "pending", _("Pending")
        DELIVERED = "delivered", _("Delivered")
        FAILED = "failed", _("Failed")

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, help_text=_("Sent as webhook-id on every attempt."))
    endpoint = models.ForeignKey(Endpoint, models.PROTECT, related_name="deliveries")
    type = models.CharField(max_length=100)
    body = EncryptedField()
    conversation_id = models.UUIDField(null=True, db_index=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING, db_index=True)
    attempts = models.JSONField(default=list, help_text=_("The time and result of each."))
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        verbose_name = _("webhook delivery")
        verbose_name_plural = _("webhook deliveries")

    def __str__(self) -> str:
        return f"{self.type} {self.pk}"
