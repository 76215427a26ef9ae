from __future__ import annotations

import uuid
from datetime import date

from django.db import models
from django.forms import DateField
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from bgv.models.checks import Check, Outcome
from core.encryption import EncryptedField


class Evidence(models.Model):
    """One thing that was learnt about a check. It is never edited: a correction is another piece."""

    class Method(models.TextChoices):
        SOURCE_ANSWER = "source_answer", _("Answer through a link")
        CALL = "call", _("Phone call")
        NO_ANSWER = "no_answer", _("Call that reached nobody")
        LETTER = "letter", _("Letter or email")
        LOCATION = "location", _("Location and photos from the candidate")
        PROVIDER = "provider", _("A provider's records")

    class VouchedBy(models.TextChoices):
        """Who says that the contact really belongs to the source."""

        DIRECTORY = "directory", _("A confirmed contact in the directory")
        STAFF = "staff", _("A contact that staff found or confirmed")
        COLLEAGUE = "colleague", _("A colleague whom a confirmed contact named")
        CANDIDATE = "candidate", _("A contact that only the candidate vouches for")

    FROM_SOURCES = (Method.SOURCE_ANSWER, Method.CALL, Method.LETTER)

    about = models.ForeignKey(Check, models.CASCADE, related_name="evidence")
    method = models.CharField(max_length=20, choices=Method)
    given_by = EncryptedField(default=dict, help_text=_("Any of name, title, organisation, email and phone."))
    vouched_by = models.CharField(max_length=10, choices=VouchedBy, blank=True)
    given_at = models.DateTimeField(default=timezone.now)
    recorded_by = models.CharField(max_length=200)
    recorded_at = models.DateTimeField(default=timezone.now)

    found = EncryptedField(default=dict, help_text=_("What it says, by field of the claim."))
    has_no_record = models.BooleanField(default=False, help_text=_("The source knows nothing of this person."))
    remarks = EncryptedField(default=dict, help_text=_("Other answers, by question. The candidate may read them."))
    confidential = EncryptedField(default=dict, help_text=_("Answers that the candidate never sees, by question."))
    location = EncryptedField(null=True, help_text=_("Latitude, longitude and accuracy. Never on a report."))
    from_candidates_browser = models.BooleanField(default=False)

    comparison = EncryptedField(default=dict, help_text=_("The outcome for each field that it speaks of."))
    proposal = models.CharField(
        max_length=20, choices=Outcome, blank=True, help_text=_("For the check, from this and all earlier evidence.")
    )

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = _("evidence")

    def __str__(self) -> str:
        return self.get_method_display()

    @property
    def source(self) -> str:
        """Such as "Meera Rao, HR Manager, Acme"."""
        return ", ".join(filter(None, map(self.given_by.get, ["name", "title", "organisation"])))

    @property
    def is_from_source(self) -> bool:
        return self.method in self.FROM_SOURCES

    @property
    def rows(self) -> list[tuple[str, str, str, Outcome]]:
        """The label, the claimed value, the found value and the outcome, for each field that it speaks of."""
        check = self.about
        return [
            (label, claimed, self.show(field, claimed), Outcome(self.comparison[field]))
            for field, label, claimed in check.type.claim_rows(check)
            if field in self.found
        ]

    def show(self, field: str, claimed: str) -> str:
        check, found = self.about, self.found[field]
        if found == str(check.claim.get(field, "")):
            return claimed
        if check.type.form and isinstance(check.type.form.base_fields[field], DateField):
            return date_format(date.fromisoformat(found), "j F Y") if found else str(_("It has not ended"))
        return found or str(_("None"))

    @property
    def confirms_claim(self) -> bool:
        """A known source confirmed the whole claim itself, and no earlier evidence differs."""
        is_known = self.method == self.Method.SOURCE_ANSWER and self.vouched_by == self.VouchedBy.DIRECTORY
        is_whole = len(self.rows) == len(self.about.type.claim_rows(self.about))
        return is_known and is_whole and self.proposal == Outcome.VERIFIED


class AttachmentQuerySet(models.QuerySet["Attachment"]):
    def screened(self) -> AttachmentQuerySet:
        return self.filter(status=Attachment.Status.SCREENED)

    def letters(self) -> AttachmentQuerySet:
        """What sources wrote, as against the candidate's documents and photos."""
        return self.screened().filter(evidence__method__in=Evidence.FROM_SOURCES)


class Attachment(models.Model):
    """A file that came with evidence. It is no `Document`, since the candidate and partners may open those."""

    class Status(models.TextChoices):
        WAITING = "waiting", _("Being screened")
        SCREENED = "screened", _("Screened")
        AADHAAR = "aadhaar", _("Deleted: it was an Aadhaar card")
        LOCKED = "locked", _("Deleted: it was locked with a password")
        TOO_LARGE = "too_large", _("Deleted: it was over 50 megapixels or 10 pages")
        DAMAGED = "damaged", _("Deleted: it could not be opened")
        DISCARDED = "discarded", _("Deleted before it was screened")

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    about = models.ForeignKey(Check, models.PROTECT, related_name="attachments")
    evidence = models.ForeignKey(Evidence, models.SET_NULL, null=True, related_name="attachments")
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING, db_index=True)
    original = models.CharField(max_length=60, blank=True)
    digest = models.CharField(max_length=64, blank=True, db_index=True, help_text=_("Finds the same file elsewhere."))
    pages = models.JSONField(default=list)
    created_at = models.DateTimeField(default=timezone.now)

    objects = AttachmentQuerySet.as_manager()

    class Meta:
        ordering = ["created_at"]

    def __str__(self) -> str:
        return self.get_status_display()


class FakeUniversity(models.Model):
    """An institution that the University Grants Commission lists as fake."""

    name = models.CharField(max_length=200)
    place = models.CharField(max_length=100, help_text=_("Several share a name with a real institution elsewhere."))
    listed_on = models.DateField(help_text=_("The date of the latest list that names it."))

    class Meta:
        ordering = ["place", "name"]
        verbose_name_plural = _("fake universities")
        constraints = [models.UniqueConstraint(fields=["name", "place"], name="fake_university_listed_once")]

    def __str__(self) -> str:
        return f"{self.name} ({self.place})"
