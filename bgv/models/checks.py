from __future__ import annotations

import uuid
from datetime import datetime
from typing import TYPE_CHECKING, Any, NamedTuple

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from bgv.models.partners import Partner
from bgv.models.slots import Slot
from bgv.models.tasks import Consent, Document, Task
from bgv.registry import check_types, kind_choices, provider_choices, providers
from bgv.states import REPORTED, State
from core.encryption import EncryptedField

if TYPE_CHECKING:
    from bgv.check_types import CheckType


class Outcome(models.TextChoices):
    VERIFIED = "verified", _("Verified")
    MINOR_DISCREPANCY = "minor_discrepancy", _("Minor discrepancy")
    MAJOR_DISCREPANCY = "major_discrepancy", _("Major discrepancy")
    UNABLE_TO_VERIFY = "unable_to_verify", _("Unable to verify")
    NOT_APPLICABLE = "not_applicable", _("Not applicable")


ADVERSE = {Outcome.MINOR_DISCREPANCY, Outcome.MAJOR_DISCREPANCY, Outcome.UNABLE_TO_VERIFY}


class Step(models.TextChoices):
    """Where a check stands. `bgv.checks.steps` has the allowed moves, and alone writes one."""

    CLAIMED = "claimed", _("To do")
    WITH_SOURCE = "with_source", _("With the source")
    READY = "ready", _("Ready to decide")
    WAITING = "waiting", _("With the candidate")
    ON_HOLD = "on_hold", _("On hold")
    DECIDED = "decided", _("Decided")
    SECOND_REVIEW = "second_review", _("Second review")
    REPLY = "reply", _("Candidate's reply")
    FINAL = "final", _("On the report")


WORKING = {Step.CLAIMED, Step.WITH_SOURCE, Step.READY}
INTERRUPTED = {Step.WAITING, Step.ON_HOLD}
UNDECIDED = WORKING | INTERRUPTED


class Decision(NamedTuple):
    outcome: str
    finding: str
    checked_by: str  # as the report names them
    decided_by: str  # the actor, if one of our staff made it
    checked_at: str  # in ISO form
    reviewed_by: str = ""

    @property
    def label(self) -> str:
        return str(Outcome(self.outcome).label)

    @property
    def time(self) -> datetime:
        return datetime.fromisoformat(self.checked_at)


class CheckQuerySet(models.QuerySet["Check"]):
    def undecided(self) -> CheckQuerySet:
        return self.filter(step__in=UNDECIDED)

    def live(self) -> CheckQuerySet:
        """Ordered, not cancelled or set aside since, and with a consent in force: they may still reach a report."""
        has_consent = models.Exists(Consent.objects.filter(task=models.OuterRef("task"), withdrawn_at=None))
        is_ordered = models.Q(task__conversation__state__in=[State.VERIFICATION_IN_PROGRESS, *REPORTED])
        is_held_up = models.Q(task__resume_state=State.VERIFICATION_IN_PROGRESS)
        return self.filter(has_consent, is_ordered | is_held_up, round=models.F("task__round"))


