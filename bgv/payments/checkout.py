"""From asking for money to having it. The webhook, the browser's return and the poll all end in `confirm_payment`."""

from datetime import timedelta
from uuid import UUID

from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from bgv.adapters.gateway import Link, LinkStatus
from bgv.checks.ordering import start_checks
from bgv.models import Payment, Receipt, Task
from bgv.payments.ledger import locked_payment, reason_to_refuse, record_link
from bgv.payments.refunds import refund_receipt
from bgv.services import current_gateway, gateway_for
from bgv.signals import payment_received
from bgv.states import State
from bgv.steps.failure import current_step, fail_task
from chat.replies import buttons, link
from chat.turns import Turn
from core.errors import PermanentError
from core.jobs import enqueue, job
from core.models import Job

LINK_LIFETIME = timedelta(days=1)
LATE_PAYMENTS_WITHIN = timedelta(days=3)  # a bank can still authorise a payment that had seemed to fail


def open_payment(
    *, amount: int, description: str, payer: str, simulated: bool, task: Task | None = None, return_path: str = ""
) -> Payment:
    """Call this in a transaction. A job then makes the link. With no task, name the page that the payer returns to."""
    gateway = current_gateway()
    payment = Payment.objects.create(
        task=task,
        gateway=gateway.name if gateway else "",
        simulated=simulated,
        amount=amount,
        description=description,
        payer=payer,
    )
    return_path = return_path or reverse("bgv:payment-return")
    enqueue(create_link, conversation_id=payment.conversation_id, payment_id=str(payment.pk), return_path=return_path)
    return payment


def withdraw_payment(payment: Payment) -> None:
    """Its link is cancelled, and money that still arrives through it is returned."""
    Payment.objects.filter(pk=payment.pk).update(is_wanted=False)
    if payment.status == Payment.Status.OPEN:
        queue_payment_sync(payment)


def queue_payment_sync(payment: Payment) -> None:
    enqueue(sync_payment, conversation_id=payment.conversation_id, payment_id=str(payment.pk))


# The gateway's side


def link_failed(job: Job, payment_id: UUID, return_path: str) -> None:
    with locked_payment(payment_id) as (payment, turn):
        if payment.status != Payment.Status.NEW:
            return
        payment.status = Payment.Status.FAILED
        payment.save()
        if turn and is_ready_to_pay(turn):
            fail_task(turn, "no payment link", f"The payment link could not be made: see job {job.pk}.")


@job("bgv.create_link", max_attempts=4, on_failure=link_failed)
def create_link(job: Job, payment_id: UUID, return_path: str) -> None:
    """Safe to repeat: the gateway gives back the link that this reference already has."""
    payment = Payment.objects.get(pk=payment_id)
    made = gateway_for(payment).create_link(
        reference=payment.pk.hex,
        amount=payment.amount,
        description=payment.description,
        expires_at=timezone.now() + LINK_LIFETIME,
        return_url=settings.PUBLIC_URL + return_path,
    )
    confirm_payment(payment, made)
    payment.refresh_from_db()
    if not payment.is_wanted:  # withdrawn while the link was being made
        queue_payment_sync(payment)


@job("bgv.sync_payment", max_attempts=5)
def sync_payment(job: Job, payment_id: UUID) -> None:
    ask_gateway(Payment.objects.get(pk=payment_id))


def ask_gateway(payment: Payment) -> None:
    gateway = gateway_for(payment)
    found = gateway.fetch_link(payment.link_id)
    if found.status == LinkStatus.CREATED and not payment.is_wanted:
        found = gateway.cancel_link(found.id)
    confirm_payment(payment, found)


def confirm_payment(payment: Payment, found: Link) -> None:
    """Acts on the gateway's word about a link. Hearing the same again changes nothing."""
    if found.reference.lower() != payment.pk.hex or payment.link_id not in ("", found.id):
        raise PermanentError(f"Link {found.id} does not belong to payment {payment.pk}")
    with locked_payment(payment.pk) as (payment, turn):
        status_before = payment.status
        receipts = record_link(payment, found)
        for receipt in receipts:
            take_or_return(turn, receipt)
        if turn and (receipts or payment.status != status_before):
            follow_payment(turn, payment)


def take_or_return(turn: Turn | None, receipt: Receipt) -> None:
    objection = reason_to_refuse(receipt)
    if turn:
        task = turn.conversation.task
        objection = objection or ("paid twice" if task.is_paid else "")
        if objection:
            turn.acknowledge(_("We received a payment that was not due, or was for the wrong amount."))
        else:
            accept_payment(turn, receipt)
    if objection:
        refund_receipt(turn, receipt, objection)
    elif turn is None and not receipt.payment.is_recovered:  # nobody is waiting for that one, so staff get it
        payment_received.send(Receipt, receipt=receipt)


# The task's side


def current_payment(task: Task) -> Payment | None:
    """The link that can be paid, or is being made."""
    unsettled = task.payments.filter(status__in=Payment.UNSETTLED, is_wanted=True)
    return next((each for each in unsettled if each.status == Payment.Status.NEW or each.is_payable), None)


def is_ready_to_pay(turn: Turn) -> bool:
    task = turn.conversation.task
    return current_step(turn) in (State.PAN_UPLOADED, State.AWAITING_PAYMENT) and not task.to_collect


def request_payment(turn: Turn) -> None:
    """Goes on to Pay Now with a link that works, or past it if the task is paid for."""
    task = turn.conversation.task
    if not is_ready_to_pay(turn):
        return
    payment = current_payment(task)
    if not (task.is_paid or payment):
        description = _("Background verification %s") % task
        open_payment(amount=task.price, description=description, payer=task.name, simulated=task.simulated, task=task)
        turn.next_step()
    elif task.is_paid or (payment and payment.is_payable):
        if turn.conversation.state != State.AWAITING_PAYMENT:
            turn.move(State.AWAITING_PAYMENT, "details complete")
        if task.is_paid:
            turn.move(State.PAYMENT_COMPLETED, "paid")
            start_checks(turn)


def accept_payment(turn: Turn, receipt: Receipt) -> None:
    task = turn.conversation.task
    task.receipt = receipt
    task.save()
    withdraw_links(turn)
    thanks = _("Simulated payment of %s received.") if receipt.simulated else _("Payment of %s received. Thank you!")
    receipt_link = link(_("Receipt %s") % receipt.number, receipt.get_absolute_url(), lasting=True)
    turn.say(buttons(thanks % receipt.shown_amount, receipt_link))


def follow_payment(turn: Turn, payment: Payment) -> None:
    """A link has opened, closed or been paid, so Pay Now is no longer what it was."""
    task = turn.conversation.task
    if not is_ready_to_pay(turn):
        return
    # Before Pay Now there is no button for a new link, so one that is born closed is replaced unasked.
    if task.is_paid or payment.is_payable or turn.conversation.state == State.PAN_UPLOADED:
        request_payment(turn)
    if turn.conversation.state == State.AWAITING_PAYMENT and (payment.is_payable or not current_payment(task)):
        turn.next_step()


def withdraw_links(turn: Turn) -> None:
    for payment in turn.conversation.task.payments.filter(is_wanted=True):
        withdraw_payment(payment)
