from __future__ import annotations

from django.core.validators import MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from bgv.models.simulated import MaybeSimulated
from core.models.webhooks import Endpoint, SecretHolder


class Scope(models.TextChoices):
    READ_TASKS = "tasks:read", _("Read its tasks and their payments")
    WRITE_TASKS = "tasks:write", _("Create, start and cancel tasks, and upload cards")
    READ_REPORTS = "reports:read", _("Open the reports of its tasks")
    READ_CHECKS = "checks:read", _("Read the claims and documents of the checks assigned to it")


class Partner(MaybeSimulated, SecretHolder):
    """Another company's system, which orders verifications, makes checks, or both. It signs with its `secret`."""

    name = models.CharField(max_length=200, unique=True, help_text=_("Candidates read this in the consent notice."))
    is_active = models.BooleanField(_("active"), default=True)
    check_kinds = models.JSONField(_("makes these checks"), default=list, blank=True)
    collects_payment = models.BooleanField(
        _("may collect payment itself"),
        default=False,
        help_text=_("Its word then pays for its tasks, and you settle with it outside Vouchdesk."),
    )
    endpoint = models.OneToOneField(
        Endpoint,
        models.PROTECT,
        null=True,
        blank=True,
        limit_choices_to={"is_operators": False},
        help_text=_("Where we send it events about its own tasks and checks."),
    )

    class Meta:
        ordering = ["pk"]  # of those who make a kind of check, the first gets it

    def __str__(self) -> str:
        return self.name

    @property
    def actor(self) -> str:
        """Its name in transitions, the audit log and stored webhooks."""
        return f"partner:{self.pk}"


class Key(models.Model):
    """A bearer token, stored as a hash."""

    prefix = models.CharField(_("begins with"), max_length=16, editable=False)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(_("made"), default=timezone.now, editable=False)
    revoked_at = models.DateTimeField(_("revoked"), null=True, editable=False)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.prefix}…"

    @property
    def simulated(self) -> bool:
        raise NotImplementedError


class ApiKey(Key):
    partner = models.ForeignKey(Partner, models.PROTECT, related_name="keys")
    scopes = models.JSONField(default=list)
    requests_per_minute = models.PositiveIntegerField(default=600, validators=[MinValueValidator(1)])

    class Meta:
        verbose_name = _("API key")

    @property
    def simulated(self) -> bool:
        return self.partner.simulated
