"""A client's legal name, GSTIN, state, billing address and website: the forms that take them, and correcting them."""

import hashlib
from typing import Any

from django import forms
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from chat.masking import mask_identifiers
from core.audit import audit
from core.gstin import STATE_CHOICES, STATES, GSTINField, state_of
from employers import vetting
from employers.errors import NotAllowed
from employers.models import Organisation
from onboarding.validators import clean_website


class PlainTextField(forms.CharField):
    """One line, with identity numbers masked: staff, candidates and invoices all show it."""

    def to_python(self, value: Any) -> str:
        return mask_identifiers(" ".join((super().to_python(value) or "").split()))


class DetailsForm(forms.Form):
    legal_name = PlainTextField(
        label=_("Legal name"), help_text=_("As registered, such as Kaveri Foods Private Limited."), max_length=200
    )
    gstin = GSTINField(
        label=_("GSTIN (optional)"),
        help_text=_("Leave it empty if the business is not registered for GST."),
        required=False,
        widget=forms.TextInput({"autocapitalize": "characters", "autocomplete": "off", "spellcheck": "false"}),
    )
    billing_address = PlainTextField(
        label=_("Billing address"), max_length=300, widget=forms.Textarea({"rows": 2, "autocomplete": "street-address"})
    )
    state = forms.ChoiceField(
        label=_("State"),
        help_text=_("With a GSTIN you can leave this: it is the GSTIN's state."),
        choices=[("", ""), *STATE_CHOICES],
        required=False,
    )
    website = forms.CharField(
        label=_("Website (optional)"), max_length=490, required=False, widget=forms.TextInput({"inputmode": "url"})
    )

    def clean_website(self) -> str:
        typed = self.cleaned_data["website"]
        website = clean_website(typed) if typed else ""
        if website is None:
            raise forms.ValidationError(_("Please give an address such as kaverifoods.in, or leave it empty."))
        return website

    def clean(self) -> None:
        """The state decides which tax an invoice carries, so it cannot disagree with the GSTIN."""
        if self.has_error("gstin") or self.has_error("state"):
            return
        gstin, state = self.cleaned_data["gstin"], self.cleaned_data["state"]
        if gstin and state not in ("", state_of(gstin)):
            other = _("This GSTIN is registered in %s. Choose that state, or give your GSTIN for this one.")
            self.add_error("state", other % STATES[state_of(gstin)])
        elif gstin:
            self.cleaned_data["state"] = state_of(gstin)
        elif not state:
            self.add_error("state", _("Please choose the state of the billing address."))


class NewClientForm(DetailsForm):
    field_order = ["name"]

    name = PlainTextField(
        label=_("Company name"), help_text=_("The name that hires know. It cannot be changed later."), max_length=200
    )


def details_of(organisation: Organisation) -> dict[str, str]:
    return {field: getattr(organisation, field) for field in DetailsForm.base_fields}


def fingerprint(organisation: Organisation) -> str:
    return hashlib.sha256(repr(details_of(organisation)).encode()).hexdigest()


@transaction.atomic
def correct_details(organisation: Organisation, details: dict[str, str], *, actor: str, shown: str | None) -> None:
    """It stays approved, since what staff approved and consents name is its `name`. Issued invoices keep their own."""
    organisation = Organisation.objects.lock(organisation.pk)
    changed = {field: details[field] for field, old in details_of(organisation).items() if details[field] != old}
    if not changed:
        return
    if shown not in (None, fingerprint(organisation)):
        raise NotAllowed(_("These details changed after you opened the page, so nothing was saved. Here they are now."))
    for field, value in changed.items():
        setattr(organisation, field, value)
    organisation.save()
    audit(actor, "organisation.corrected", organisation, reason=", ".join(changed))
    if not changed.keys().isdisjoint(vetting.COMPARED_WITH_WEBSITE):
        vetting.queue_website(organisation)
    if "gstin" in changed:
        vetting.queue_gstin(organisation)


def forget_details(organisation: Organisation) -> None:
    """A proprietor's are personal. One who has paid, or yet may, keeps them for invoices and refund vouchers."""
    has_money = organisation.ledger.exists() or organisation.batches.filter(payments__isnull=False).exists()
    blank = {} if has_money else dict.fromkeys(["legal_name", "gstin", "billing_address", "state"], "")
    Organisation.objects.filter(pk=organisation.pk).update(website_findings=None, gstin_findings=None, **blank)
