"""The verifier's page for a check, and what they can do from it."""

from datetime import date
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminSelectWidget

from bgv.admin import sources
from bgv.admin.actions import CaseForm, CaseRecords, RoutineForm, case_action, is_open_to_work, is_under_way, person
from bgv.admin.evidence import EvidenceActions
from bgv.admin.review import at_a_glance, waits_for
from bgv.checks.release import reviewers
from bgv.checks.reviews import may_review
from bgv.checks.routing import partners_for
from bgv.models import Check, Document, Order, Outcome, Partner
from bgv.models.checks import Step
from bgv.registry import IDENTITY_KIND, STAFF, providers
from bgv.states import State
from bgv.steps import staff
from core.admin import Facts, StepForm, long_text, page_of, token_for
from core.audit import staff_actor, username_of

MOST_ITEMS = 10


class OutcomeForm(CaseForm):
    outcome = forms.ChoiceField(
        label=_("Outcome"), choices=[("", ""), *Outcome.choices], widget=UnfoldAdminSelectWidget
    )
    finding = long_text(_("What was found"), _("It goes on the report, which the candidate reads too. Name no source."))

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["reason"].required, self.fields["reason"].label = False, _("Reason, if this changes a decision")

    def prepare_for(self, check: Check) -> None:
        choices = [(outcome, check.verdict_for(outcome)) for outcome in Outcome.values]
        self.fields["outcome"].widget.choices = [("", ""), *choices]
        if not check.is_decided:
            del self.fields["reason"]


class QuestionForm(RoutineForm):
    question = long_text(
        _("What you need"), _("One item a line. The person gets the list, and can send several files.")
    )

    def prepare_for(self, check: Check) -> None:
        if may_be_seen(check):  # to ask again, staff delete the items that were met
            self.initial["question"] = "\n".join(each.text for each in check.questions.to_accept())

    def clean_question(self) -> str:
        question = self.cleaned_data["question"]
        if sum(bool(line.strip()) for line in question.splitlines()) > MOST_ITEMS:
            raise forms.ValidationError(_("Please ask for at most %d items.") % MOST_ITEMS)
        return question


class HoldForm(RoutineForm):
    note = long_text(_("What it waits for"), _("Only staff read this. The person is told that the check is on hold."))


class SendingBackForm(RoutineForm):
    note = long_text(_("What needs another look"), _("Only staff read this."))


class VerifierForm(StepForm):
    def prepare_for(self, check: Check) -> None:
        self.initial["verifier"] = check.verifier
        self.fields["verifier"] = forms.ModelChoiceField(
            reviewers(), label=_("Verifier"), required=False, empty_label=_("Nobody"), widget=UnfoldAdminSelectWidget
        )


class AssignmentForm(CaseForm):
    partner = forms.ModelChoiceField(
        Partner.objects.filter(is_active=True),
        label=_("Who makes this check"),
        required=False,
        empty_label=_("Our own staff"),
        widget=UnfoldAdminSelectWidget,
    )


def next_to_review(check: Check) -> str:
    """The same person's next check that staff can work on, or else their task."""
    checks = check.task.checks
    unstarted = checks.filter(step=Step.CLAIMED, provider=STAFF)
    return page_of((unstarted | checks.filter(step=Step.READY)).first() or check.task)


def may_be_seen(check: Check) -> bool:
    return check.task.consent is not None and check.round == check.task.round


def can_change_hands(check: Check) -> bool:
    """Staff can take it back from someone, or there is a partner to give it to."""
    if check.provider == STAFF:
        return bool(partners_for(check.task, check.kind))
    return not providers[check.provider].bills


def outcome_form(check: Check, glance: dict[str, Any]) -> OutcomeForm:
    """It starts from the decision, or else from the proposal. With a flag, the verifier must choose the outcome."""
    if decision := check.decision:
        initial = {"outcome": decision.outcome, "finding": decision.finding}
    else:
        initial = {"outcome": "" if glance["flags"] else glance["proposal"], "finding": glance["draft"]}
    form = OutcomeForm(initial=initial)
    form.prepare_for(check)
    return form


def documents_of(check: Check) -> list[Document]:
    """With no PAN check to show it under, the identity document is shown with every check."""
    card = None if IDENTITY_KIND in check.task.check_kinds else check.task.card
    return [*check.documents, *filter(None, [card])]


def work_on(check: Check, actor: str) -> dict[str, Any]:
    glance, decision = at_a_glance(check), check.decision
    return {
        "glance": glance,
        "questions": check.questions.order_by("pk"),
        "decision": decision,
        "verdict": decision and check.verdict_for(decision.outcome),
        "documents": documents_of(check),
        "decided_by": decision and username_of(decision.decided_by),
        "reviewed_by": decision and username_of(decision.reviewed_by),
        "may_review": check.step == Step.SECOND_REVIEW and may_review(check, actor),
        "outcome_form": outcome_form(check, glance),
    }


