"""Employers, institutions and referees: the directory, the requests that we send them, and their mailboxes."""

from __future__ import annotations

import re
import uuid
from datetime import datetime, timedelta
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from bgv.models.checks import Check
from bgv.models.evidence import Evidence
from bgv.models.simulated import MaybeSimulated
from bgv.models.tasks import Task
from core.encryption import EncryptedField
from core.models import Email
from core.models.keys import hashing_keys
from core.models.links import digest_of
from core.signin import mailbox_of

LINK_LIFETIME = timedelta(days=7)


def search_words(text: str) -> list[str]:
    return re.findall(r"[^\s.,;:()&/'’\"-]+", text.casefold().replace(".", ""))


class SourceQuerySet(models.QuerySet["Source"]):
    def offered(self, *, simulated: bool) -> SourceQuerySet:
        """A real task is never offered the sandbox's examples."""
        listed = self.filter(is_retired=False)
        return listed if simulated else listed.filter(simulated=False)

    def matching(self, text: str) -> SourceQuerySet:
        """Each word of the text begins a word of the entry's name, place or other names."""
        return self.filter(*(models.Q(search_text__contains=f" {word}") for word in search_words(text)))


class Source(MaybeSimulated):
    """An entry in the directory. Staff have confirmed that its contact speaks for the organisation."""

    class Kind(models.TextChoices):
        EMPLOYER = "employer", _("Employer")
        INSTITUTION = "institution", _("Institution")

    kind = models.CharField(max_length=20, choices=Kind)
    name = models.CharField(max_length=200, help_text=_("Candidates see the name and the place, and nothing else."))
    place = models.CharField(max_length=100, blank=True, help_text=_("Such as a city, to tell namesakes apart."))
    other_names = models.CharField(max_length=300, blank=True, help_text=_("Short or former names, for searching."))
    search_text = models.TextField(editable=False)
    email = models.EmailField(
        _("confirmed email"), help_text=_("Found or confirmed by you, and not only on a candidate's word.")
    )
    phone = models.CharField(max_length=30, blank=True)
    fee = models.PositiveIntegerField(default=0, help_text=_("What it charges for an answer, in paise."))
    notes = models.TextField(blank=True, max_length=2000, help_text=_("For staff. Leave candidates' details out."))
    confirmed_by = models.CharField(max_length=200, editable=False)
    confirmed_at = models.DateTimeField(default=timezone.now, editable=False)
    is_retired = models.BooleanField(
        _("retired"), default=False, help_text=_("Candidates can no longer pick it, and it is not written to unasked.")
    )

    objects = SourceQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["kind", "name", "place", "simulated"], name="source_listed_once")
        ]

    def __str__(self) -> str:
        return f"{self.name}, {self.place}" if self.place else self.name

    def save(self, **options: Any) -> None:
        words = search_words(f"{self.name} {self.place} {self.other_names}")
        self.search_text = "".join(f" {word}" for word in words)  # SQLite ignores case only in ASCII
        super().save(**options)


class MailboxQuerySet(models.QuerySet["Mailbox"]):
    def of(self, address: str) -> Mailbox:
        found = self.filter(digest__in=[mailbox_of(address, key) for key in hashing_keys()]).first()
        return found or self.get_or_create(digest=mailbox_of(address))[0]