class Check(models.Model):
    """Its outcome and finding are only ever what a requester may see. Until then a decision waits in `pending`."""

    class ReplyStatus(models.TextChoices):
        REPLIED = "replied", _("The candidate replied")
        WAIVED = "waived", _("The candidate chose not to reply")
        LAPSED = "lapsed", _("The candidate did not reply within 48 hours")

    task = models.ForeignKey(Task, models.CASCADE, related_name="all_checks")
    round = models.PositiveSmallIntegerField()
    kind = models.CharField(max_length=30, choices=kind_choices)
    number = models.PositiveSmallIntegerField(default=1, help_text=_("Which of the task's claims of this kind."))
    provider = models.CharField(max_length=30, choices=provider_choices)
    partner = models.ForeignKey(Partner, models.PROTECT, null=True, related_name="checks")
    reported_at = models.DateTimeField(null=True, help_text=_("The time of the partner's result, by its own clock."))
    begun_at = models.DateTimeField(null=True, help_text=_("From then on, cancelling brings no refund."))
    verifier = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")

    step = models.CharField(max_length=15, choices=Step, default=Step.CLAIMED, db_index=True)
    resume_step = models.CharField(max_length=15, choices=Step, blank=True, help_text=_("After a request or a hold."))
    paused_at = models.DateTimeField(null=True, help_text=_("When the task's clock stopped, if this check stops it."))
    note = EncryptedField(null=True, help_text=_("For staff: why it is on hold, or has come back to them."))
    pending = EncryptedField(null=True, help_text=_("A decision that awaits its second review or a reply."))

    outcome = models.CharField(max_length=20, choices=Outcome, blank=True, db_index=True)
    finding = EncryptedField(null=True)
    checked_by = models.CharField(max_length=200, blank=True)
    checked_at = models.DateTimeField(null=True)
    needs_review = models.BooleanField(
        default=False, help_text=_("Staff have yet to see a discrepancy, a flag or later evidence.")
    )
    decided_by = models.CharField(max_length=200, blank=True, help_text=_("Which of our staff, if any."))
    reviewed_by = models.CharField(max_length=200, blank=True, help_text=_("The second reviewer."))

    reply_due_at = models.DateTimeField(null=True, help_text=_("Set while the candidate is asked for a reply."))
    reply = EncryptedField(null=True, help_text=_("What the candidate says to a major discrepancy."))
    reply_status = models.CharField(max_length=10, choices=ReplyStatus, blank=True)
    reply_ended_at = models.DateTimeField(null=True)

    objects = CheckQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["task", "round", "kind", "number"], name="one_check_a_claim")]
        indexes = [
            models.Index(fields=["checked_at"], condition=models.Q(needs_review=True), name="check_needs_review")
        ]

    def __str__(self) -> str:
        return f"{self.label} · {self.task}"

    @property
    def type(self) -> CheckType:
        return check_types[self.kind]

    @property
    def slot(self) -> Slot:
        return Slot(self.kind, self.number)

    @property
    def claim(self) -> dict[str, Any]:
        return self.type.claim(self.task, self.number)

    @property
    def label(self) -> str:
        """Such as "Employment 2". Unlike the title, it holds nothing that the person stated."""
        return self.task.slot_label(self.slot)

    @property
    def title(self) -> str:
        """Such as "Employment 2: Acme"."""
        subject = self.claim.get(self.type.title_field)
        return f"{self.label}: {subject}" if subject else self.label

    @property
    def verdict(self) -> str:
        return self.verdict_for(self.outcome) if self.outcome else ""

    def verdict_for(self, outcome: str) -> str:
        """The outcome in words. A search of court records, say, has its own."""
        return str(self.type.verdicts.get(outcome) or Outcome(outcome).label)

    def finding_in_words(self, finding: str, decided_by: str) -> str:
        """What staff or a partner wrote stays as it is. Our own sentences are stored in English, and translated."""
        return finding if decided_by or self.partner_id else gettext(finding)

    @property
    def may_contact_source(self) -> bool:
        """As of today."""
        allowed_from = self.type.may_contact_from(self)
        return allowed_from is not None and allowed_from <= timezone.localdate()

    @property
    def is_decided(self) -> bool:
        return self.step not in UNDECIDED

    @property
    def pending_decision(self) -> Decision:
        assert self.pending
        return Decision(**self.pending)

    @property
    def decision(self) -> Decision | None:
        """The latest, which a requester may not be allowed to see yet."""
        if self.pending:
            return self.pending_decision
        if not (self.outcome and self.checked_at and self.finding is not None):
            return None
        checked_at = self.checked_at.isoformat()
        return Decision(self.outcome, self.finding, self.checked_by, self.decided_by, checked_at, self.reviewed_by)

    def says(self, outcome: str, finding: str) -> bool:
        """Whether that is its latest decision. A browser changes the line ends of a text that it sends back."""
        decision = self.decision
        return decision is not None and (decision.outcome, decision.finding.split()) == (outcome, finding.split())

    @property
    def documents(self) -> models.QuerySet[Document]:
        return self.task.documents.screened().filter(kind=self.kind, number=self.number).order_by("created_at")


class OrderQuerySet(models.QuerySet["Order"]):
    def standing(self) -> OrderQuerySet:
        """Those that were placed, or may have been."""
        return self.exclude(status=Order.Status.FAILED)

    def billed(self) -> OrderQuerySet:
        """Those that a provider charges us for, whatever happens next."""
        return self.standing().exclude(provider__in=[name for name, each in providers.items() if not each.bills])

    def in_doubt(self) -> OrderQuerySet:
        return self.filter(status__in=[Order.Status.SENDING, Order.Status.UNKNOWN])

    def recall(self) -> None:
        """Queues for staff the orders of providers that have no call to cancel one."""
        names = [name for name, each in providers.items() if each.needs_recall]
        self.filter(provider__in=names, status=Order.Status.PLACED).update(status=Order.Status.RECALLED)


class Order(models.Model):
    """One attempt to order a task's checks from one provider. It is committed before the provider is called."""

    class Status(models.TextChoices):
        SENDING = "sending", _("Being sent")
        PLACED = "placed", _("Placed")
        FAILED = "failed", _("Not placed")
        UNKNOWN = "unknown", _("Outcome unknown")
        RECALLED = "recalled", _("Placed, and no longer wanted")

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    task = models.ForeignKey(Task, models.CASCADE, related_name="all_orders")
    round = models.PositiveSmallIntegerField()
    provider = models.CharField(max_length=30, choices=provider_choices)
    status = models.CharField(max_length=10, choices=Status, db_index=True)
    provider_reference = models.CharField(max_length=60, blank=True, db_index=True)
    provider_status = models.CharField(max_length=30, blank=True)
    report_file = models.CharField(max_length=60, blank=True, help_text=_("The provider's own report."))
    error = models.CharField(max_length=300, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    objects = OrderQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["task", "round", "provider"], condition=~models.Q(status="failed"), name="ordered_once"
            )
        ]

    def __str__(self) -> str:
        return f"{self.get_provider_display()} · {self.task}"
