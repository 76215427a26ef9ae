from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from unfold.admin import TabularInline

from bgv.admin.actions import case_action
from bgv.checks import staff
from bgv.models import Consent, Dispute, Order, Payment, Task
from bgv.money import format_amount
from bgv.reports.content import show_day
from bgv.states import MACHINE, State
from core.admin import ReadOnly, ReasonForm, Records, long_text


class Listed(ReadOnly, TabularInline):
    hide_title = True


class OrderInline(Listed):
    model = Order
    fields = ["provider", "status", "provider_reference", "provider_status", "error", "created_at"]


class PaymentInline(Listed):
    model = Payment
    fields = ["gateway", "status", "is_wanted", "created_at", "expires_at"]
    hide_title, show_change_link = False, True


class ConsentInline(Listed):
    model = Consent
    fields = ["notice_version", "recipient", "given_at", "withdrawn_at"]


class DisputeInline(Listed):
    model = Dispute
    fields = ["raised_at", "complaint", "resolution", "resolved_at"]


class ResolutionForm(ReasonForm):
    resolution = long_text(_("Your answer"), _("This goes on the report. To change a result, record it again."))


def steps_that_apply(task: Task) -> set[str]:
    """Only decides which buttons are shown. Each step decides for itself, under the lock."""
    is_held_up = task.state == State.ERROR
    applies = {
        "retry": is_held_up,
        "check_by_hand": is_held_up and task.resume_state == State.PAYMENT_COMPLETED,
        "ask_for_new_upload": MACHINE.allows(task.state, State.INIT),
        "resolve_dispute": task.disputes.filter(resolved_at=None).exists(),
        "repeat_refund": bool(staff.receipts_owed(task)),
        "refund": task.receipt_id is not None,
        "cancel": MACHINE.allows(task.state, State.CANCELLED),
    }
    return {step for step, does in applies.items() if does}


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
        (_("Paid"), _("By the requester") if task.is_prepaid else task.receipt or _("No")),
        (_("Due"), task.due_at and show_day(task.due_at)),
        (_("Task id"), task.pk),
    ]
    return [(_("The person"), person), (_("Simulated verification") if task.simulated else _("Verification"), terms)]


@admin.register(Task)
class TaskAdmin(Records):
    """It has no search box, which would put a PAN in the address. The inbox's search finds tasks."""

    list_display = ["reference", "name", "number", "stage", "simulated", "due_at", "created_at"]
    list_filter = ["simulated", "created_at"]
    list_select_related = ["conversation"]
    ordering = ["-created_at"]
    change_form_before_template = "admin/bgv/task_summary.html"
    actions_detail = [
        "retry",
        "check_by_hand",
        "ask_for_new_upload",
        "resolve_dispute",
        "repeat_refund",
        "refund",
        "cancel",
    ]

    retry = case_action(
        staff.retry,
        _("Retry"),
        note=_("If an order's outcome is unknown, first make sure with the provider that it was not placed."),
    )
    check_by_hand = case_action(
        staff.check_by_hand, _("Check by hand"), note=_("No provider is called again. Staff record every result.")
    )
    ask_for_new_upload = case_action(
        staff.ask_for_new_upload,
        _("Ask for a new upload"),
        note=_("The person starts again from their card. Checks already ordered will be ordered again."),
    )
    resolve_dispute = case_action(staff.resolve_dispute, _("Answer the dispute"), form_class=ResolutionForm)
    repeat_refund = case_action(
        staff.repeat_refund, _("Send the failed refund again"), note=_("Not if it has been repaid another way.")
    )
    refund = case_action(staff.refund, _("Refund"), note=_("This returns the price. Checks already ordered go on."))
    cancel = case_action(staff.cancel, _("Cancel"), note=_("It is refunded only if no check has been ordered."))

    def get_fieldsets(self, request: HttpRequest, obj: Task | None = None) -> list[Any]:
        return []  # the summary stands in for them

    def get_inlines(self, request: HttpRequest, obj: Task | None) -> list[Any]:
        lists: list[Any] = [DisputeInline, OrderInline, PaymentInline, ConsentInline]
        return [each for each in lists if each.model.objects.filter(task=obj).exists()]

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], **options: Any) -> HttpResponse:
        return super().render_change_form(request, context | {"summary": summary_of(options["obj"])}, **options)

    def get_actions_detail(self, request: HttpRequest, object_id: str) -> list[Any]:
        task = self.get_object(request, object_id)
        shown = steps_that_apply(task) if task else set()
        return [action for action in super().get_actions_detail(request, object_id) if action.path in shown]

    @admin.display(description=_("reference"))
    def reference(self, task: Task) -> str:
        return str(task)

    @admin.display(description=_("PAN"))
    def number(self, task: Task) -> str:
        return task.masked_pan

    @admin.display(description=_("state"))
    def stage(self, task: Task) -> str:
        return str(State(task.state).label)
