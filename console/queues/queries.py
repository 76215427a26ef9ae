"""What waits in each queue, the most urgent first. Every query starts from an index."""

from datetime import timedelta

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from bgv.checks.answers import BACK_TO_STAFF_AFTER
from bgv.checks.clock import stopped_in_time
from bgv.models import Check, Consent, Dispute, Order, Payment, Question, Receipt, Refund, SourceRequest, Task
from bgv.models.checks import UNDECIDED, Step
from bgv.registry import STAFF, billing_providers, providers
from bgv.states import CHECKING, State
from chat.models import Conversation, Transition
from console.models import Dismissal
from core.models import Delivery, Job
from employers.models import Invitation

SLOW_START = timedelta(minutes=10)


def not_dismissed() -> Q:
    return ~Q(Exists(Dismissal.objects.filter(pk=OuterRef("pk"))))


def has_consent(task: str) -> Exists:
    return Exists(Consent.objects.filter(task=OuterRef(task), withdrawn_at=None))


def waiting_people() -> QuerySet[Conversation]:
    return (
        Conversation.objects.filter(waiting_since__isnull=False)
        .select_related("task", "erasure")
        .order_by("waiting_since")
    )


def tasks_in(*states: str) -> QuerySet[Task]:
    """Starts from the index of states, which holds few open journeys however many have ended."""
    conversations = Conversation.objects.filter(state__in=states)
    return Task.objects.filter(conversation__in=conversations).select_related("conversation")


def by_due_date(checks: QuerySet[Check]) -> QuerySet[Check]:
    return checks.select_related("task__conversation", "verifier").order_by("task__due_at", "task__created_at", "pk")


def checks_under_way() -> QuerySet[Check]:
    return by_due_date(Check.objects.filter(task__in=tasks_in(State.VERIFICATION_IN_PROGRESS), round=F("task__round")))


def checks_to_do() -> QuerySet[Check]:
    """Those that no source or provider will answer, and those that have come back to staff."""
    # An order has no reference when its answer was lost, and staff chose to check by hand.
    has_ended = Q(provider__in=billing_providers(), provider_reference="")
    for name, provider in providers.items():
        has_ended |= Q(provider=name, provider_status__in=provider.final_statuses)
    ended = Order.objects.standing().filter(
        has_ended, task=OuterRef("task"), round=OuterRef("round"), provider=OuterRef("provider")
    )
    is_ours = Q(provider=STAFF) | Q(partner__is_active=False) | Exists(ended)
    requests = SourceRequest.objects.open().filter(about=OuterRef("pk"))
    questions = Question.objects.open().filter(about=OuterRef("pk"))
    long_ago = timezone.now() - BACK_TO_STAFF_AFTER
    is_back = Exists(questions.filter(Q(answered_at__isnull=False) | Q(asked_at__lte=long_ago)))
    is_never_allowed = Exists(
        requests.filter(status=SourceRequest.Status.SCHEDULED, due_at=None, created_at__lte=long_ago)
    )
    must_be_called = Q(task__requester_held_link=True, task__email="")  # no email tells them that they are needed
    undecided = checks_under_way().filter(
        (Q(step__in=[Step.CLAIMED, Step.WITH_SOURCE]) & is_ours & ~Exists(requests))
        | (Q(step=Step.READY) & ~Exists(requests.filter(status=SourceRequest.Status.NEEDS_APPROVAL)))
        | (Q(step=Step.WAITING) & (is_back | is_never_allowed | (must_be_called & Exists(questions))))
        | Q(step=Step.ON_HOLD, paused_at__lte=long_ago)
    )
    # Corrections to a report that is out are among these.
    unasked = Check.objects.live().filter(
        must_be_called | Q(task__conversation__taken_by__isnull=False), step=Step.REPLY
    )
    return by_due_date(Check.objects.filter(Q(pk__in=undecided.values("pk")) | Q(pk__in=unasked.values("pk"))))


def emails_to_approve() -> QuerySet[Check]:
    requests = SourceRequest.objects.filter(status=SourceRequest.Status.NEEDS_APPROVAL)
    return checks_under_way().filter(pk__in=requests.values("about")).exclude(step=Step.ON_HOLD)


def second_reviews() -> QuerySet[Check]:
    """Corrections to a report that is out are among them."""
    return by_due_date(Check.objects.live().filter(step=Step.SECOND_REVIEW))