@admin.register(Check)
class CheckAdmin(EvidenceActions, CaseRecords):
    list_display = ["__str__", person, "client", "standing", "verifier", "due"]
    list_filter = ["step", "kind", "provider", "outcome", "task__simulated"]
    ordering = ["-pk"]
    actions_detail = [
        *("begin_check", "record_outcome", "approve_finding", "send_back"),
        *("ask_for_more", "accept_answer", "withdraw_request", "hold_check", "end_hold"),
        *("name_verifier", "assign_check", "reveal_pan", "write_to_source", "log_call", "attach_reply"),
    ]

    begin_check = case_action(
        staff.begin_check,
        _("Begin this check"),
        form_class=StepForm,
        note=_("Once any check has begun, cancelling no longer refunds the person."),
    )
    record_outcome = case_action(
        staff.record_outcome, _("Record the outcome"), form_class=OutcomeForm, then=next_to_review
    )
    approve_finding = case_action(staff.approve_finding, _("Release this finding"), form_class=StepForm)
    send_back = case_action(
        staff.send_back,
        _("Send back"),
        form_class=SendingBackForm,
        note=_("The finding is dropped. If it was a correction, the report stays as it is."),
    )
    ask_for_more = case_action(
        staff.ask_for_more,
        _("Ask for more"),
        form_class=QuestionForm,
        note=_("The turnaround clock stops until you accept the answer."),
    )
    accept_answer = case_action(staff.accept_answer, _("Accept the answer"), form_class=StepForm)
    withdraw_request = case_action(staff.withdraw_request, _("Withdraw the request"), form_class=StepForm)
    hold_check = case_action(
        staff.hold_check,
        _("Put on hold"),
        form_class=HoldForm,
        note=_("The turnaround clock stops, and no reminder or email to a source is sent, until someone resumes it."),
    )
    end_hold = case_action(staff.end_hold, _("Resume"), form_class=StepForm)
    name_verifier = case_action(staff.name_verifier, _("Assign"), form_class=VerifierForm)
    assign_check = case_action(staff.assign_check, _("Change who makes it"), form_class=AssignmentForm)
    reveal_pan = case_action(staff.reveal_pan, _("Show the full PAN"), "bgv.reveal_pan")
    write_to_source = sources.write_to_source

    def facts(self, check: Check) -> Facts:
        if not may_be_seen(check):
            return {_("Status"): _("Consent was withdrawn, or the verification was started again")}
        decision = check.decision
        facts: dict[Any, object] = {
            _("Made by"): check.partner or check.get_provider_display(),
            _("Verifier"): check.verifier,
            _("Step"): check.get_step_display(),
            _("Outcome"): decision and check.verdict_for(decision.outcome),
        }
        if decision:
            facts |= {_("Finding"): decision.finding, _("Checked by"): decision.checked_by, _("Checked"): decision.time}
        if pieces := check.evidence.count():
            facts[_("Pieces of evidence")] = pieces
        if asked := check.questions.count():
            answered = check.questions.exclude(answered_at=None).order_by("answered_at")
            facts[_("Questions answered")] = _("%(answered)d of %(asked)d") % {
                "answered": len(answered),
                "asked": asked,
            }
            if latest := answered.last():
                facts[_("Last answered")] = latest.answered_at
        return facts

    @admin.display(description=_("client"))
    def client(self, check: Check) -> str:
        return check.task.requester

    @admin.display(description=_("status"))
    def standing(self, check: Check) -> str:
        if check.step == Step.FINAL:
            return check.verdict
        is_called_off = check.task.state == State.CANCELLED or check.round != check.task.round
        return str(_("Called off")) if is_called_off else check.get_step_display()

    @admin.display(description=_("due"))
    def due(self, check: Check) -> date | None:
        return timezone.localdate(check.task.due_at) if check.task.due_at else None

    def get_queryset(self, request: HttpRequest) -> QuerySet[Check]:
        return super().get_queryset(request).select_related("task__conversation", "verifier")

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
            "is_under_way": is_under_way(check),
            "can_change_hands": can_change_hands(check),
        }
        if may_be_seen(check):
            context |= {"may_be_seen": True, "waits_for": waits_for(check)}
            context["sources"] = sources.source_panel(check) if is_under_way(check) else None
            if check.is_decided or is_open_to_work(check):
                context |= work_on(check, staff_actor(request))
        return render(request, "admin/bgv/review.html", self.admin_site.each_context(request) | context)
