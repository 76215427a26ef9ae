from __future__ import annotations

import uuid
from datetime import date
from typing import TYPE_CHECKING, Any

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from stdnum.in_ import pan

from bgv.models.partners import Partner
from bgv.models.simulated import MaybeSimulated
from bgv.models.slots import Slot
from bgv.registry import IDENTITY_KIND, check_types, kind_choices
from bgv.states import REPORTED
from chat.models import Conversation
from core.encryption import EncryptedDateField, EncryptedField, keyed_hash

if TYPE_CHECKING:
    from bgv.check_types import CheckType
    from bgv.models.checks import CheckQuerySet, OrderQuerySet


def hash_pan(number: str) -> str:
    return keyed_hash("pan", pan.compact(number))


class Coverage(models.Model):
    """What a package checks. A task keeps a copy."""

    check_kinds = models.JSONField(_("checks"), default=list)
    check_counts = models.JSONField(default=dict, help_text=_("How many claims it covers, by kind, if more than one."))
    required_proofs = models.JSONField(default=list, help_text=_("The kinds of claim that must come with a proof."))

    class Meta:
        abstract = True

    @property
    def kinds(self) -> list[str]:
        return [kind for kind in check_types if kind in self.check_kinds]

    @property
    def types(self) -> list[CheckType]:
        return [check_types[kind] for kind in self.kinds]

    @property
    def counts(self) -> dict[str, int]:
        return {kind: self.check_counts.get(kind, 1) for kind in self.kinds}

    @property
    def slots(self) -> list[Slot]:
        return [Slot(kind, number) for kind, count in self.counts.items() for number in range(1, count + 1)]

    @property
    def checks_pan(self) -> bool:
        return IDENTITY_KIND in self.check_kinds

    @property
    def checks_in_words(self) -> str:
        """Such as "PAN, Employment (up to 3)"."""
        several = _("%(check)s (up to %(count)d)")
        labels = {check_types[kind].label: count for kind, count in self.counts.items()}
        return ", ".join(
            several % {"check": label, "count": count} if count > 1 else str(label) for label, count in labels.items()
        )

    @property
    def proofs_in_words(self) -> str:
        return ", ".join(str(each.label) for each in self.types if each.kind in self.required_proofs)

    def slot_label(self, slot: Slot) -> str:
        """Numbered only where there are several of a kind."""
        return f"{slot.type.label} {slot.number}" if self.check_counts.get(slot.kind, 1) > 1 else str(slot.type.label)


