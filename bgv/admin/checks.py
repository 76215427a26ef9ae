"""The reviewer's page: the documents beside the claims, and the outcome."""

from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminSelectWidget

from bgv.admin.actions import CaseForm, CaseRecords, case_action
from bgv.models import Check, Order, Outcome, Partner
from bgv.registry import IDENTITY_KIND, STAFF
from bgv.states import REPORTED, State
from bgv.steps import staff
from core.admin import Facts, StepForm, long_text, page_of, token_for


class OutcomeForm(CaseForm):
    outcome = forms.ChoiceField(
        label=_("Outcome"), choices=[("", ""), *Outcome.choices], widget=UnfoldAdminSelectWidget
    )
    finding = long_text(_("What was found"), _("This goes on the report."))


class QuestionForm(CaseForm):
    question = long_text(_("What you need"), _("The person reads this in their chat, and can attach a document."))


class AssignmentForm(CaseForm):
    partner = forms.ModelChoiceField(
        Partner.objects.filter(is_active=True),
        label=_("Who makes this check"),
        required=False,
        empty_label=_("Our own staff"),
        widget=UnfoldAdminSelectWidget,
    )


def next_to_review(check: Check) -> str:
    """The same person's next check that staff must make, or else their task."""
    return page_of(check.task.checks.filter(outcome="", provider=STAFF).first() or check.task)


def may_be_seen(check: Check) -> bool:
    return check.task.consent is not None and check.round == check.task.round


def is_under_way(check: Check) -> bool:
    """Only decides whether Begin is offered. The step decides for itself, under the lock."""
    state = check.task.resume_state if check.task.state == State.ERROR else check.task.state
    return state in {State.VERIFICATION_IN_PROGRESS, *REPORTED}


def evidence_for(check: Check) -> dict[str, Any] | None:
    """Hidden until the check is begun, since until then the person may cancel for a refund."""
    if not (may_be_seen(check) and (check.begun_at or check.outcome)):
        return None
    return {
        "claims": check.type.report_rows(check.task),
        "documents": check.documents,
        "questions": check.questions.order_by("pk"),
    }


@admin.register(Check)
class CheckAdmin(CaseRecords):
    list_display = ["__str__", "task__name", "provider", "outcome", "task__simulated", "task__due_at"]
    list_filter = ["kind", "provider", "outcome"]
    ordering = ["-pk"]
    actions_detail = ["begin_check", "record_outcome", "ask_for_more", "assign_check", "reveal_pan"]

    begin_check = case_action(
        staff.begin_check,
        _("Begin this check"),
        form_class=StepForm,
        note=_("Once any check has begun, cancelling no longer refunds the person."),
    )
    record_outcome = case_action(
        staff.record_outcome, _("Record the outcome"), form_class=OutcomeForm, then=next_to_review
    )
    ask_for_more = case_action(staff.ask_for_more, _("Ask for more"), form_class=QuestionForm)
    assign_check = case_action(staff.assign_check, _("Assign"), form_class=AssignmentForm)
    reveal_pan = case_action(staff.reveal_pan, _("Show the full PAN"), "bgv.reveal_pan")

    def facts(self, check: Check) -> Facts:
        if not may_be_seen(check):
            return {_("Status"): _("Consent was withdrawn, or the verification was started again")}
        facts: dict[Any, object] = {
            _("Assigned to"): check.partner or check.get_provider_display(),
            _("Outcome"): check.get_outcome_display(),
        }
        if check.outcome:
            facts |= {_("Finding"): check.finding, _("Checked by"): check.checked_by, _("Checked"): check.checked_at}
        if asked := check.questions.count():
            answered = check.questions.exclude(answered_at=None).count()
            facts[_("Questions answered")] = _("%(answered)d of %(asked)d") % {"answered": answered, "asked": asked}
        return facts

    def get_queryset(self, request: HttpRequest) -> QuerySet[Check]:
        return super().get_queryset(request).select_related("task__conversation")

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.method == "POST" or not self.has_view_permission(request):
            raise PermissionDenied
        check = self.get_object(request, object_id)
        if check is None:
            raise Http404
        context = {
            # Before the evidence is read, so that a change in between makes the form stale.
            "shown": token_for(self.facts(check)),
            "title": str(check),
            "check": check,
            "task": check.task,
            "is_identity": check.kind == IDENTITY_KIND,
            "failed_orders": check.task.all_orders.filter(round=check.round, status=Order.Status.FAILED, error__gt=""),
            "may_be_seen": may_be_seen(check),
            "is_under_way": is_under_way(check),
            "evidence": evidence_for(check),
            "outcome_form": OutcomeForm(initial={"outcome": check.outcome, "finding": check.finding}),
        }
        return render(request, "admin/bgv/review.html", self.admin_site.each_context(request) | context)
