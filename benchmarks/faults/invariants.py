"""What must be true afterwards. Each function yields the ways in which it is not."""

from collections import Counter
from collections.abc import Iterator

import requests

from benchmarks.faults.hires import WITHDRAWN, Confirmed, Hire, Withdrawing
from benchmarks.faults.people import Candidate, Traveller
from bgv.models import Attachment, Evidence, Order, Receipt, SourceRequest, Task
from chat.models import Message


def problems_of(person: Traveller) -> Iterator[str]:
    stored = [message.as_json() for message in Message.objects.filter(conversation=person.id).order_by("seq")]
    if not person.ending:
        yield f"stuck in {person.state} at: {person.messages[-1]['text']}"
    if [message["seq"] for message in stored] != [*range(1, len(stored) + 1)]:
        yield "the stored messages have a gap"
    if any(message not in stored for message in person.messages):
        yield "an acknowledged message was lost or changed"
    if person.streamed != stored[: len(person.streamed)]:
        yield "the stream has a gap, a repeat or an inversion"
    if person.ending and person.streamed[-1].get("client_id") != "last":
        yield "the stream stopped short"
    if isinstance(person, Candidate) and person.ending:
        task = Task.objects.get(conversation=person.id)
        yield from payment_problems(person, task)
        yield from order_problems(person, task)
    if isinstance(person, Hire) and person.ending:
        yield from source_problems(person, task)


def payment_problems(person: Candidate, task: Task) -> Iterator[str]:
    references = {payment.pk.hex for payment in task.payments.all()}
    links = [link for link in person.site.razorpay.links.values() if link["reference_id"] in references]
    charges = [charge["payment_id"] for link in links for charge in link["payments"] or []]
    receipts = [receipt.capture_id for receipt in Receipt.objects.filter(payment__task=task)]
    if len(charges) != 1 or receipts != charges:
        yield f"the gateway took {charges}, and the receipts are for {receipts}"
    if any(refund["payment_id"] in charges for refund in person.site.razorpay.refunds.values()):
        yield "a payment that was due was refunded"
    if sum("received. Thank you" in message["text"] for message in person.messages) != 1:
        yield "the payment was not acknowledged exactly once"


def order_problems(person: Candidate, task: Task) -> Iterator[str]:
    """Judged by what the providers billed, not by our own tables."""
    agency = person.site.springverify
    billed = {*person.site.cashfree.billed, *(each["meta_data"]["case"] for each in agency.candidates.values())}
    orders = [order for order in task.all_orders.all() if order.pk.hex in billed]
    for provider, times in Counter(order.provider for order in orders).items():
        if times > 1:
            yield f"{provider} billed {times} orders"
    if any(order.status == Order.Status.FAILED for order in orders):
        yield "an order that was billed is recorded as not placed"
    if person.ending == "completed" and (len(orders), task.reports.count()) != (2, 1):
        yield f"completed with {len(orders)} billed orders and {task.reports.count()} reports"


def source_problems(person: Hire, task: Task) -> Iterator[str]:
    """Emails are counted at the mail server. A crash may repeat one, but never its link or its answer."""
    asked = SourceRequest.objects.filter(about__task=task)
    if asked.count() > 1:
        yield "the source was asked twice"
    if isinstance(person, Withdrawing) and person.ending == WITHDRAWN:
        if len(person.registrars_emails) != person.emails_before:
            yield "a source was written to after a withdrawal"
        if requests.get(person.site.webs[0].url + asked[0].get_absolute_url(), timeout=60).status_code != 410:
            yield "a source's link works after a withdrawal"
    if person.ending == "completed":
        if (answers := Evidence.objects.filter(about__task=task, method=Evidence.Method.SOURCE_ANSWER).count()) != 1:
            yield f"the source answered once, and {answers} answers are stored"
        if isinstance(person, Confirmed) and Attachment.objects.filter(about__task=task).letters().count() != 1:
            yield "the source's letter was not kept exactly once"
