"""A member's emails, and the organisation's API keys and webhook."""

from datetime import timedelta
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods, require_POST

from bgv.partners import keys
from core.limits import RateLimit
from core.models import Endpoint
from employers import integrations, updates
from employers.models import Member
from employers.models.integrations import ClientKey, ClientWebhook
from employers.models.updates import Subscription
from employers.organisations import may_send_email
from employers.views.access import explained, for_members, page

DELIVERIES_SHOWN = 5
CHANGES = RateLimit("integrations", 60, per=timedelta(hours=1))


class FrequencyForm(forms.Form):
    frequency = forms.ChoiceField(
        label=gettext_lazy("Email me"), choices=Subscription.Frequency, widget=forms.RadioSelect
    )


class WebhookForm(forms.ModelForm):
    class Meta:
        model = Endpoint
        fields = ["url"]

    url = forms.URLField(
        label=gettext_lazy("Address"),
        max_length=500,
        assume_scheme="https",
        help_text=gettext_lazy("On the public internet. Nothing is sent to a private address."),
    )


@require_http_methods(["GET", "HEAD", "POST"])
@for_members
def emails(request: HttpRequest, member: Member) -> HttpResponse:
    form = FrequencyForm(request.POST or None, initial={"frequency": updates.frequency_of(member)})
    if form.is_valid():
        updates.choose_frequency(member, form.cleaned_data["frequency"])
        messages.success(request, _("Your choice is saved."))
        return redirect(request.path)
    return page(request, member, "email_settings", form=form, sends_email=may_send_email(member.organisation))


def api_page(request: HttpRequest, member: Member, **context: Any) -> HttpResponse:
    webhook = ClientWebhook.objects.filter(organisation=member.organisation_id).first()
    deliveries = webhook.endpoint.deliveries.defer("body").order_by("-created_at")[:DELIVERIES_SHOWN] if webhook else []
    context = {
        "keys": integrations.keys_of(member.organisation).order_by("pk"),
        "webhook": webhook,
        "deliveries": deliveries,
        "form": WebhookForm(),
        "seen": integrations.fingerprint(member.organisation),
        "site": settings.PUBLIC_URL,
        **context,
    }
    return page(request, member, "api_settings", **context)


@require_http_methods(["GET", "HEAD", "POST"])
@for_members
def api(request: HttpRequest, member: Member) -> HttpResponse:
    """A key or secret is only ever in the answer to the request that made it. A reload of that makes no other."""
    if request.method != "POST":
        return api_page(request, member)
    CHANGES.spend(member.organisation_id)
    form, seen = WebhookForm(request.POST), request.POST.get("seen", "")
    with explained(request):
        if "url" not in request.POST:
            return api_page(request, member, new_key=integrations.make_key(member, seen=seen))
        if form.is_valid():
            secret = integrations.set_webhook(member, form.cleaned_data["url"], seen=seen)
            return api_page(request, member, new_secret=secret)
        return api_page(request, member, form=form)
    return redirect(request.path)


@require_POST
@for_members
def revoke_key(request: HttpRequest, member: Member, key_id: int) -> HttpResponse:
    key = get_object_or_404(ClientKey, pk=key_id, member__organisation=member.organisation_id)
    keys.revoke_key(key, actor=member.actor, reason="")
    messages.success(request, _("The key %s no longer works.") % key)
    return redirect("employers:api", member.organisation_id)


@require_POST
@for_members
def remove_webhook(request: HttpRequest, member: Member) -> HttpResponse:
    webhook = ClientWebhook.objects.filter(organisation=member.organisation_id).first()
    if webhook and str(webhook.endpoint_id) == request.POST.get("endpoint"):
        integrations.remove_webhook(webhook, actor=member.actor)
        messages.success(request, _("The webhook is removed."))
    else:
        messages.error(request, _("That webhook has already been removed or replaced."))
    return redirect("employers:api", member.organisation_id)
