"""A button on a record's page that opens a form, and then takes one staff step."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from unfold.admin import ModelAdmin
from unfold.decorators import action
from unfold.widgets import UnfoldAdminSelectWidget, UnfoldAdminTextareaWidget, UnfoldAdminTextInputWidget

from bgv.models import Check, Outcome
from bgv.steps.failure import NotNow
from chat.turns import open_turn
from core.admin import ReadOnly
from core.audit import staff_actor


def long_text(label: StrOrPromise, help_text: StrOrPromise) -> forms.CharField:
    widget = UnfoldAdminTextareaWidget(attrs={"rows": 4})
    return forms.CharField(label=label, help_text=help_text, max_length=2000, widget=widget)


class ReasonForm(forms.Form):
    field_order = ["outcome", "finding", "question", "resolution"]

    reason = forms.CharField(
        label=_("Reason"),
        help_text=_("For the audit log, which outlives the case. Leave personal details out."),
        max_length=300,
        widget=UnfoldAdminTextInputWidget,
    )


class OutcomeForm(ReasonForm):
    outcome = forms.ChoiceField(
        label=_("Outcome"), choices=[("", ""), *Outcome.choices], widget=UnfoldAdminSelectWidget
    )
    finding = long_text(_("What was found"), _("This goes on the report."))


class QuestionForm(ReasonForm):
    question = long_text(_("What you need"), _("The person reads this in their chat."))


class ResolutionForm(ReasonForm):
    resolution = long_text(_("Your answer"), _("This goes on the report. To change a result, record it again."))


class WorkedOn(ReadOnly, ModelAdmin):
    def has_work_permission(self, request: HttpRequest, object_id: str | None = None) -> bool:
        return request.user.has_perm("bgv.work_on_task")


def staff_action(
    step: Callable[..., str | None],
    title: StrOrPromise,
    form_class: type[ReasonForm] = ReasonForm,
    note: StrOrPromise = "",
) -> Any:
    """For a task, calls `step(turn, **form)`. For a check, `step(turn, check, **form)`. What it returns is shown."""

    def view(model_admin: ModelAdmin, request: HttpRequest, object_id: str) -> HttpResponse:
        record = model_admin.get_object(request, object_id)
        if record is None:
            raise Http404
        task, about = (record.task, [record]) if isinstance(record, Check) else (record, [])
        form, answer = form_class(request.POST or None), None
        if form.is_valid():
            try:
                with open_turn(task.conversation_id, staff_actor(request)) as turn:
                    answer = step(turn, *about, **form.cleaned_data)
            except NotNow as refusal:
                form.add_error(None, str(refusal))
        if form.is_valid() and answer is None:
            messages.success(request, _("Done."))
            return redirect(f"admin:bgv_{record._meta.model_name}_change", record.pk)
        context = {"title": title, "note": note, "form": form, "answer": answer, "record": record, "opts": record._meta}
        return render(request, "bgv/admin/step.html", model_admin.admin_site.each_context(request) | context)

    view.__name__ = step.__name__
    return action(view, description=title, url_path=step.__name__, permissions=["work"])
