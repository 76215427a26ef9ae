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

from bgv.admin.actions import case_action
from bgv.checks import staff
from bgv.models import Check, Outcome, Partner, Provider
from bgv.reports.content import claimed
from core.admin import ReasonForm, Records, long_text, page_of


class OutcomeForm(ReasonForm):
    outcome = forms.ChoiceField(
        label=_("Outcome"), choices=[("", ""), *Outcome.choices], widget=UnfoldAdminSelectWidget
    )
    finding = long_text(_("What was found"), _("This goes on the report."))


class QuestionForm(ReasonForm):
    question = long_text(_("What you need"), _("The person reads this in their chat, and can attach a document."))


class AssignmentForm(ReasonForm):
    partner = forms.ModelChoiceField(
        Partner.objects.filter(is_active=True),
        label=_("Who makes this check"),
        required=False,
        empty_label=_("Our own staff"),
        widget=UnfoldAdminSelectWidget,
    )


def next_to_review(check: Check) -> str:
    """The same person's next check that staff must make, or else their task."""
    return page_of(check.task.checks.filter(outcome="", provider=Provider.STAFF).first() or check.task)


def evidence_for(check: Check) -> dict[str, Any] | None:
    task = check.task
    if task.consent is None or check.round != task.round:
        return None
    return {
        "claims": claimed(task, check.kind),
        "documents": task.documents.screened().filter(kind=check.kind).order_by("created_at"),
        "questions": check.questions.order_by("pk"),
    }


@admin.register(Check)
class CheckAdmin(Records):
    list_display = ["__str__", "task__name", "provider", "outcome", "task__simulated", "task__due_at"]
    list_filter = ["kind", "provider", "outcome"]
    ordering = ["-pk"]
    actions_detail = ["record_outcome", "ask_for_more", "assign_check", "reveal_pan"]

    record_outcome = case_action(
        staff.record_outcome, _("Record the outcome"), form_class=OutcomeForm, then=next_to_review
    )
    ask_for_more = case_action(staff.ask_for_more, _("Ask for more"), form_class=QuestionForm)
    assign_check = case_action(staff.assign_check, _("Assign"), form_class=AssignmentForm)
    reveal_pan = case_action(staff.reveal_pan, _("Show the full PAN"), "bgv.reveal_pan")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Check]:
        return super().get_queryset(request).select_related("task__conversation")

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.method == "POST" or not self.has_view_permission(request):
            raise PermissionDenied
        check = self.get_object(request, object_id)
        if check is None:
            raise Http404
        context = {
            "title": str(check),
            "check": check,
            "task": check.task,
            "evidence": evidence_for(check),
            "outcome_form": OutcomeForm(initial={"outcome": check.outcome, "finding": check.finding}),
        }
        return render(request, "admin/bgv/review.html", self.admin_site.each_context(request) | context)
