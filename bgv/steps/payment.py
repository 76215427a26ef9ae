"""A task's side of its payment: Pay Now, and what follows when the money arrives."""

from contextlib import ExitStack
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from bgv.checks.ordering import start_checks
from bgv.checks.refunds import follow_refund
from bgv.failure import current_step, fail_task
from bgv.memory import VerificationMemory
from bgv.models import Payment, Receipt, Refund, Task
from bgv.models.invoices import TaxDocument
from bgv.payments.checkout import describe_purchase, open_payment, queue_payment_sync, withdraw_payment
from bgv.payments.invoices import credit_refunds, invoice_payment
from bgv.payments.purposes import Purpose
from bgv.states import State
from bgv.steps.buyer import buyer_of
from chat.replies import Button, buttons, link, postback
from chat.turns import Turn, open_turn
from core.languages import in_english
from core.operator import get_operator


def current_payment(task: Task) -> Payment | None:
    return next((each for each in task.payments.filter(status__in=Payment.UNSETTLED) if each.has_live_link), None)


def must_ask_state(task: Task) -> bool:
    """GST on an online sale depends on the buyer's state, which must be known beforehand."""
    is_due = task.state == State.PAN_UPLOADED and not (task.to_collect or task.is_paid)
    return is_due and bool(get_operator().gstin) and not buyer_of(task).state


def give_state(turn: Turn, state: str) -> None:
    VerificationMemory(turn.conversation).billing_state = state
    turn.next_step()
    pay_or_start_checks(turn)


def is_ready_to_pay(turn: Turn) -> bool:
    return current_step(turn) in (State.PAN_UPLOADED, State.AWAITING_PAYMENT) and not turn.conversation.task.to_collect


def pay_or_start_checks(turn: Turn) -> None:
    if not is_ready_to_pay(turn):
        return
    if turn.conversation.task.is_paid:
        reach_pay_now(turn)
        turn.move(State.PAYMENT_COMPLETED, "paid")
        start_checks(turn)
    else:
        request_payment(turn)


def request_payment(turn: Turn) -> None:
    """Pay Now is shown only once there is a link that works."""
    task = turn.conversation.task
    payment = current_payment(task)
    # Starting again clears the address, and the link can still be paid.
    VerificationMemory(turn.conversation).billing_state = buyer_of(task).state
    if must_ask_state(task):
        turn.next_step()
    elif payment is None:
        with in_english():
            description = describe_purchase(task)
        open_payment(amount=task.price, description=description, payer=task.name, simulated=task.simulated, task=task)
        turn.next_step()
    elif payment.is_payable:
        reach_pay_now(turn)


def renew_link(turn: Turn) -> None:
    payment = current_payment(turn.conversation.task)
    if payment and payment.is_payable:
        queue_payment_sync(payment)
        turn.acknowledge(_("Your link is still valid, even if a payment on it has failed."))
    pay_or_start_checks(turn)


def check_payment(turn: Turn) -> None:
    """The person says that they have paid. Only the gateway's word counts."""
    task = turn.conversation.task
    links = task.payments.exclude(link_id="")
    for payment in links:
        queue_payment_sync(payment)
    if task.is_prepaid:
        turn.acknowledge(_("This is paid for through %s, so there is nothing to pay here.") % task.requester)
    elif task.receipt:
        turn.acknowledge(_("Yes, we have your payment of %s.") % task.receipt.shown_amount)
    elif links.filter(receipts__isnull=False).exists():
        refund = postback(_("Where is my refund?"), "topic", topic="refund")
        turn.say(buttons(_("The payment that reached us was marked for a refund."), refund))
    elif links:
        turn.acknowledge(
            _("No payment has reached us yet. I'm checking, and if yours went through it will show here in a moment.")
        )
    else:
        turn.acknowledge(_("No payment has reached us, and I haven't asked you for one yet."))


def reach_pay_now(turn: Turn) -> None:
    if turn.conversation.state != State.AWAITING_PAYMENT:
        turn.move(State.AWAITING_PAYMENT, "details complete")


def withdraw_links(turn: Turn) -> None:
    for payment in turn.conversation.task.payments.filter(is_wanted=True):
        withdraw_payment(payment)


def document_button(document: TaxDocument) -> Button:
    return link(str(document), document.get_absolute_url(), lasting=True)


@dataclass
class TaskPurpose(Purpose):
    turn: Turn

    @classmethod
    def lock(cls, payment: Payment, stack: ExitStack) -> Purpose | None:
        return cls(stack.enter_context(open_turn(payment.task.conversation_id, "gateway"))) if payment.task else None

    def paid(self, receipt: Receipt, refusal: str) -> str:
        turn, task = self.turn, self.turn.conversation.task
        if refusal or task.is_paid:
            turn.acknowledge(_("We received a payment that was not due, or was for the wrong amount."))
            return refusal or "paid twice"
        task.receipt = receipt
        task.save()
        withdraw_links(turn)
        text = _("Simulated payment of %s received.") if receipt.simulated else _("Payment of %s received. Thank you!")
        receipt_link = link(_("Receipt %s") % receipt.number, receipt.get_absolute_url(), lasting=True)
        invoice = invoice_payment(task, receipt, replace(buyer_of(task), name=task.name or receipt.payment.payer))
        turn.say(buttons(text % receipt.shown_amount, receipt_link, document_button(invoice)))
        return ""

    def link_changed(self, payment: Payment) -> None:
        turn, task = self.turn, self.turn.conversation.task
        if not is_ready_to_pay(turn):
            return
        # Before Pay Now there is no button for a new link, so one that is already closed is replaced at once.
        if task.is_paid or payment.is_payable or turn.conversation.state == State.PAN_UPLOADED:
            pay_or_start_checks(turn)
        if turn.conversation.state == State.AWAITING_PAYMENT and (payment.is_payable or not current_payment(task)):
            turn.next_step()

    def link_failed(self, error: str) -> None:
        if is_ready_to_pay(self.turn):
            fail_task(self.turn, "no payment link", error)

    def refund_changed(self, refund: Refund) -> None:
        follow_refund(self.turn, refund)
        if note := credit_refunds(refund.receipt):
            self.turn.say(buttons(_("This credit note takes the refund off your invoice."), document_button(note)))
