"""Orders a paid task's checks, one provider at a time, and never twice."""

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_noop

from bgv.checks.clock import due_date
from bgv.checks.refunds import refund_task
from bgv.checks.results import decide_check, report_if_done
from bgv.checks.routing import assistants_for, partner_for, provider_for
from bgv.failure import fail_task, if_still_awaited
from bgv.models import Order, Outcome, Payment, Restore, Task
from bgv.registry import PARTNER, STAFF, billing_providers, providers
from bgv.states import State
from chat.turns import Turn, open_turn
from core.adapters import CannotServe
from core.errors import PermanentError, TemporaryError, UnknownOutcome
from core.languages import in_english
from core.models import Job


def start_checks(turn: Turn) -> None:
    task = turn.conversation.task
    if task.awaits_start:
        return
    for kind, number in task.slots:
        check, _is_new = task.all_checks.get_or_create(
            round=task.round, kind=kind, number=number, defaults={"provider": STAFF}
        )
        if not (check.is_decided or task.orders.filter(provider=check.provider).exists()):
            # Looked up again on a retry: the settings may have been the fault.
            check.provider, check.partner = provider_for(task, kind), partner_for(task, kind)
            check.save()
    turn.start_work("bgv.order_checks")


@if_still_awaited
def ordering_failed(turn: Turn, job: Job) -> None:
    orders = turn.conversation.task.all_orders
    orders.filter(status=Order.Status.SENDING).update(status=Order.Status.UNKNOWN)
    latest = orders.exclude(error="").order_by("created_at").last()
    fail_task(turn, "checks not ordered", latest.error if latest else f"See job {job.pk}.")


def providers_to_order_from(task: Task) -> set[str]:
    waiting = task.checks.undecided().exclude(provider__in=task.orders.values("provider"))
    return {check.provider for check in waiting if not check.type.reason_to_skip(task, check.number)}


def may_have_been_ordered(task: Task) -> bool:
    """Whether its checks may have been ordered after the restored backup was made, and not since."""
    restore = Restore.objects.last()
    if restore is None or task.created_at > restore.created_at:
        return False
    paid_by_then = Q(is_recovered=True) | Q(created_at__lt=restore.created_at)
    was_paid = task.is_prepaid or task.payments.filter(paid_by_then, status=Payment.Status.PAID).exists()
    return was_paid and not task.all_orders.filter(created_at__gt=restore.created_at).exists()


def hold_orders_after_restore(task: Task) -> None:
    if not may_have_been_ordered(task):
        return
    error = "It may have been ordered after the backup that was restored. Ask before ordering it again."
    waiting = providers_to_order_from(task)
    for provider in waiting & billing_providers():
        task.all_orders.create(round=task.round, provider=provider, status=Order.Status.UNKNOWN, error=error)
    if PARTNER in waiting:  # a partner cannot report on a check that was lost, so staff must assign it anew
        hand_to_staff(
            task.all_orders.create(round=task.round, provider=PARTNER, status=Order.Status.FAILED, error=error)
        )


def hand_to_staff(order: Order) -> None:
    checks = order.task.all_checks.undecided().filter(round=order.round, provider=order.provider)
    checks.update(provider=STAFF, partner=None)


def begin_paid_order(task: Task) -> Order | None:
    """The attempt that must be committed before the next paid call, or None when no call may be made."""
    waiting = providers_to_order_from(task) & billing_providers()
    if not waiting or task.orders.in_doubt().exists():
        return None
    return task.all_orders.create(round=task.round, provider=min(waiting), status=Order.Status.SENDING)


def place_order(order: Order) -> None:
    """What the provider said is stored even if the job was stopped meanwhile, because it has been paid for."""
    try:
        if providers[order.provider].is_test() != order.task.simulated:
            raise PermanentError(f"{order.get_provider_display()} is not in the same mode, test or live, as this task")
        store_answer = providers[order.provider].order(order)
    except CannotServe as refusal:
        with open_turn(order.task.conversation_id) as turn:
            hand_to_staff(order)
            record_failed_order(turn, order, refusal)
        return
    except (TemporaryError, PermanentError, UnknownOutcome) as error:
        with open_turn(order.task.conversation_id) as turn:
            record_failed_order(turn, order, error)
        raise
    with open_turn(order.task.conversation_id) as turn:
        if Order.objects.filter(pk=order.pk).in_doubt().update(status=Order.Status.PLACED):
            if turn.conversation.state == State.CANCELLED or turn.conversation.task.round != order.round:
                Order.objects.filter(pk=order.pk).recall()  # it was called off while the call was in flight
            order.refresh_from_db()
            store_answer(turn, order)


def record_failed_order(turn: Turn, order: Order, error: Exception) -> None:
    status = Order.Status.UNKNOWN if isinstance(error, UnknownOutcome) else Order.Status.FAILED
    Order.objects.filter(pk=order.pk).in_doubt().update(status=status, error=str(error)[:300])
    refund_if_nothing_was_ordered(turn)


def refund_if_nothing_was_ordered(turn: Turn) -> None:
    """An attempt in flight counts as ordered when the person cancels. If it then fails, they are owed their money."""
    if turn.conversation.state == State.CANCELLED and turn.conversation.task.is_refundable:
        refund_task(turn, "cancelled before any check was begun")


def finish_ordering(turn: Turn) -> None:
    task = turn.conversation.task
    if doubted := task.orders.in_doubt().first():
        task.orders.in_doubt().update(status=Order.Status.UNKNOWN)
        error = doubted.error or "An order was interrupted. Ask the provider whether it was placed."
        fail_task(turn, "order outcome unknown", error)
        return
    # These need no call. They come last, so that a provider's refusal leaves nothing ordered and all refundable.
    for provider in providers_to_order_from(task):
        task.all_orders.create(round=task.round, provider=provider, status=Order.Status.PLACED)
    task.due_at = due_date(timezone.localdate(), task.most_days)
    task.save()
    turn.move(State.VERIFICATION_IN_PROGRESS, "checks ordered")
    for check in task.checks.undecided():
        with in_english():
            reason = check.type.reason_to_skip(task, check.number)
        if reason:
            decide_check(check, Outcome.NOT_APPLICABLE, reason, by=gettext_noop("Not checked"))
    for name in [*task.orders.values_list("provider", flat=True), *assistants_for(task)]:
        providers[name].start(turn)
    report_if_done(turn)
