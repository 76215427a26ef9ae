"""Partners and their keys. A key or secret is shown once, on the page that made it, and is never put in a cookie."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from unfold.widgets import UnfoldAdminCheckboxSelectMultipleWidget, UnfoldAdminSelectWidget

from bgv.models import ApiKey, Partner, Scope
from bgv.partners.keys import issue_key, revoke_key
from bgv.payments.gateways import is_simulating
from bgv.registry import kind_choices
from core import webhooks
from core.admin import StaffActions, page_of, rotation_facts, staff_action
from core.audit import audit, staff_actor


class SecretsAdmin(StaffActions):
    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def show_once(self, request: HttpRequest, record: Any, title: StrOrPromise, secret: str) -> HttpResponse:
        context = {"title": title, "secret": secret, "record": record, "back": page_of(record)}
        return render(request, "bgv/partners/secret.html", self.admin_site.each_context(request) | context)


class PartnerForm(forms.ModelForm):
    check_kinds = forms.MultipleChoiceField(
        label=_("May make these checks"),
        help_text=_("Consent notices then name it. Leave all of them off for a partner that only orders."),
        choices=kind_choices,
        required=False,
        widget=UnfoldAdminCheckboxSelectMultipleWidget,
    )


class NewPartnerForm(PartnerForm):
    mode = forms.ChoiceField(
        label=_("Works on"),
        help_text=_("This cannot be changed. To go live, make another partner."),
        choices=[("simulated", _("Simulated tasks")), ("real", _("Real tasks"))],
        initial=lambda: "simulated" if is_simulating() else "real",
        widget=UnfoldAdminSelectWidget,
    )

    def save(self, commit: bool = True) -> Partner:
        self.instance.simulated = self.cleaned_data["mode"] == "simulated"
        return super().save(commit)


def rotate_secret(partner: Partner, *, actor: str, reason: str) -> str:
    webhooks.rotate_secret(partner, actor=actor, reason=reason)
    return partner.secret


@admin.register(Partner)
class PartnerAdmin(SecretsAdmin):
    list_display = ["name", "is_active", "simulated", "collects_payment", "endpoint"]
    actions_detail = ["rotate_secret"]

    rotate_secret = staff_action(
        rotate_secret,
        _("Rotate the signing secret"),
        "bgv.change_partner",
        note=_("The new secret is shown once. The old one works for 24 hours more; rotate twice to end it now."),
        effects=rotation_facts,
    )

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **options: Any) -> Any:
        return super().get_form(request, obj, change, form=PartnerForm if obj else NewPartnerForm, **options)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["simulated", "webhook_address"] if obj else []

    def response_add(self, request: HttpRequest, obj: Any, post_url_continue: str | None = None) -> HttpResponse:
        return self.show_once(request, obj, _("The partner signs its webhooks with this secret"), obj.secret)

    @admin.display(description=_("sends its webhooks to"))
    def webhook_address(self, partner: Partner) -> str:
        return settings.PUBLIC_URL + reverse("bgv:partner-webhook", args=[partner.pk])


class ApiKeyForm(forms.ModelForm):
    scopes = forms.MultipleChoiceField(
        label=_("It may"),
        choices=[(scope.value, format_lazy("{} ({})", scope.label, scope.value)) for scope in Scope],
        widget=UnfoldAdminCheckboxSelectMultipleWidget,
    )


@admin.register(ApiKey)
class ApiKeyAdmin(SecretsAdmin):
    form = ApiKeyForm
    list_display = ["__str__", "partner", "scopes", "created_at", "revoked_at"]
    list_filter = ["partner"]
    list_select_related = ["partner"]
    actions_detail = ["revoke_key"]

    revoke_key = staff_action(revoke_key, _("Revoke"), "bgv.change_apikey", note=_("It stops working at once."))

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["partner", "created_at", "revoked_at"] if obj else []

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        if change:
            obj.save()
            audit(staff_actor(request), "key.changed", obj, reason=", ".join(form.changed_data))
        else:
            obj.token = issue_key(obj, actor=staff_actor(request))  # for the answer to this request alone

    def response_add(self, request: HttpRequest, obj: Any, post_url_continue: str | None = None) -> HttpResponse:
        return self.show_once(request, obj, _("The partner's new key"), obj.token)
