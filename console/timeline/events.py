"""Everything that happened in one conversation, from every table, in order."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from itertools import groupby
from typing import Any

from django.db.models import Model, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from bgv.models import Check, Order, Payment, Receipt, Refund
from bgv.money import format_amount
from chat.models import Conversation, Message, Transition
from console.models import Note
from console.people import state_label
from core.models import AuditEntry, Delivery, Email, IncomingWebhook, Job
from onboarding.models import ModelCall

PAGE_SIZE = 300
SHOWN_AS_MESSAGES = ["conversation.replied", "conversation.noted"]
WORDINGS = {  # for the actions in the audit log whose names do not say what happened
    "check.held": gettext_lazy("Check put on hold"),
    "check.returned": gettext_lazy("Check returned to staff"),
    "check.released": gettext_lazy("Finding released by a second reviewer"),
    "check.sent_back": gettext_lazy("Finding sent back by a second reviewer"),
    "check.reply_asked": gettext_lazy("Candidate asked to reply to a finding"),
    "check.replied": gettext_lazy("Candidate replied to a finding"),
    "check.reply_waived": gettext_lazy("Candidate chose not to reply"),
    "check.reply_lapsed": gettext_lazy("Candidate's time to reply ended"),
    "check.request_withdrawn": gettext_lazy("Request for more withdrawn"),
    "check.answer_accepted": gettext_lazy("Candidate's answer accepted"),
    "check.verifier_named": gettext_lazy("Check given to a verifier"),
    "contact.allowed": gettext_lazy("Candidate allowed contact with a source"),
    "contact.stopped": gettext_lazy("Candidate stopped contact with a source"),
    "source.approved": gettext_lazy("Request to a source approved"),
    "source.called_off": gettext_lazy("Request to a source called off"),
    "source.referred": gettext_lazy("Source named a colleague"),
    "report.shared": gettext_lazy("Share link made"),
}


@dataclass(frozen=True)
class Event:
    icon: str
    text: str
    detail: str = ""
    is_bad: bool = False
    opens: Model | None = None


@dataclass
class Entry:
    """A message and a note are drawn as themselves. Any other record is described by an event."""

    record: Any
    event: Event | None
    times: int = 0  # for a job that stands for its repeats

    @property
    def kind(self) -> str:
        return self.record._meta.model_name


def joined(*parts: object) -> str:
    return " · ".join(str(part) for part in parts if part)


def moved(transition: Transition) -> Event:
    label = state_label(transition.conversation, transition.target)
    detail = joined(transition.target, transition.cause, transition.actor)
    return Event("arrow_forward", label, detail, transition.target == "ERROR")


def ran(job: Job) -> Event:
    attempts = _("attempt %d") % job.attempts if job.attempts > 1 else ""
    detail = joined(job.get_status_display(), attempts, job.error)
    return Event("settings", _("Job %s") % job.name, detail, bool(job.error) and job.status != Job.Status.DONE, job)


def called(call: ModelCall) -> Event:
    tokens = _("%(read)d tokens in, %(written)d out") % {"read": call.input_tokens, "written": call.output_tokens}
    detail = joined(call.model, call.outcome, tokens, f"{call.milliseconds} ms", f"${call.cost:.4f}")
    return Event("neurology", f"Gemini: {call.get_purpose_display()}", detail, opens=call)


def billed(payment: Payment) -> Event:
    detail = joined(payment.get_status_display(), payment.link_id, payment.simulated and _("simulated"))
    text = _("Payment link for %s") % format_amount(payment.amount)
    return Event("link", text, detail, payment.status == Payment.Status.FAILED, payment)


def paid(receipt: Receipt) -> Event:
    detail = joined(receipt.number, receipt.capture_id, receipt.method)
    return Event("payments", _("%s received") % receipt.shown_amount, detail, opens=receipt)


def refunded(refund: Refund) -> Event:
    detail = joined(refund.get_status_display(), refund.cause, refund.reference, refund.error)
    text = _("Refund of %s") % refund.shown_amount
    return Event("currency_exchange", text, detail, refund.status == Refund.Status.FAILED, refund.receipt)


def ordered(order: Order) -> Event:
    detail = joined(order.get_status_display(), order.provider_status, order.error)
    is_bad = order.status in (Order.Status.FAILED, Order.Status.UNKNOWN)
    return Event("fact_check", _("Checks ordered: %s") % order.get_provider_display(), detail, is_bad)


def received(webhook: IncomingWebhook) -> Event:
    detail = joined(webhook.type, webhook.outcome or _("Not worked on yet"))
    return Event("call_received", _("Webhook from %s") % webhook.source, detail, opens=webhook)


def delivered(delivery: Delivery) -> Event:
    detail = joined(delivery.get_status_display(), delivery.attempts and delivery.attempts[-1]["result"])
    is_bad = delivery.status == Delivery.Status.FAILED
    return Event("call_made", _("Webhook %s") % delivery.type, detail, is_bad, delivery)


def emailed(email: Email) -> Event:
    """Never its subject or body, which may hold a code or a sign-in link."""
    about = email.template.rpartition("/")[2].removesuffix(".txt").replace("_", " ")
    is_bad = email.status in (Email.Status.REFUSED, Email.Status.NEVER_SENT)
    return Event("mail", _("Email: %s") % about, joined(email.recipient, email.status.label), is_bad)


def logged(entry: AuditEntry, checks: Mapping[str, Check]) -> Event:
    """`checks` are by their name in the audit log."""
    action = entry.action.replace(".", " ").replace("_", " ").capitalize().replace("Pan ", "PAN ")
    check = checks.get(entry.target)
    detail = joined(check and check.label, entry.actor, entry.outcome, entry.reason)
    return Event("history_edu", str(WORDINGS.get(entry.action, action)), detail, opens=check)


def sources(conversation: Conversation) -> list[tuple[QuerySet[Any], Callable[[Any], Event] | None]]:
    own = {"conversation_id": conversation.pk}
    checks = Check.objects.filter(task__conversation=conversation).select_related("task")
    by_target = {f"bgv.check:{check.pk}": check for check in checks}
    return [
        (Message.objects.filter(**own), None),
        (Note.objects.filter(**own), None),
        (conversation.transitions.all(), moved),
        (Job.objects.filter(**own), ran),
        (ModelCall.objects.filter(**own), called),
        (Payment.objects.filter(task__conversation=conversation), billed),
        (Receipt.objects.filter(payment__task__conversation=conversation), paid),
        (Refund.objects.filter(receipt__payment__task__conversation=conversation).select_related("receipt"), refunded),
        (Order.objects.filter(task__conversation=conversation), ordered),
        (IncomingWebhook.objects.filter(**own).defer("body"), received),
        (Delivery.objects.filter(**own).defer("body"), delivered),
        (Email.objects.filter(**own).defer("subject", "body"), emailed),
        (AuditEntry.objects.filter(**own).exclude(action__in=SHOWN_AS_MESSAGES), partial(logged, checks=by_target)),
    ]


def latest_entries(conversation: Conversation, before: datetime | None) -> tuple[list[Entry], bool]:
    """A page of the timeline, and whether there is more before it."""
    entries = []
    for records, describe in sources(conversation):
        earlier = records.filter(created_at__lt=before) if before else records
        latest = list(earlier.order_by("-created_at", "-pk")[: PAGE_SIZE + 1])
        entries += [Entry(record, describe(record) if describe else None) for record in reversed(latest)]
    entries.sort(key=lambda entry: entry.record.created_at)
    return without_repeated_jobs(entries[-PAGE_SIZE:]), len(entries) > PAGE_SIZE


def without_repeated_jobs(entries: list[Entry]) -> list[Entry]:
    """An open payment link is polled every few minutes. In a run of finished jobs, each kind is shown once."""
    shown: list[Entry] = []
    for is_routine, run in groupby(entries, lambda each: each.kind == "job" and each.record.status == Job.Status.DONE):
        if not is_routine:
            shown += run
            continue
        firsts: dict[str, Entry] = {}
        for entry in run:
            firsts.setdefault(entry.record.name, entry).times += 1
        shown += firsts.values()
    return shown
