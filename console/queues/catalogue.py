"""The work that waits for staff. Each queue is a query on the records themselves, so it cannot go stale."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from bgv.admin.actions import WORK
from bgv.states import State
from console.people import name_of
from console.queues import queries
from console.queues.items import (
    Item,
    case,
    describe_check,
    describe_invitation,
    describe_receipt,
    describe_refund,
    describe_unstarted,
)
from core.models import User
from employers.models import Organisation

MOST_COUNTED = 100
NOTHING_MORE = _("It leaves this queue, and nothing more is done about it.")


@dataclass(frozen=True)
class Queue:
    slug: str
    title: StrOrPromise
    advice: StrOrPromise
    icon: str
    records: Callable[[], QuerySet[Any]]  # the most urgent first
    describe: Callable[[Any], Item]
    permission: str = WORK
    has_deadlines: bool = False
    can_dismiss: bool = False  # for work that may be settled outside Vouchdesk
    dismissal_note: StrOrPromise = NOTHING_MORE

    @property
    def url(self) -> str:
        return reverse("console:queue", args=[self.slug])

    def count(self) -> int:
        return self.records().order_by()[:MOST_COUNTED].count()


def shown_count(count: int) -> str:
    return f"{MOST_COUNTED - 1}+" if count >= MOST_COUNTED else str(count)


QUEUES = [
    Queue(
        "people",
        _("Needs a person"),
        _("They asked for someone, or wrote while staff had the conversation."),
        "support_agent",
        queries.waiting_people,
        lambda conversation: Item(
            name_of(conversation), conversation.reference, conversation.waiting_since, conversation
        ),
        permission="chat.take_over_conversation",
    ),
    Queue(
        "checks",
        _("Checks to do"),
        _("The soonest due come first. A check leaves this list while it waits for someone else."),
        "fact_check",
        queries.checks_to_do,
        describe_check,
        has_deadlines=True,
    ),
    Queue(
        "approvals",
        _("Emails to approve"),
        _("Nothing is sent to these sources until you have looked at the address."),
        "outgoing_mail",
        queries.emails_to_approve,
        describe_check,
        has_deadlines=True,
    ),
    Queue(
        "reviews",
        _("Second reviews"),
        _(
            "Adverse findings by staff, and providers' results on flagged claims. "
            "None is reported until a reviewer other than its maker releases it."
        ),
        "how_to_reg",
        queries.second_reviews,
        describe_check,
        has_deadlines=True,
    ),
    Queue(
        "mismatches",
        _("Mismatches"),
        _("A provider found a discrepancy, or later evidence differs. Record the outcome again, or correct it."),
        "difference",
        queries.mismatches,
        describe_check,
        has_deadlines=True,
    ),
    Queue(
        "names",
        _("Name mismatches"),
        _("The card is not in the name that the employer invited."),
        "badge",
        queries.employers_name_mismatches,
        describe_invitation,
        permission="employers.review_name",
    ),
    Queue(
        "partner-names",
        _("Partners' names"),
        _("The card is not in the name that the partner gave. Ask for a new upload, cancel, or dismiss it."),
        "badge",
        queries.partners_name_mismatches,
        lambda task: case(task, _("Requested as %s") % task.invited_name, task.created_at),
        can_dismiss=True,
    ),
    Queue(
        "organisations",
        _("Organisations to approve"),
        _("They can invite nobody until you have made sure that they are who they say."),
        "domain_verification",
        lambda: Organisation.objects.awaiting_approval().order_by("created_at"),
        lambda organisation: Item(organisation.name, "", organisation.created_at, organisation, organisation.simulated),
        permission="employers.approve_organisation",
    ),
    Queue(
        "disputes",
        _("Disputes"),
        _("The person contests their report. Correct any result that is wrong, then answer the dispute."),
        "gavel",
        queries.open_disputes,
        lambda dispute: case(dispute.task, Truncator(dispute.complaint).chars(120), dispute.raised_at, dispute),
    ),
    Queue(
        "overdue",
        _("Overdue"),
        _("The report is later than we promised."),
        "schedule",
        queries.overdue_tasks,
        lambda task: case(task, State(task.state).label, task.due_at),
        has_deadlines=True,
    ),
    Queue(
        "unstarted",
        _("Paid, not started"),
        _("Ordering the checks failed, or has not happened ten minutes after payment."),
        "hourglass_top",
        queries.unstarted_tasks,
        describe_unstarted,
    ),
    Queue(
        "held",
        _("Held up"),
        _("Something failed after the checks were ordered. Retry once the cause is put right."),
        "pause_circle",
        queries.held_up_tasks,
        lambda task: case(task, task.error, task.due_at),
        has_deadlines=True,
    ),
    Queue(
        "orders",
        _("Unknown orders"),
        _("Ask the provider whether it was placed. If it was not, retry. If it was, check by hand."),
        "help",
        queries.unknown_orders,
        lambda order: case(order.task, f"{order.get_provider_display()} {order.error}", order.created_at),
        can_dismiss=True,
    ),
    Queue(
        "recalls",
        _("Orders to call off"),
        _("Tell the provider to stop, and to erase the candidate if consent was withdrawn. Then dismiss it."),
        "phone_disabled",
        queries.recalled_orders,
        lambda order: case(
            order.task,
            _("%(provider)s's candidate %(id)s")
            % {"provider": order.get_provider_display(), "id": order.provider_reference},
            order.created_at,
        ),
        can_dismiss=True,
    ),
    Queue(
        "refunds",
        _("Failed refunds"),
        _(
            "This money is still owed. Send it again, or repay it another way and record that. "
            "Razorpay cannot refund a payment over six months old, or a sum under ₹1."
        ),
        "currency_exchange",
        queries.failed_refunds,
        describe_refund,
    ),
    Queue(
        "credit-refunds",
        _("Failed credit refunds"),
        _(
            "The employer has this back as credit. If it has not been spent, refund it anew from the organisation's "
            "page, or repay it another way and record that. Dismiss it if they keep the credit."
        ),
        "currency_exchange",
        queries.failed_credit_refunds,
        describe_refund,
        permission="employers.refund_credit",
        can_dismiss=True,
        dismissal_note=_("The employer keeps this sum as credit. Nothing is booked as repaid."),
    ),
    Queue(
        "delayed-refunds",
        _("Delayed refunds"),
        _("Add funds to the Razorpay account. Each is sent again every hour, so do not repay it another way."),
        "hourglass_top",
        queries.delayed_refunds,
        describe_refund,
    ),
    Queue(
        "recovered",
        _("Payments found after a restore"),
        _(
            "These were paid on links that the backup did not have. One whose verification still exists counts "
            "towards it. For any other, find the payer in Razorpay's dashboard, and refund it unless they got what "
            "they paid for. Then dismiss it."
        ),
        "restore",
        queries.recovered_receipts,
        describe_receipt,
        can_dismiss=True,
        dismissal_note=_("It leaves this queue. This refunds nothing."),
    ),
    Queue(
        "jobs",
        _("Failed jobs"),
        _("Each has run out of attempts. Retry it once the cause is put right, or dismiss it."),
        "error",
        queries.failed_jobs,
        lambda job: Item(str(job), job.error, job.created_at, job),
        permission="core.change_job",
        can_dismiss=True,
    ),
    Queue(
        "deliveries",
        _("Failed deliveries"),
        _("These webhooks never reached their endpoint."),
        "webhook",
        queries.failed_deliveries,
        lambda delivery: Item(delivery.type, delivery.endpoint.url, delivery.created_at, delivery),
        permission="core.change_delivery",
        can_dismiss=True,
    ),
]

# Not work, so it is neither counted nor emailed about.
WITH_OTHERS = Queue(
    "waiting",
    _("Waiting for others"),
    _("These are with a source, a provider or the candidate, or on hold until someone resumes them."),
    "hourglass_empty",
    queries.checks_with_others,
    describe_check,
    has_deadlines=True,
)

BY_SLUG = {queue.slug: queue for queue in [*QUEUES, WITH_OTHERS]}


def queues_for(user: User | AnonymousUser) -> list[Queue]:
    return [queue for queue in QUEUES if user.has_perm(queue.permission)]
