"""The directory of sources, and the requests that staff approve or call off."""

from decimal import Decimal
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.timesince import timesince
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminEmailInputWidget, UnfoldAdminRadioSelectWidget

from bgv.admin.actions import CaseRecords, case_action
from bgv.admin.fields import RupeesField
from bgv.checks.flags import address_flag
from bgv.models import Check, Source, SourceRequest
from bgv.models.sources import SourceQuerySet
from bgv.money import format_amount
from bgv.sources import approval
from bgv.sources.directory import picked_entry, responsiveness_by_source, responsiveness_of
from bgv.sources.requests import is_in_doubt, is_ours_to_ask
from core.admin import Facts, StaffActions, StepForm, page_of
from core.audit import staff_actor


class EntryForm(forms.ModelForm):
    fee = RupeesField(
        label=_("Fee"), required=False, max_digits=8, help_text=_("In rupees, if it charges for an answer.")
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.initial["fee"] = Decimal(self.instance.fee) / 100 or None
        self.instance.simulated = bool(self.instance.simulated)  # only the sandbox makes examples

    def clean_fee(self) -> int:
        return self.cleaned_data["fee"] or 0

    def clean(self) -> None:
        identity = {name: self.cleaned_data.get(name) for name in ("kind", "name", "place")}
        if Source.objects.filter(**identity, simulated=self.instance.simulated).exclude(pk=self.instance.pk).exists():
            raise forms.ValidationError(_("It is listed already. If this is a namesake, give its place."))


@admin.display(description=_("fee"), ordering="fee")
def fee(source: Source) -> str:
    return format_amount(source.fee) if source.fee else "-"


@admin.display(description=_("response time"))
def response_time(source: Source) -> str:
    asked, answered, average_time = getattr(source, "responsiveness", None) or responsiveness_of(source)
    if not asked:
        return str(_("Not known yet"))
    told = str(_("answered %(answered)d of %(asked)d") % {"answered": answered, "asked": asked})
    now = timezone.now()
    return told.capitalize() if average_time is None else f"{timesince(now - average_time, now)} ({told})"


@admin.display(description=_("status"))
def status(source: Source) -> str:
    return str(_("Retired") if source.is_retired else _("Sandbox only") if source.simulated else _("Listed"))


@admin.register(Source)
class SourceAdmin(StaffActions):
    form = EntryForm
    fields = ["kind", "name", "place", "other_names", "email", "phone", "fee", "notes", "is_retired"]
    readonly_fields = [response_time, "confirmed_by", "confirmed_at"]
    list_display = ["name", "place", "kind", "email", fee, response_time, status]
    list_filter = ["kind", "is_retired"]
    list_per_page = 25
    search_fields = ["search_text"]
    ordering = ["name", "place"]

    def get_fields(self, request: HttpRequest, obj: Source | None = None) -> list[Any]:
        return [*self.fields, *(self.readonly_fields if obj else [])]

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        """The page's response times take one query."""
        changes = super().get_changelist_instance(request)
        figures = responsiveness_by_source(changes.result_list)
        for source in changes.result_list:
            source.responsiveness = figures[source.pk]
        return changes

    def get_search_results(self, request: HttpRequest, queryset: SourceQuerySet, search_term: str) -> tuple[Any, bool]:
        if "@" in search_term:
            return queryset.filter(email__icontains=search_term.strip()), False
        return queryset.matching(search_term[:200]), False

    def has_delete_permission(self, request: HttpRequest, obj: Source | None = None) -> bool:
        return False  # requests name it, so it is retired instead

    def save_model(self, request: HttpRequest, obj: Source, form: forms.ModelForm, change: bool) -> None:
        if "email" in form.changed_data:
            obj.confirmed_by, obj.confirmed_at = staff_actor(request), timezone.now()
        super().save_model(request, obj, form, change)


class AssuranceForm(StepForm):
    assurance = forms.ChoiceField(
        label=_("Have you confirmed that this address is the source's?"),
        help_text=_("The report marks a contact that only the candidate vouches for."),
        choices=approval.Assurance.choices,
        widget=UnfoldAdminRadioSelectWidget,
    )


class AddressForm(AssuranceForm):
    field_order = ["email"]
    email = forms.EmailField(label=_("Email"), max_length=254, widget=UnfoldAdminEmailInputWidget)


def page_of_check(request: SourceRequest) -> str:
    return page_of(request.about)


BEGINS = _("If the check has not begun, this begins it, and cancelling then brings no refund.")

write_to_source = case_action(
    approval.write_to_source,
    _("Write to the source"),
    form_class=AddressForm,
    note=_("They get a link, and reminders on days 2 and 5. It replaces any open request, and begins the check."),
)


def source_panel(check: Check) -> dict[str, Any] | None:
    """For admin/bgv/sources.html."""
    contact = check.type.contact(check)
    if contact is None:
        return None
    requests = list(check.source_requests.select_related("source").order_by("pk"))
    entry = next((each.source for each in reversed(requests) if each.source), None) or picked_entry(check)
    return {
        "contact": contact,
        "entry": entry and {"source": entry, "fee": fee(entry), "response_time": response_time(entry)},
        "allowed_from": check.type.may_contact_from(check),
        "requests": requests,
        "may_write": is_ours_to_ask(check),
    }


@admin.register(SourceRequest)
class SourceRequestAdmin(CaseRecords):
    list_display = ["__str__", "status", "vouched_by", "created_at", "sent_at"]
    list_filter = ["status"]
    ordering = ["-pk"]
    actions_detail = ["approve_request", "approve_listed", "call_off_request"]

    approve_request = case_action(
        approval.approve_request, _("Approve the email"), form_class=AssuranceForm, note=BEGINS, then=page_of_check
    )
    approve_listed = case_action(
        approval.approve_listed, _("Approve the email"), form_class=StepForm, note=BEGINS, then=page_of_check
    )
    call_off_request = case_action(
        approval.call_off_request,
        _("Call off the request"),
        form_class=StepForm,
        note=_("No more is sent, its link stops working, and the check comes back to staff."),
        then=page_of_check,
    )

    def facts(self, request: SourceRequest) -> Facts:
        facts: dict[Any, object] = {_("Status"): request.get_status_display()}
        check, consent = request.about, request.task.consent
        if consent is None or check.round != check.task.round:
            return facts
        contact = check.type.contact(check)
        facts |= {_("About"): check.task.name, _("They named"): contact and contact.name, _("To"): request.email}
        if request.source:
            facts |= {_("In the directory as"): request.source, _("Its fee"): fee(request.source)}
        elif request.referred_by:
            facts[_("Named by")] = request.referred_by.email
        if not request.source and (flag := address_flag(check, request.recipient, contact.name if contact else "")):
            facts[_("Take care")] = flag
        if is_in_doubt(consent):
            facts[_("Consent")] = _("The client held the candidate's link, and nobody has confirmed who consented.")
        return facts | {_("Contact"): request.get_vouched_by_display()}

    def get_queryset(self, request: HttpRequest) -> QuerySet[SourceRequest]:
        return super().get_queryset(request).select_related("about__task__conversation")

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        """A request is shown on its check's page."""
        asked = self.get_object(request, object_id) if self.has_view_permission(request) else None
        return redirect(page_of_check(asked)) if asked else super().change_view(request, object_id, *args, **kwargs)
