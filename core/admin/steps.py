"""A button on a record's page that shows where the record stands, asks for a reason, and then takes one step."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.admin.templatetags.admin_urls import admin_urlname
from django.contrib.admin.utils import label_for_field, lookup_field, unquote
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import Model
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from unfold.admin import ModelAdmin
from unfold.decorators import action
from unfold.widgets import UnfoldAdminTextareaWidget, UnfoldAdminTextInputWidget

from core.admin.stale_forms import Facts, ShownValuesForm, as_rows, refuse_if_stale, token_for
from core.audit import audit, staff_actor


def long_text(label: StrOrPromise, help_text: StrOrPromise) -> forms.CharField:
    widget = UnfoldAdminTextareaWidget(attrs={"rows": 3})
    return forms.CharField(label=label, help_text=help_text, max_length=2000, widget=widget)


class StepForm(forms.Form):
    def prepare_for(self, record: Any) -> None:
        """Sets the choices and initial values that depend on the record."""

    def warning(self) -> str:
        """What to tell staff about their entries once the step is taken."""
        return ""


class ReasonForm(StepForm):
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
    """Shows each button only to those who may press it, refuses stale and repeated forms, and logs each edit."""

    change_form_after_template = "admin/shown.html"

    def facts(self, record: Any) -> Facts:
        """What a step's page shows, and what must still hold when it is sent. By default, its row in the list."""
        facts: dict[Any, object] = {}
        for name in self.list_display:
            field, _attribute, value = lookup_field(name, record, self)
            label = label_for_field(name, self.model, self)
            facts[label] = dict(field.flatchoices)[value] if field and field.choices and value else value
        return facts

    def lock(self, record: Any) -> None:
        """Takes the lock under which the record changes."""
        self.model._default_manager.select_for_update().get(pk=record.pk)

    def get_form(self, *args: Any, **options: Any) -> Any:
        form = super().get_form(*args, **options)
        return type(form.__name__, (ShownValuesForm, form), {})

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if request.method != "POST":
            return super().changeform_view(request, object_id, form_url, extra_context)
        with transaction.atomic():
            if object_id and (record := self.get_object(request, unquote(object_id))):
                self.lock(record)
            return super().changeform_view(request, object_id, form_url, extra_context)

    def save_model(self, request: HttpRequest, obj: Any, form: forms.ModelForm, change: bool) -> None:
        obj.save()
        action = f"{obj._meta.model_name}.{'changed' if change else 'added'}"
        audit(staff_actor(request), action, obj, reason=", ".join(form.changed_data))

    def get_actions_detail(self, request: HttpRequest, object_id: str) -> list[Any]:
        actions, record = super().get_actions_detail(request, object_id), self.get_object(request, unquote(object_id))
        return [each for each in actions if record and each.method.is_offered(request.user, record)]


def page_of(record: Model) -> str:
    return reverse(admin_urlname(record._meta, "change"), args=[record.pk])  # type: ignore[arg-type]


def submit(form: StepForm, locked_facts: Callable[[], Facts], step: Callable[[], str | None]) -> str | None:
    """Runs the step if the form is valid and not stale. Any refusal becomes an error on the form."""
    try:
        with transaction.atomic():
            refuse_if_stale(form, locked_facts())
            return step() if form.is_valid() else None
    except ValidationError as refusal:
        form.add_error(None, refusal)
        return None


def step_context(form: StepForm, facts: Facts) -> dict[str, Any]:
    """For admin/step.html."""
    return {"form": form, "facts": as_rows(facts), "shown": token_for(facts)}


def staff_action(
    step: Callable[..., str | None],
    title: StrOrPromise,
    permission: str,
    form_class: type[StepForm] = ReasonForm,
    note: StrOrPromise = "",
    effects: Callable[[Any], Facts] = lambda record: {},
    then: Callable[[Any], str] = page_of,
    applies: Callable[[Any], object] = lambda record: True,
) -> Any:
    """Calls `step(record, actor=..., **form)`, which refuses with a ValidationError. Text that it returns is shown.

    `effects` are facts of this step's own, such as the sum that it would refund. `applies` only decides whether the
    button is shown: the step decides for itself, under the lock.
    """

    def view(model_admin: StaffActions, request: HttpRequest, object_id: str) -> HttpResponse:
        def load() -> Model:
            record = model_admin.get_object(request, object_id)
            if record is None:
                raise Http404
            return record

        def facts_of(record: Model) -> Facts:
            return {**model_admin.facts(record), **effects(record)}

        def locked_facts() -> Facts:
            model_admin.lock(load())
            return facts_of(load())

        if not request.user.has_perm(permission):
            raise PermissionDenied
        form, answer = form_class(request.POST if request.method == "POST" else None), None
        form.prepare_for(load())
        if form.is_bound:
            answer = submit(form, locked_facts, lambda: step(load(), actor=staff_actor(request), **form.cleaned_data))
        record = load()
        if form.is_valid() and answer is None:
            messages.success(request, _("Done, and logged: %(step)s (%(record)s).") % {"step": title, "record": record})
            messages.warning(request, form.warning())
            return redirect(then(record))
        context = {"title": title, "note": note, "answer": answer, "record": record, "back": page_of(record)}
        context |= step_context(form, facts_of(record))
        return render(request, "admin/step.html", model_admin.admin_site.each_context(request) | context)

    view.__name__ = step.__name__
    # The theme's own `permissions` would be looked up in the database at start, before the first migration.
    view.is_offered = lambda user, record: user.has_perm(permission) and applies(record)  # type: ignore[attr-defined]
    return action(view, description=title, url_path=step.__name__)