def checks_with_others() -> QuerySet[Check]:
    """Those that staff need do nothing about for now."""
    waiting = Check.objects.live().filter(step__in=[*UNDECIDED, Step.REPLY])
    for work in (checks_to_do(), emails_to_approve()):
        waiting = waiting.exclude(pk__in=work.values("pk"))
    return by_due_date(waiting)


def mismatches() -> QuerySet[Check]:
    found = Check.objects.filter(has_consent("task"), needs_review=True, round=F("task__round"))
    open_to_review = found.exclude(task__conversation__state=State.CANCELLED)
    return by_due_date(open_to_review)


def employers_name_mismatches() -> QuerySet[Invitation]:
    """Without consent, staff may not see the name that they would compare."""
    found = Invitation.objects.awaiting_name_review().filter(has_consent("task"))
    return found.select_related("organisation").order_by("moved_at")


def partners_name_mismatches() -> QuerySet[Task]:
    found = Task.objects.filter(has_consent("pk"), not_dismissed(), name_differs=True).exclude(partner=None)
    return found.exclude(conversation__state=State.CANCELLED).select_related("conversation").order_by("created_at")


def open_disputes() -> QuerySet[Dispute]:
    return Dispute.objects.open().select_related("task__conversation").order_by("raised_at")


def overdue_tasks() -> QuerySet[Task]:
    # Computed, so that the database does not start from the index of due dates, nearly all of which are past.
    unfinished = tasks_in(*CHECKING, State.ERROR).annotate(late_by=timezone.now() - F("due_at"))
    return unfinished.filter(~stopped_in_time(), late_by__gt=timedelta(0)).order_by("-late_by")


def unstarted_tasks() -> QuerySet[Task]:
    just_moved = Transition.objects.filter(
        conversation=OuterRef("conversation"), created_at__gt=timezone.now() - SLOW_START
    )
    slow = Q(conversation__state=State.PAYMENT_COMPLETED) & ~Exists(just_moved)
    failed = Q(conversation__state=State.ERROR, resume_state=State.PAYMENT_COMPLETED)
    return tasks_in(State.PAYMENT_COMPLETED, State.ERROR).filter(slow | failed).order_by("conversation__created_at")


def held_up_tasks() -> QuerySet[Task]:
    """Only staff can resume checks that failed after they were ordered."""
    failed = tasks_in(State.ERROR).filter(resume_state=State.VERIFICATION_IN_PROGRESS)
    return failed.order_by("conversation__created_at")


def unknown_orders() -> QuerySet[Order]:
    """One stays "being sent" if the server died during the call, and a cancellation had stopped its job."""
    is_abandoned = Q(created_at__lt=timezone.now() - SLOW_START)
    unknown = Order.objects.in_doubt().filter(not_dismissed(), Q(status=Order.Status.UNKNOWN) | is_abandoned)
    return unknown.select_related("task__conversation").order_by("created_at")


def recalled_orders() -> QuerySet[Order]:
    recalled = Order.objects.filter(not_dismissed(), status=Order.Status.RECALLED)
    return recalled.select_related("task__conversation").order_by("created_at")


def oldest_first(refunds: QuerySet[Refund]) -> QuerySet[Refund]:
    return refunds.select_related("receipt__payment__task__conversation").order_by("created_at")


def failed_refunds() -> QuerySet[Refund]:
    return oldest_first(Refund.objects.still_owed().filter(receipt__ledger_entry=None))


def failed_credit_refunds() -> QuerySet[Refund]:
    return oldest_first(Refund.objects.still_owed().filter(not_dismissed(), receipt__ledger_entry__isnull=False))


def delayed_refunds() -> QuerySet[Refund]:
    return oldest_first(Refund.objects.delayed())


def recovered_receipts() -> QuerySet[Receipt]:
    found = Receipt.objects.filter(not_dismissed(), payment__in=Payment.objects.filter(is_recovered=True))
    return found.select_related("payment__task").order_by("created_at")


def failed_jobs() -> QuerySet[Job]:
    """A delivery that failed has a queue of its own."""
    return Job.objects.filter(status=Job.Status.FAILED).exclude(name="core.deliver_webhook").order_by("due_at")


def failed_deliveries() -> QuerySet[Delivery]:
    failed = Delivery.objects.filter(not_dismissed(), status=Delivery.Status.FAILED)
    return failed.select_related("endpoint").order_by("created_at")