class Task(MaybeSimulated, Coverage):
    """One person's verification. Its state is its conversation's, and so is its lock: change it only in a turn."""

    class ConsentStatus(models.TextChoices):
        NOT_GIVEN = "not_given"
        GIVEN = "given"
        WITHDRAWN = "withdrawn"

    class NameReview(models.TextChoices):
        SAME_PERSON = "same_person"
        OTHER_PERSON = "other_person"

    class IdType(models.TextChoices):
        PAN = "pan", _("PAN card")
        VOTER_ID = "voter_id", _("Voter ID")
        DRIVING_LICENCE = "driving_licence", _("Driving licence")
        PASSPORT = "passport", _("Passport")

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    conversation = models.OneToOneField(Conversation, models.PROTECT, related_name="task")
    requester = models.CharField(max_length=200, blank=True, help_text=_("Who asked for it, and gets the report."))
    invited_name = models.CharField(max_length=150, blank=True, help_text=_("Whom the requester asked for."))
    invited_email = models.EmailField(blank=True)
    employee_id = models.CharField(
        _("employee ID"), max_length=60, blank=True, help_text=_("As the requester gave it.")
    )
    requester_held_link = models.BooleanField(
        default=False, help_text=_("The requester passed on the way in, and so could have used it.")
    )
    recovery_digest = models.CharField(max_length=64, blank=True, db_index=True, help_text=_("Of the recovery code."))
    name_differs = models.BooleanField(default=False, help_text=_("The card's name is not the invited one."))
    name_review = models.CharField(
        max_length=12, choices=NameReview, blank=True, help_text=_("What staff made of that difference.")
    )

    partner = models.ForeignKey(Partner, models.PROTECT, null=True, related_name="tasks", db_index=False)
    partner_reference = models.CharField(max_length=100, blank=True)
    partner_payment_id = models.CharField(max_length=100, blank=True, help_text=_("Money that the partner took."))
    awaits_start = models.BooleanField(default=False, help_text=_("No check is ordered until the partner says so."))

    package_name = models.CharField(_("package"), max_length=80)
    price = models.PositiveIntegerField()
    fewest_days = models.PositiveSmallIntegerField()
    most_days = models.PositiveSmallIntegerField()

    name = models.CharField(max_length=150, blank=True)
    email = models.EmailField(blank=True, db_index=True)
    email_is_confirmed = models.BooleanField(default=False)
    phone = models.CharField(max_length=16, blank=True)
    id_type = models.CharField(_("identity document"), max_length=20, choices=IdType, default=IdType.PAN)
    pan = EncryptedField(null=True)
    pan_hash = models.CharField(max_length=64, blank=True, db_index=True)
    birth_date = EncryptedDateField(null=True)
    reading = EncryptedField(default=dict, help_text=_("What was read from the card, by field."))
    typed_fields = models.JSONField(default=list, help_text=_("Typed by the person, and not read from the card."))
    claims = EncryptedField(default=dict, help_text=_("What the person stated, by slot."))
    to_collect = models.JSONField(default=list, help_text=_("The forms still to be filled in, in order."))

    receipt = models.ForeignKey("bgv.Receipt", models.PROTECT, null=True, related_name="+")
    is_prepaid = models.BooleanField(default=False, help_text=_("The requester has paid for it."))

    round = models.PositiveSmallIntegerField(default=1, help_text=_("Starting again sets earlier checks aside."))
    resume_state = models.CharField(max_length=30, blank=True, help_text=_("The step that failed."))
    error = models.CharField(max_length=300, blank=True)
    due_at = models.DateTimeField(null=True, db_index=True)
    is_overdue = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        permissions = [
            ("work_on_task", _("Can record results, retry, cancel and refund")),
            ("reveal_pan", _("Can see a full PAN")),
        ]
        constraints = [models.UniqueConstraint(fields=["partner", "partner_reference"], name="task_requested_once")]
        indexes = [models.Index(fields=["created_at"], condition=models.Q(name_differs=True), name="task_name_differs")]

    def __str__(self) -> str:
        return self.conversation.reference

    @property
    def state(self) -> str:
        return self.conversation.state

    @property
    def masked_pan(self) -> str:
        return pan.mask(self.pan) if self.pan else ""

    @property
    def is_paid(self) -> bool:
        return self.is_prepaid or self.receipt_id is not None

    @property
    def accepts_other_id(self) -> bool:
        """Someone who buys their own report must show a PAN card, whatever is checked."""
        return bool(self.requester) and not self.checks_pan

    @property
    def has_identity(self) -> bool:
        """The person has confirmed the details of their identity document."""
        return bool(self.name)

    @property
    def has_no_email(self) -> bool:
        """They came by a link that the requester passed on, and have given no address since."""
        return self.requester_held_link and not self.email

    @property
    def is_email_settled(self) -> bool:
        return self.email_is_confirmed or self.has_no_email

    @property
    def turnaround(self) -> str:
        if self.fewest_days == self.most_days:
            return ngettext("%d business day", "%d business days", self.most_days) % self.most_days
        return _("%(fewest)d–%(most)d business days") % {"fewest": self.fewest_days, "most": self.most_days}

    @property
    def consent(self) -> Consent | None:
        """The consent in force."""
        return self.consents.filter(withdrawn_at=None).first()

    @property
    def consent_status(self) -> ConsentStatus:
        consents = self.consents.all()
        if any(each.withdrawn_at is None for each in consents):
            return self.ConsentStatus.GIVEN
        return self.ConsentStatus.WITHDRAWN if consents else self.ConsentStatus.NOT_GIVEN

    @property
    def card(self) -> Document | None:
        return self.documents.screened().filter(kind=IDENTITY_KIND, question=None).first()

    @property
    def checks(self) -> CheckQuerySet:
        return self.all_checks.filter(round=self.round).order_by("pk")

    @property
    def orders(self) -> OrderQuerySet:
        return self.all_orders.standing().filter(round=self.round)

    @property
    def is_frozen(self) -> bool:
        """A check has been ordered, or may have been, so the person can no longer change who is checked."""
        return self.orders.exists()

    @property
    def is_refundable(self) -> bool:
        """No provider has been paid, and nobody has begun a check, in this round or under the payment that stands."""
        begun, billed = self.all_checks.exclude(begun_at=None), self.all_orders.billed()
        if not self.is_prepaid:  # earlier rounds' work from before that payment was paid for by one since refunded
            paid_at = self.receipt.created_at if self.receipt else timezone.now()
            begun = begun.exclude(round__lt=self.round, begun_at__lt=paid_at)
            billed = billed.exclude(round__lt=self.round, created_at__lt=paid_at)
        return not (self.state in REPORTED or begun.exists() or billed.exists())

    def has_proof(self, slot: Slot) -> bool:
        return self.documents.screened().filter(kind=slot.kind, number=slot.number).exists()

    def is_same_claim(self, slot: Slot, claim: dict[str, Any]) -> bool:
        """Whether it equals the stored claim, ignoring the source's contact details."""
        stored = self.claims.get(slot.key, {})
        return all(claim.get(field) == stored.get(field) for field in {*claim, *stored} - {*slot.type.contact_fields})

    def contact_day(self, slot: Slot) -> date | None:
        """From when the person allows a source that needs their permission to be contacted."""
        day = self.claims[slot.key].get("contact_from")
        return date.fromisoformat(day) if day else None


