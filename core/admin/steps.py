"""A button on a record's page that asks for a reason, and then takes one step."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.admin.templatetags.admin_urls import admin_urlname
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import Model
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from unfold.admin import ModelAdmin
from unfold.decorators import action
from unfold.widgets import UnfoldAdminTextareaWidget, UnfoldAdminTextInputWidget

from core.audit import audit, staff_actor


def long_text(label: StrOrPromise, help_text: StrOrPromise) -> forms.CharField:
    widget = UnfoldAdminTextareaWidget(attrs={"rows": 3})
    return forms.CharField(label=label, help_text=help_text, max_length=2000, widget=widget)


class ReasonForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"),
        help_text=_("For the audit log, which outlives the case. Leave personal details out."),
        max_length=300,
        widget=UnfoldAdminTextInputWidget(attrs={"autocomplete": "off"}),
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["reason"] = self.fields.pop("reason")  # after a subclass's own fields


class StaffActions(ModelAdmin):
    """Shows each button only to those who may press it, and logs each edit."""

    def save_model(self, request: HttpRequest, obj: Any, form: forms.ModelForm, change: bool) -> None:
        obj.save()
        action = f"{obj._meta.model_name}.{'changed' if change else 'added'}"
        audit(staff_actor(request), action, obj, reason=", ".join(form.changed_data))

    def get_actions_detail(self, request: HttpRequest, object_id: str) -> list[Any]:
        actions = super().get_actions_detail(request, object_id)
        return [each for each in actions if request.user.has_perm(each.method.permission)]


def page_of(record: Model) -> str:
    return reverse(admin_urlname(record._meta, "change"), args=[record.pk])  # type: ignore[arg-type]


def staff_action(
    step: Callable[..., str | None],
    title: StrOrPromise,
    permission: str,
    form_class: type[ReasonForm] = ReasonForm,
    note: StrOrPromise = "",
    then: Callable[[Any], str] = page_of,
) -> Any:
    """Calls `step(record, actor=..., **form)`, which refuses with a ValidationError. Text that it returns is shown."""

    def view(model_admin: ModelAdmin, request: HttpRequest, object_id: str) -> HttpResponse:
        if not request.user.has_perm(permission):
            raise PermissionDenied
        record = model_admin.get_object(request, object_id)
        if record is None:
            raise Http404
        form, answer = form_class(request.POST or None), None
        if form.is_valid():
            try:
                answer = step(record, actor=staff_actor(request), **form.cleaned_data)
            except ValidationError as refusal:
                form.add_error(None, refusal)
        if form.is_valid() and answer is None:
            messages.success(request, _("Done, and logged: %(step)s (%(record)s).") % {"step": title, "record": record})
            return redirect(then(record))
        context = {"title": title, "note": note, "form": form, "answer": answer, "record": record}
        context["back"] = page_of(record)
        return render(request, "admin/step.html", model_admin.admin_site.each_context(request) | context)

    view.__name__ = step.__name__
    # The theme's own `permissions` would be looked up in the database at start, before the first migration.
    view.permission = permission  # type: ignore[attr-defined]
    return action(view, description=title, url_path=step.__name__)
