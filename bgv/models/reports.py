from __future__ import annotations

import secrets

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from bgv.models.tasks import Consent, Task
from core.encryption import EncryptedField

CODE_CHARACTERS = "23456789abcdefghjkmnpqrstuvwxyz"  # none looks like another on paper


def new_code() -> str:
    """Five groups of five characters, which is over 120 random bits."""
    return "-".join("".join(secrets.choice(CODE_CHARACTERS) for _ in range(5)) for _ in range(5))


class Report(models.Model):
    """What was reported, as it stood. A correction is a new version. Read it through `bgv.reports.sharing`.

    An erasure blanks the contents and keeps the row, so that a copy already handed out does not look forged.
    """

    task = models.ForeignKey(Task, models.CASCADE, related_name="reports")
    version = models.PositiveSmallIntegerField()
    code = models.CharField(max_length=29, unique=True, default=new_code)
    content = EncryptedField(default=dict, help_text=_("The candidate's copy."))
    full_content = EncryptedField(null=True, help_text=_("With the sources' names and answers, if there are any."))
    issued_at = models.DateTimeField(default=timezone.now)

    class Meta:
        get_latest_by = "version"
        constraints = [models.UniqueConstraint(fields=["task", "version"], name="report_version")]

    def __str__(self) -> str:
        return f"{self.task} v{self.version}"

    @property
    def authenticity_url(self) -> str:
        return settings.PUBLIC_URL + reverse("bgv:authentic", args=[self.code])


class IssuedPdf(models.Model):
    """The SHA-256 of a PDF that was handed out. A report has one for each copy and each state of its disputes."""

    digest = models.CharField(max_length=64, primary_key=True)
    report = models.ForeignKey(Report, models.CASCADE, related_name="pdfs")

    def __str__(self) -> str:
        return self.digest


class ShareLinkQuerySet(models.QuerySet["ShareLink"]):
    def usable(self) -> ShareLinkQuerySet:
        return self.filter(revoked_at=None, expires_at__gt=timezone.now(), consent__withdrawn_at=None)


class ShareLink(models.Model):
    """Opens the candidate's copy of the latest report. It ends with the consent under which it was made."""

    consent = models.ForeignKey(Consent, models.CASCADE, related_name="share_links")
    recipient = EncryptedField(help_text=_("The person's own note of whom it is for."))
    token = EncryptedField(help_text=_("Kept so that the person can copy the link again."))
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()
    revoked_at = models.DateTimeField(null=True)

    objects = ShareLinkQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Share link #{self.pk}"

    @property
    def url(self) -> str:
        return settings.PUBLIC_URL + reverse("bgv:shared-report", args=[self.token])

    @property
    def actor(self) -> str:
        """Whoever opens it, in the audit log."""
        return f"share-link:{self.pk}"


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