class Consent(models.Model):
    task = models.ForeignKey(Task, models.CASCADE, related_name="consents")
    notice = models.TextField()
    notice_version = models.CharField(max_length=12)
    language = models.CharField(max_length=10, default="en")  # of the notice, as it was shown
    recipient = models.CharField(max_length=200, blank=True, help_text=_("Who else may open the report."))
    providers = models.JSONField(default=list, help_text=_("Those that the notice allows to make checks."))
    checkers = models.ManyToManyField(Partner, related_name="+", help_text=_("The partners that the notice names."))
    covers_sources = models.BooleanField(
        default=False, help_text=_("The notice said that a source the person picked is written to at once.")
    )
    given_at = models.DateTimeField(default=timezone.now)
    confirmed_at = models.DateTimeField(
        null=True, help_text=_("When the person told staff, on a call, that it is theirs.")
    )
    withdrawn_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.notice_version


class DocumentQuerySet(models.QuerySet["Document"]):
    def screened(self) -> DocumentQuerySet:
        return self.filter(status=Document.Status.SCREENED)


class Document(models.Model):
    """An upload. Only its re-drawn pages are ever shown, and the original is deleted once they exist."""

    class Status(models.TextChoices):
        WAITING = "waiting", _("Not screened yet")
        LOCKED = "locked", _("Locked with a password")
        SCREENED = "screened", _("Screened")
        DISCARDED = "discarded", _("Being deleted")

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    task = models.ForeignKey(Task, models.PROTECT, related_name="documents")
    kind = models.CharField(max_length=30, choices=kind_choices)
    number = models.PositiveSmallIntegerField(default=1)
    question = models.ForeignKey("bgv.Question", models.PROTECT, null=True, related_name="documents")
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING, db_index=True)
    original = models.CharField(max_length=60, blank=True)
    digest = models.CharField(max_length=64, blank=True, db_index=True, help_text=_("Of the file as it was sent."))
    pages = models.JSONField(default=list)
    created_at = models.DateTimeField(default=timezone.now)

    objects = DocumentQuerySet.as_manager()

    def __str__(self) -> str:
        return self.get_kind_display()

    @property
    def slot(self) -> Slot:
        return Slot(self.kind, self.number)
