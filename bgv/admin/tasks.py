from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from unfold.admin import TabularInline

from bgv.admin.actions import CaseRecords, case_action
from bgv.admin.disputes import status
from bgv.models import Consent, Dispute, Order, Payment, Receipt, Refund, Task
from bgv.money import format_amount
from bgv.registry import billing_providers
from bgv.reports.content import show_day
from bgv.states import MACHINE, State
from bgv.steps import staff
from core.admin import Facts, ReadOnly


class Listed(ReadOnly, TabularInline):
    hide_title = True


class OrderInline(Listed):
    model = Order
    fields = ["provider", "status", "provider_reference", "provider_status", "error", "created_at"]


class PaymentInline(Listed):
    model = Payment
    fields = ["gateway", "status", "created_at", "expires_at"]
    hide_title, show_change_link = False, True


class ConsentInline(Listed):
    model = Consent
    fields = ["notice_version", "recipient", "given_at", "withdrawn_at"]


class DisputeInline(Listed):
    model = Dispute
    readonly_fields = [status]
    fields = ["raised_at", "complaint", status, "resolution"]


def money_of(task: Task) -> Facts:
    receipts = Receipt.objects.filter(payment__task=task).order_by("created_at")
    paid = [f"{receipt.shown_amount} ({receipt})" for receipt in receipts]
    refunds = Refund.objects.filter(receipt__in=receipts).select_related("receipt").order_by("created_at")
    returned = [f"{refund.shown_amount}: {refund.get_status_display()} ({refund.cause})" for refund in refunds]
    if task.is_prepaid:
        paid.append(str(_("By the requester")))
        if task.state == State.CANCELLED and task.is_refundable:
            returned.append(prepaid_refund(task))
    money: Facts = {_("Paid"): "\n".join(paid) or _("No")}
    return {**money, _("Refunds"): "\n".join(returned)} if returned else money


def prepaid_refund(task: Task) -> str:
    told = (
        _("%s, for the partner to return, since it took the payment")
        if task.partner_id
        else _("%s, to the employer's credit")
    )
    return told % format_amount(task.price)


def refunds(receipts: Iterable[Receipt]) -> Facts:
    amount = sum(receipt.balance for receipt in receipts)
    return {_("This refunds"): format_amount(amount) if amount else _("Nothing")}


def cancelling_refunds(task: Task) -> Facts:
    if not task.is_refundable:
        return {_("This refunds"): _("Nothing, since a check has begun or a provider may have been paid")}
    if task.is_prepaid:
        return {_("This refunds"): prepaid_refund(task)}
    return refunds(Receipt.objects.filter(payment__task=task))


def restarting_costs(task: Task) -> Facts:
    if task.is_paid:
        return {_("The person pays"): _("Nothing more")}
    has_paid = Receipt.objects.filter(payment__task=task).exists()
    told = _("%s again, since their payment was refunded") if has_paid else _("%s, which they have not paid yet")
    return {_("The person pays"): told % format_amount(task.price)}


def summary_of(task: Task) -> list[tuple[StrOrPromise, list[tuple[StrOrPromise, object]]]]:
    person: list[tuple[StrOrPromise, object]] = [
        (_("Name"), task.name),
        (_("Invited as"), task.invited_name),
        (_("PAN"), task.masked_pan),
        (_("Email"), task.email or task.invited_email),
        (_("Phone"), task.phone),
        (_("Requested by"), task.requester),
    ]
    terms: list[tuple[StrOrPromise, object]] = [
        (_("State"), State(task.state).label),
        (_("Package"), f"{task.package_name}, {format_amount(task.price)}"),
        *money_of(task).items(),
        (_("Due"), task.due_at and show_day(task.due_at)),
        (_("Task id"), task.pk),
    ]
    return [(_("The person"), person), (_("Simulated verification") if task.simulated else _("Verification"), terms)]


@admin.register(Task)
class TaskAdmin(CaseRecords):
    """It has no search box, which would put a PAN in the address. The inbox's search finds tasks."""

    list_display = ["reference", "name", "number", "stage", "simulated", "due_at", "created_at"]
    list_filter = ["simulated", "created_at"]
    list_select_related = ["conversation"]
    ordering = ["-created_at"]
    change_form_before_template = "admin/bgv/task_summary.html"
    actions_detail = ["retry", "check_by_hand", "ask_for_new_upload", "repeat_refund", "refund", "cancel"]

    retry = case_action(
        staff.retry,
        _("Retry"),
        note=_("If an order's outcome is unknown, first make sure with the provider that it was not placed."),
        applies=lambda task: task.state == State.ERROR,
    )
    check_by_hand = case_action(
        staff.check_by_hand,
        _("Check by hand"),
        note=_("No provider is called again. Staff record every result."),
        applies=lambda task: (task.state, task.resume_state) == (State.ERROR, State.PAYMENT_COMPLETED),
    )
    ask_for_new_upload = case_action(
        staff.ask_for_new_upload,
        _("Ask for a new upload"),
        note=_("The person starts again from their card. Checks already ordered will be ordered again."),
        effects=restarting_costs,
        applies=lambda task: MACHINE.allows(task.state, State.INIT),
    )
    repeat_refund = case_action(
        staff.repeat_refund,
        _("Send the failed refund again"),
        note=_("Not if it has been repaid another way."),
        effects=lambda task: refunds(staff.receipts_owed(task)),
        applies=staff.receipts_owed,
    )
    refund = case_action(
        staff.refund,
        _("Refund"),
        note=_("The money goes back to where it came from. Checks already ordered go on: to stop them, cancel."),
        effects=lambda task: refunds([task.receipt] if task.receipt else []),
        applies=lambda task: task.receipt,
    )
    cancel = case_action(
        staff.cancel,
        _("Cancel"),
        note=_("This ends the verification for good, and the person is told."),
        effects=cancelling_refunds,
        applies=lambda task: MACHINE.allows(task.state, State.CANCELLED),
    )

    def facts(self, task: Task) -> Facts:
        facts: dict[Any, object] = {_("State"): self.stage(task), **money_of(task)}
        if task.round > 1:
            facts[_("Times started")] = task.round
        # Retry marks the orders in doubt as not placed, so a newer order must make its form stale.
        if orders := task.all_orders.filter(round=task.round).order_by("created_at"):
            facts[_("Orders")] = "\n".join(
                f"{each.get_provider_display()}: {each.get_status_display()}" for each in orders
            )
        return facts

    def get_fieldsets(self, request: HttpRequest, obj: Task | None = None) -> list[Any]:
        return []  # the summary stands in for them

    def get_inlines(self, request: HttpRequest, obj: Task | None) -> list[Any]:
        lists: list[Any] = [DisputeInline, PaymentInline, ConsentInline]
        if Order.objects.filter(task=obj, provider__in=billing_providers()).exists():  # others' hold nothing to read
            lists.insert(1, OrderInline)
        return [each for each in lists if each.model.objects.filter(task=obj).exists()]

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], **options: Any) -> HttpResponse:
        task = options["obj"]
        owed = Refund.objects.still_owed().filter(receipt__payment__task=task)
        return super().render_change_form(request, context | {"summary": summary_of(task), "owed": owed}, **options)

    @admin.display(description=_("reference"))
    def reference(self, task: Task) -> str:
        return str(task)

    @admin.display(description=_("PAN"))
    def number(self, task: Task) -> str:
        return task.masked_pan

    @admin.display(description=_("state"))
    def stage(self, task: Task) -> str:
        return str(State(task.state).label)
