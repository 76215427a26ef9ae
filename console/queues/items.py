"""How a record is shown as a row of a queue."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from django.db.models import Model
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from bgv.admin.review import waits_for
from bgv.models import Check, Receipt, Refund, Task
from bgv.states import REPORTED
from core.admin import page_of
from employers.models import Invitation
from employers.models.invitations import NAME_NOTES


@dataclass(frozen=True)
class Item:
    title: str
    detail: StrOrPromise
    time: datetime | None
    opens: Model
    simulated: bool = False
    marks: Sequence[str] = ()

    @property
    def url(self) -> str:
        return page_of(self.opens)

    @property
    def is_past(self) -> bool:
        return self.time is not None and self.time < timezone.now()


def case(task: Task, detail: StrOrPromise, time: datetime | None, opens: Model | None = None) -> Item:
    title = " · ".join(filter(None, [task.name or task.invited_name, str(task)]))
    return Item(title, detail, time, opens or task, task.simulated)


def describe_check(check: Check) -> Item:
    task, decision = check.task, check.decision
    detail = [f"{check.label}: {check.verdict_for(decision.outcome)}" if decision else check.label, waits_for(check)]
    detail += [str(NAME_NOTES[task.name_review])] if task.name_review else []
    detail += [str(_("The candidate has no email: call them if they are needed"))] if task.has_no_email else []
    marks = [mark for mark in (task.requester, str(check.verifier or "")) if mark]
    due_at = None if task.state in REPORTED or check.paused_at else task.due_at  # the clock is not running
    return replace(case(task, " · ".join(detail), due_at, check), marks=marks)


def describe_unstarted(task: Task) -> Item:
    return case(task, _("Its partner has yet to start it") if task.awaits_start else task.error, task.created_at)


def describe_invitation(invitation: Invitation) -> Item:
    organisation = invitation.organisation
    return Item(str(invitation), organisation.name, invitation.moved_at, invitation, organisation.simulated)


def describe_refund(refund: Refund) -> Item:
    payment = refund.receipt.payment
    title = " · ".join(filter(None, [str(refund), payment.payer]))
    return Item(title, refund.error, refund.created_at, payment.task or refund, payment.simulated)


def describe_receipt(receipt: Receipt) -> Item:
    payment, title = receipt.payment, f"{receipt.shown_amount} · {receipt}"
    return Item(title, payment.description, receipt.created_at, payment.task or receipt, receipt.simulated)
