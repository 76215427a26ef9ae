from __future__ import annotations

import uuid
from collections.abc import Iterable
from datetime import timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from bgv.models import Consent, Package, Task
from bgv.states import REPORTED, State
from core.encryption import EncryptedField, keyed_hash
from core.models import Email
from core.models.email import EmailQuerySet
from core.models.keys import hashing_keys
from core.models.links import OneTimeLink
from employers.models.batches import Batch, Hire
from employers.models.organisations import Organisation

WITH_CANDIDATE = (State.INIT, State.PAN_UPLOAD_REQUESTED, State.PAN_UPLOADED)
NAME_NOTES = {
    "": _("The name on the card differs, and our staff are looking at it"),
    Task.NameReview.SAME_PERSON: _("The name on the card differs, but our staff found it to be the same person"),
    Task.NameReview.OTHER_PERSON: _("Our staff could not match the card to the person invited"),
}


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def standing(self) -> InvitationQuerySet:
        return self.filter(status=Invitation.Status.STANDING)

    def current(self) -> InvitationQuerySet:
        """Those that may still verify the person, who is therefore not invited a second time."""
        has_consent = models.Exists(Consent.objects.filter(task=models.OuterRef("task"), withdrawn_at=None))
        is_withdrawn = models.Q(task__conversation__state__in=REPORTED) & ~has_consent
        is_someone_else = models.Q(task__name_review=Task.NameReview.OTHER_PERSON)
        return self.standing().filter(is_replaced=False).exclude(is_withdrawn | is_someone_else)

    def awaiting_name_review(self) -> InvitationQuerySet:
        """Until the details are complete, the candidate may still give another card."""
        in_doubt = self.standing().filter(task__name_differs=True, task__name_review="")
        return in_doubt.exclude(task__conversation__state__in=WITH_CANDIDATE)

    def unanswered(self) -> InvitationQuerySet:
        """The candidate has yet to give what the checks need."""
        return self.standing().filter(models.Q(task=None) | models.Q(task__conversation__state__in=WITH_CANDIDATE))


class Invitation(Hire):
    """One person, paid for. Their conversation and task are made when they open their link."""

    class Status(models.TextChoices):
        STANDING = "standing", _("Standing")
        DECLINED = "declined", _("Declined")
        WITHDRAWN = "withdrawn", _("Withdrawn")
        REVOKED = "revoked", _("Revoked")
        EXPIRED = "expired", _("Expired")
        CANCELLED = "cancelled", _("Cancelled")
        STOPPED = "stopped", _("Stopped")

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    organisation = models.ForeignKey(Organisation, models.PROTECT, related_name="invitations")
    batch = models.ForeignKey(Batch, models.PROTECT, related_name="invitations")
    package = models.ForeignKey(Package, models.PROTECT, related_name="+")
    task = models.OneToOneField(Task, models.PROTECT, null=True, related_name="invitation")
    listed_email = models.EmailField(
        db_index=True, help_text=_("As the list had it, so that the list invites nobody again after a correction.")
    )
    status = models.CharField(max_length=10, choices=Status, default=Status.STANDING)
    is_replaced = models.BooleanField(default=False, help_text=_("They were invited again while this one stood."))
    reminders_sent = models.PositiveSmallIntegerField(default=0)
    remind_at = models.DateTimeField(null=True, db_index=True)
    expires_at = models.DateTimeField(db_index=True)
    moved_at = models.DateTimeField(default=timezone.now, help_text=_("When it last came a step further."))
    created_at = models.DateTimeField(default=timezone.now)

    objects = InvitationQuerySet.as_manager()

    class Meta:
        permissions = [("review_name", _("Can review a name that differs from the invitation's"))]
        indexes = [
            models.Index(fields=["organisation", "email"], name="invited_at_address"),
            models.Index(fields=["organisation", "listed_email"], name="listed_at_address"),
            models.Index(fields=["organisation", "phone"], name="invited_at_phone"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["organisation", "email"],
                condition=models.Q(status="standing", is_replaced=False, email__gt=""),
                name="invited_once",
            )
        ]

    def __str__(self) -> str:
        return self.name or str(_("Erased"))

    def get_absolute_url(self) -> str:
        return reverse("employers:candidate", args=[self.organisation_id, self.pk])

    @property
    def is_standing(self) -> bool:
        return self.status == self.Status.STANDING

    @property
    def is_unanswered(self) -> bool:
        return self.is_standing and (self.task is None or self.task.state in WITH_CANDIDATE)

    @property
    def is_before_consent(self) -> bool:
        return self.is_standing and not (self.task and self.task.consents.exists())

    @property
    def is_revocable(self) -> bool:
        return self.is_standing and (self.task is None or self.task.is_refundable)

    @property
    def may_get_new_link(self) -> bool:
        """A new link starts afresh, so there is none once that would set aside a check or a doubt about the name."""
        is_reviewed = self.task and self.task.name_differs and self.task.name_review
        return self.has_only_phone and self.is_unanswered and self.is_revocable and not is_reviewed

    @property
    def current_language(self) -> str:
        """The one to write to them in. Once they have a conversation, they choose it themselves."""
        return self.task.conversation.language if self.task else self.language or settings.LANGUAGE_CODE

    @property
    def emails(self) -> EmailQuerySet:
        """To the address that it has now."""
        return Email.objects.filter(invitation_links__invitation=self)

    @property
    def name_note(self) -> str:
        """Empty unless the name on the card is not the invited one."""
        if not (self.task and self.task.name_differs):
            return ""
        return str(NAME_NOTES[self.task.name_review])


class InvitationLink(OneTimeLink):
    """Each email has its own, so a reminder does not invalidate the link before it. With no email, there is one."""

    LIFETIME = timedelta(days=14)
    URL_NAME = "employers:invitation"
    KEYED_AS = "invitation"

    invitation = models.ForeignKey(Invitation, models.CASCADE, related_name="links")
    email = models.ForeignKey(Email, models.SET_NULL, null=True, related_name="invitation_links")
    path = EncryptedField(null=True, help_text=_("Kept only for a link that the employer passes on, until it is used."))

    def __str__(self) -> str:
        return f"Invitation link #{self.pk}"


class KeptCell(models.Model):
    """A person's cell in a column that the employer chose to keep, such as their branch."""

    invitation = models.ForeignKey(Invitation, models.CASCADE, related_name="kept_cells")
    heading = models.CharField(max_length=100)
    text = models.CharField(max_length=300)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.heading


class ErasedAddress(models.Model):
    """A keyed hash of an erased invitation's address and organisation, so that an old list invites nobody again.

    For someone with no email, the address is `Hire.phone_and_name`.
    """

    digest = models.CharField(max_length=64, primary_key=True)

    def __str__(self) -> str:
        return self.digest

    @staticmethod
    def digest_of(organisation_id: uuid.UUID, email: str, key: str | None = None) -> str:
        return keyed_hash("erased-address", f"{organisation_id}:{email}", key)

    @classmethod
    def remember(cls, organisation_id: uuid.UUID, emails: Iterable[str]) -> None:
        erased = [cls(cls.digest_of(organisation_id, email)) for email in emails if email]
        ErasedAddress.objects.bulk_create(erased, ignore_conflicts=True)

    @classmethod
    def among(cls, organisation_id: uuid.UUID, emails: Iterable[str]) -> list[str]:
        keys = hashing_keys()
        by_digest = {cls.digest_of(organisation_id, email, key): email for email in emails for key in keys}
        return [by_digest[digest] for digest in cls.objects.in_bulk(by_digest)]