class Mailbox(models.Model):
    """One recipient's cap and opt-out. They must outlast any case, so the address itself is not kept."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)  # the secret in the opt-out link
    digest = models.CharField(max_length=64, unique=True)
    opted_out_at = models.DateTimeField(null=True)
    counted_on = models.DateField(null=True)
    emails_that_day = models.PositiveSmallIntegerField(default=0)

    objects = MailboxQuerySet.as_manager()

    def __str__(self) -> str:
        return self.digest[:8]

    def get_absolute_url(self) -> str:
        return reverse("bgv:source-opt-out", args=[self.pk])


class SourceRequestQuerySet(models.QuerySet["SourceRequest"]):
    def open(self) -> SourceRequestQuerySet:
        return self.filter(status__in=SourceRequest.OPEN)

    def with_token(self, token: str) -> SourceRequestQuerySet:
        return self.filter(digest=digest_of(token))

    def hold_back_emails(self) -> None:
        """Any that is still queued is never sent."""
        Email.objects.sendable().filter(source_requests__in=self).update(expires_at=timezone.now())

    def close(self, status: SourceRequest.Status) -> None:
        """Ends their links and their emails."""
        self.open().hold_back_emails()
        self.open().update(status=status, closed_at=timezone.now(), due_at=None)

    def cancel(self) -> None:
        self.close(SourceRequest.Status.CANCELLED)


class SourceRequest(models.Model):
    """One attempt to have one recipient answer about one check. Change it only in a turn."""

    class Status(models.TextChoices):
        NEEDS_APPROVAL = "needs_approval", _("Needs approval")
        SCHEDULED = "scheduled", _("Waiting to be sent")
        SENT = "sent", _("With the source")
        ANSWERED = "answered", _("Answered")
        DECLINED = "declined", _("Declined")
        REFERRED = "referred", _("Named a colleague")
        UNANSWERED = "unanswered", _("No answer")
        UNDELIVERED = "undelivered", _("Email not delivered")
        OPTED_OUT = "opted_out", _("Opted out of our emails")
        CANCELLED = "cancelled", _("Called off")

    OPEN = (Status.NEEDS_APPROVAL, Status.SCHEDULED, Status.SENT)

    about = models.ForeignKey(Check, models.CASCADE, related_name="source_requests")
    source = models.ForeignKey(Source, models.PROTECT, null=True, related_name="requests")
    status = models.CharField(max_length=20, choices=Status, db_index=True)
    email = EncryptedField(null=True)
    mailbox = models.ForeignKey(Mailbox, models.PROTECT, null=True, related_name="requests")
    vouched_by = models.CharField(_("contact"), max_length=10, choices=Evidence.VouchedBy)
    referred_by = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    approved_by = models.CharField(max_length=200, blank=True, help_text=_("Empty if it needed no approval."))
    token = EncryptedField(null=True, help_text=_("Kept so that each reminder has the same link."))
    digest = models.CharField(max_length=64, blank=True, db_index=True)
    emails = models.ManyToManyField(Email, related_name="source_requests")
    reminders = models.PositiveSmallIntegerField(default=0)
    evidence = models.OneToOneField(Evidence, models.SET_NULL, null=True, related_name="source_request")
    note = EncryptedField(null=True, help_text=_("What the recipient said on declining or naming a colleague."))
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(null=True, db_index=True, help_text=_("Of its next email, or its return to staff."))
    sent_at = models.DateTimeField(null=True)
    closed_at = models.DateTimeField(null=True)

    objects = SourceRequestQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["about"],
                condition=models.Q(status__in=["needs_approval", "scheduled", "sent"]),
                name="one_open_source_request",
            )
        ]

    def __str__(self) -> str:
        return str(self.about)

    def get_absolute_url(self) -> str:
        return reverse("bgv:source-answer", args=[self.token])

    @property
    def task(self) -> Task:
        return self.about.task

    @property
    def recipient(self) -> str:
        """Empty once it is erased."""
        return self.email or ""

    @property
    def expires_at(self) -> datetime | None:
        return self.sent_at and self.sent_at + LINK_LIFETIME

    @property
    def has_expired(self) -> bool:
        return self.expires_at is not None and self.expires_at <= timezone.now()

    @property
    def is_outdated(self) -> bool:
        """Its entry in the directory has since been retired, or given another address."""
        return self.source is not None and (self.source.is_retired or self.source.email != self.email)

    def close(self, status: Status) -> None:
        SourceRequest.objects.filter(pk=self.pk).close(status)
