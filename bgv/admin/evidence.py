"""The actions with which staff add to a check's evidence, and the list of fake universities."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from unfold.decorators import action

from bgv.admin.actions import WORK, CaseRecords, is_open_to_work
from bgv.admin.evidence_forms import CallForm, EvidenceForm, ReplyForm
from bgv.evidence.attachments import store_attachment
from bgv.models import Check, FakeUniversity
from core.admin import Facts, StaffActions, page_of
from core.admin.steps import step_context, submit
from core.audit import audit, staff_actor


def evidence_action(form_class: type[EvidenceForm], name: str) -> Any:
    """Like `case_action`, for a form that depends on its check and stores its file before the lock is taken."""

    def view(model_admin: CaseRecords, request: HttpRequest, object_id: str) -> HttpResponse:
        def load() -> Check:
            check = model_admin.get_object(request, object_id)
            if check is None:
                raise Http404
            return check

        def locked_facts() -> Facts:
            model_admin.lock(check)
            return model_admin.facts(load())

        if not request.user.has_perm(WORK):
            raise PermissionDenied
        check = load()
        if not (is_open_to_work(check) and check.task.consent and check.round == check.task.round):
            return redirect(page_of(check))  # the form shows the claim, and that page says why it may not be seen
        form = form_class(check, request.POST or None, request.FILES or None)
        if form.is_valid():
            files = [store_attachment(check, content)] if (content := form.cleaned_data.get("file")) else []
            submit(form, locked_facts, lambda: form.record(staff_actor(request), files))
        if form.is_valid():
            messages.success(request, _("Added to the evidence."))
            return redirect(page_of(check))
        context = {"title": form.title, "check": check, "back": page_of(check)}
        context |= step_context(form, model_admin.facts(load()))
        return render(request, "admin/bgv/add_evidence.html", model_admin.admin_site.each_context(request) | context)

    view.__name__ = name
    view.is_offered = lambda user, check: user.has_perm(WORK)  # type: ignore[attr-defined]
    return action(view, description=form_class.title, url_path=name)


class EvidenceActions:
    """For the admin of checks, whose `actions_detail` must name these."""

    log_call = evidence_action(CallForm, "log_call")
    attach_reply = evidence_action(ReplyForm, "attach_reply")


@admin.register(FakeUniversity)
class FakeUniversityAdmin(StaffActions):
    list_display = ["name", "place", "listed_on"]
    search_fields = ["name", "place"]
    actions = None

    def delete_model(self, request: HttpRequest, obj: FakeUniversity) -> None:
        audit(staff_actor(request), "fakeuniversity.deleted", obj, reason=str(obj)[:300])
        super().delete_model(request, obj)
