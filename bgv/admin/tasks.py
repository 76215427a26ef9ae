from typing import Any

from django.contrib import admin
from django.db.models import F, Q, QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _
from unfold.admin import TabularInline

from bgv.admin.actions import OutcomeForm, QuestionForm, ResolutionForm, WorkedOn, staff_action
from bgv.checks import staff
from bgv.models import Check, Consent, Dispute, Order, Payment, Receipt, Refund, Task
from bgv.models.tasks import hash_pan
from bgv.money import format_amount
from bgv.reports.content import claimed
from bgv.states import State
from core.admin import ReadOnly


class Listed(ReadOnly, TabularInline):
    hide_title = True


class CheckInline(Listed):
    model = Check
    fields = ["kind", "provider", "outcome", "checked_by", "checked_at", "round"]
    hide_title, show_change_link = False, True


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


class NeedsStaff(admin.SimpleListFilter):
    title = _("needs staff")
    parameter_name = "needs"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("order", _("Order in doubt")), ("refund", _("Failed refund")), ("dispute", _("Open dispute"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Task]) -> QuerySet[Task]:
        match self.value():
            case "order":
                return queryset.filter(pk__in=Order.objects.in_doubt().values("task"))
            case "refund":
                failed = Receipt.objects.filter(refunds__status=Refund.Status.FAILED)
                return queryset.filter(payments__in=[each.payment_id for each in failed if each.balance > 0]).distinct()
            case "dispute":
                return queryset.filter(pk__in=Dispute.objects.filter(resolved_at=None).values("task"))
        return queryset


@admin.register(Task)
class TaskAdmin(WorkedOn):
    list_display = ["conversation", "name", "number", "stage", "simulated", "due_at", "created_at"]
    list_filter = [NeedsStaff, "conversation__state", "is_overdue", "simulated", "created_at"]
    list_select_related = ["conversation"]
    search_fields = ["name"]
    search_help_text = _("Reference, name, email, full PAN, or the gateway's link or payment id")
    ordering = ["-created_at"]
    fields = [
        ("conversation", "stage"),
        ("name", "number"),
        "email",
        ("phone", "requester"),
        ("package_name", "cost"),
        ("receipt", "simulated"),
        ("due_at", "is_overdue"),
        "error",
        "reports",
    ]
    readonly_fields = ["stage", "number", "cost", "reports"]
    inlines = [CheckInline, OrderInline, PaymentInline, ConsentInline, DisputeInline]
    actions_detail = [
        {
            "title": _("Actions"),
            "items": ["retry", "check_by_hand", "ask_for_new_upload", "resolve_dispute", "refund", "cancel"],
        }
    ]

    retry = staff_action(
        staff.retry,
        _("Retry"),
        note=_("If an order's outcome is unknown, first make sure with the provider that it was not placed."),
    )
    check_by_hand = staff_action(
        staff.check_by_hand, _("Check by hand"), note=_("No provider is called again. Staff record every result.")
    )
    ask_for_new_upload = staff_action(
        staff.ask_for_new_upload,
        _("Ask for a new upload"),
        note=_("The person starts again from their card. Checks already ordered will be ordered again."),
    )
    resolve_dispute = staff_action(staff.resolve_dispute, _("Answer the dispute"), ResolutionForm)
    refund = staff_action(staff.refund, _("Refund"), note=_("Money that was never due goes back first, by itself."))
    cancel = staff_action(staff.cancel, _("Cancel"), note=_("It is refunded only if no check has been ordered."))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Task], term: str
    ) -> tuple[QuerySet[Task], bool]:
        if not (term := term.strip()):
            return queryset, False
        paid = Payment.objects.filter(Q(link_id=term) | Q(receipts__capture_id=term)).values("task")
        person = Q(name__icontains=term) | Q(email=term.lower()) | Q(pan_hash=hash_pan(term))
        return queryset.filter(person | Q(conversation__reference=term.upper()) | Q(pk__in=paid)), False

    @admin.display(description=_("PAN"))
    def number(self, task: Task) -> str:
        return task.masked_pan

    @admin.display(description=_("state"), ordering="conversation__state")
    def stage(self, task: Task) -> str:
        return str(State(task.state).label)

    @admin.display(description=_("price"))
    def cost(self, task: Task) -> str:
        return format_amount(task.price)

    def reports(self, task: Task) -> str:
        return render_to_string("bgv/admin/reports.html", {"task": task})


class ToDo(admin.SimpleListFilter):
    title = _("work")
    parameter_name = "work"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("open", _("Waiting for an outcome"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Check]) -> QuerySet[Check]:
        under_way = Q(round=F("task__round"), task__conversation__state=State.VERIFICATION_IN_PROGRESS)
        return queryset.filter(under_way, outcome="") if self.value() else queryset


@admin.register(Check)
class CheckAdmin(WorkedOn):
    list_display = ["__str__", "task__name", "provider", "outcome", "task__simulated", "task__due_at"]
    list_filter = [ToDo, "kind", "provider", "outcome"]
    list_select_related = ["task__conversation"]
    search_fields = ["=task__conversation__reference", "task__name"]
    ordering = ["-pk"]
    fields = ["task", "provider", "evidence", "outcome", "finding", "checked_by", "checked_at"]
    readonly_fields = ["evidence"]
    actions_detail = ["record_outcome", "ask_for_more", "reveal_pan"]

    record_outcome = staff_action(staff.record_outcome, _("Record the outcome"), OutcomeForm)
    ask_for_more = staff_action(staff.ask_for_more, _("Ask for more"), QuestionForm)
    reveal_pan = staff_action(staff.reveal_pan, _("Show the full PAN"))

    @admin.display(description=_("claim and documents"))
    def evidence(self, check: Check) -> str:
        task = check.task
        if task.consent is None or check.round != task.round:
            return str(_("Not shown: consent was withdrawn, or the verification was started again."))
        context = {
            "task": task,
            "rows": claimed(task, check.kind),
            "documents": task.documents.screened().filter(kind=check.kind),
            "questions": check.questions.order_by("pk"),
        }
        return render_to_string("bgv/admin/evidence.html", context)
