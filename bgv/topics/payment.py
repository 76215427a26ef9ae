"""Answers about the price, paying, refunds and receipts."""

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from bgv.agent.summaries import refund_terms
from bgv.checks.refunds import describe_refund
from bgv.models import Receipt, Refund, Task
from bgv.money import format_price
from bgv.payments.invoices import documents_of
from bgv.states import REPORTED, State
from bgv.steps.opening import task_on_offer
from bgv.steps.payment import document_button
from bgv.topics.base import is_at, is_own, pay_now, task_topic
from chat.replies import Reply, buttons, link, person_button, postback
from core.operator import get_operator


def receipts_of(task: Task) -> list[Receipt]:
    return list(Receipt.objects.filter(payment__task=task).order_by("created_at")) if is_own(task) else []


@task_topic("price", gettext_lazy("What does it cost?"))
def price(task: Task) -> Reply | str:
    if task.is_prepaid:
        return _("There is nothing to pay here: your verification is paid for through %s.") % task.requester
    if task.receipt:
        text = _("You have paid %s, and there is nothing more to pay.") % format_price(task.receipt.amount)
    elif is_at(task, State.CANCELLED):
        text = _("This verification is cancelled, so there is nothing to pay.")
        if offered := task_on_offer():
            text += " " + _("A new one costs %s.") % format_price(offered.price)
    elif is_at(task, State.VERIFICATION_IN_PROGRESS, *REPORTED):  # staff have refunded it
        text = _("There is nothing more to pay.")
    else:
        text = _("A background verification costs %s, paid once.") % format_price(task.price)
    if task.simulated:
        text += " " + _("Here the payment is simulated: no money is taken.")
    elif not (task.requester or task.receipt):
        text += " " + _("If an employer has invited you, use the link in their invitation instead.")
    return buttons(text, *pay_now(task))


@task_topic("ways_to_pay", gettext_lazy("How can I pay?"))
def ways_to_pay(task: Task) -> Reply | str:
    if task.is_paid or is_at(task, State.CANCELLED, State.VERIFICATION_IN_PROGRESS, *REPORTED):
        return price(task)
    text = _(
        "You pay for a verification online, after giving your details. The payment page lists the ways to pay, "
        "usually UPI, cards and net banking. I can't take cash."
    )
    if task.simulated:
        text = _("Here a verification's payment is simulated, so no money is taken by card, UPI or any other way.")
    return buttons(text, *pay_now(task))


@task_topic("refund", gettext_lazy("Can I get a refund?"))
def refund(task: Task) -> Reply:
    policy = link(_("Our refund policy"), reverse("core:policy", args=["refunds"]), lasting=True)
    if not is_own(task):
        terms = _("Cancelling a verification refunds it in full, until a check has begun or we have paid a provider.")
        return buttons(terms, policy)
    latest = Refund.objects.filter(receipt__payment__task=task).order_by("created_at").last()
    told = [describe_refund(latest)] if latest else []
    has_ended, choices = is_at(task, State.CANCELLED, *REPORTED), [policy, person_button()]
    if task.receipt and has_ended:
        told.append(_("Work on your checks had begun, so there is no automatic refund. You can ask our staff."))
    elif task.receipt:
        told.append(refund_terms(task))
        choices = [postback(_("Cancel"), "cancel"), policy] if task.is_refundable else choices
    elif latest:
        choices = [person_button()]
    elif task.is_prepaid:
        told.append(_("We took no money from you, so have none to refund. If you paid %s, ask them.") % task.requester)
    else:
        told.append(_("No payment of yours has reached us."))
        if not has_ended:
            told += [refund_terms(task), _("A refund goes back to where the money came from.")]
        if task.payments.exists():
            choices = [policy, postback(_("I have paid"), "check_payment")]
    return buttons(" ".join(told), *choices)


@task_topic("charged_twice", gettext_lazy("I was charged twice"))
def charged_twice(task: Task) -> Reply:
    amounts = [receipt.shown_amount for receipt in receipts_of(task)]
    have = _("What has reached us from this chat: %s.") % (", ".join(amounts) or _("no payment"))
    text = _(
        "A second payment for the same verification is refunded without your asking. "
        "If your statement shows more than we have, tell our staff its date and amount."
    )
    return buttons(f"{have} {text}", person_button())


@task_topic("invoice", gettext_lazy("Can I get a receipt?"))
def invoice(task: Task) -> Reply | str:
    receipts = [
        link(_("Receipt %s") % each.number, each.get_absolute_url(), lasting=True) for each in receipts_of(task)
    ]
    documents = [document_button(each) for each in documents_of(task)] if receipts else []
    if documents:
        text = _("Here are your invoice and your receipt.")
    elif receipts:
        text = _("Here is your receipt. No invoice was issued for this payment: ask our staff if you need one.")
    elif task.is_prepaid:
        return _("This is paid for through %s, so please ask them about a receipt.") % task.requester
    elif is_at(task, State.CANCELLED):
        return _("No payment of yours has reached us, so there is no receipt.")
    else:
        text = _("A receipt and an invoice come in the chat as soon as a verification is paid.")
    if not get_operator().gstin:
        text += " " + _("We are not registered for GST, so we charge none.")
    else:
        text += " " + _(
            "A tax invoice is in the payer's own name. One with a company's GSTIN needs that company to invite you."
        )
    return buttons(text, *documents, *receipts, person_button())
