from datetime import date
from functools import cached_property
from typing import Any

import phonenumbers
from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from stdnum.in_ import pan

from bgv.checks.routing import providers_for
from bgv.documents import store_upload
from bgv.forms.fields import BirthDateField, NameField, UploadField, declaration
from bgv.models import Task
from bgv.registry import IDENTITY_KIND, providers
from bgv.signals import email_given
from bgv.steps.card import A_MINORS, NOT_A_PERSONS, is_adult, is_personal
from bgv.steps.consent import notice_for, version_of
from chat.forms import ChatForm

ONLY_YOURSELF = _("You can only verify yourself here.")


class ConsentForm(ChatForm):
    """For a candidate whose partner may send the card."""

    title = _("Your consent")
    submit_label = _("I consent")

    consent = declaration(
        _("I have read this notice and I consent to the verification."), _("We can go on only with your consent.")
    )
    is_own_card = declaration(_("The PAN card to be checked is my own."), ONLY_YOURSELF)
    notice_version = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.task = self.conversation.task
        if self.task.consent:
            del self.fields["consent"], self.fields["notice_version"]
        if self.task.accepts_other_id:
            self.fields["is_own_card"].label = _("The identity document is my own.")

    @cached_property
    def language(self) -> str:
        """The notice's. The version that is sent back tells which was read, if the conversation's has changed since."""
        if shown := self.data.get("notice_version"):
            for language, _name in settings.LANGUAGES:
                if shown == version_of(notice_for(self.task, language)):
                    return language
        return self.conversation.language

    def current_values(self) -> dict[str, Any]:
        return {"notice_version": version_of(self.notice())}

    def clean_notice_version(self) -> None:
        if self.cleaned_data["notice_version"] not in ("", version_of(self.notice())):
            raise ValidationError(_("The notice has changed since you opened it. Please reload the page and read it."))

    def notice(self) -> str:
        return notice_for(self.task, self.language) if "consent" in self.fields else ""


class UploadForm(ConsentForm):
    title = _("Upload your PAN card")
    submit_label = _("Upload")

    is_own_card = declaration(_("This PAN card is my own."), ONLY_YOURSELF)
    file = UploadField(
        label=_("The front of your card, or your e-PAN"),
        help_text=_("JPEG, PNG, WebP, HEIC or PDF, up to 15 MB. Not Aadhaar."),
        error_messages={"required": _("Please choose a photo or a PDF of your card.")},
    )
    id_type = forms.ChoiceField(label=_("Which document is it?"), choices=Task.IdType, required=False)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if self.task.accepts_other_id:
            self.title = _("Upload your identity document")
            self.fields["file"] = self.fields.pop("file")  # last
            self.fields["file"].label = _("The side or page with your name and photo")
        else:
            del self.fields["id_type"]

    def describe(self) -> StrOrPromise:
        is_other = self.cleaned_data.get("id_type", "") not in ("", Task.IdType.PAN)
        return _("Uploaded my identity document") if is_other else ""

    def store_files(self) -> None:
        self.document = store_upload(self.task, IDENTITY_KIND, self.cleaned_data["file"])


class UnlockForm(ChatForm):
    submit_label = _("Open the PDF")

    birth_date = BirthDateField(label=_("Date of birth"))


class IdentityForm(ChatForm):
    template_name = "bgv/identity_form.html"
    submit_label = _("These are correct")
    unmasked = ("pan", "name")  # a name with digits is refused, where masking would let it through

    pan = forms.CharField(
        label=_("PAN"),
        max_length=20,
        widget=forms.TextInput(attrs={"autocapitalize": "characters", "autocomplete": "off", "spellcheck": "false"}),
    )
    name = NameField(
        label=_("Name, as on the card"),
        error_messages={"invalid": _("Please give your name as it is printed on the card.")},
    )
    birth_date = BirthDateField(label=_("Date of birth"))
    email = forms.EmailField(
        label=_("Email"),
        max_length=254,
        help_text=_("We'll send a code to it, and tell you there when your report is ready."),
        widget=forms.EmailInput(attrs={"autocomplete": "email"}),
    )
    phone = forms.CharField(label=_("Mobile number"), max_length=20, widget=forms.TelInput)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.task = self.conversation.task
        chosen = [providers[name] for name in providers_for(self.task)]
        if not any(provider.needs_phone for provider in chosen):
            del self.fields["phone"]
        is_confirmed = self.task.email_is_confirmed or self.conversation.user_id
        if self.task.email_is_confirmed:
            self.fields["email"].help_text = _("We'll tell you there when your report is ready.")
        if self.task.requester_held_link and not is_confirmed:
            self.ask_for_email(is_needed=any(provider.needs_email for provider in chosen))
        if self.task.id_type != Task.IdType.PAN:
            del self.fields["pan"]
            self.fields["name"].label = _("Name, as on the document")

    def ask_for_email(self, *, is_needed: bool) -> None:
        """Words the email field for someone who was invited without an address."""
        field = self.fields["email"]
        if is_needed:
            field.help_text = _("The company that makes your checks sends its form by email, so we need one.")
        else:
            field.required, field.label = False, _("Email (optional)")
            field.help_text = _("Leave it empty if you have none of your own. If you give one, we'll send it a code.")

    def current_values(self) -> dict[str, Any]:
        given = {name: getattr(self.task, name) for name in self.fields}
        read = dict(self.task.reading)
        if "birth_date" in read:
            read["birth_date"] = date.fromisoformat(read["birth_date"])
        return read | {name: value for name, value in given.items() if value}

    def clean_pan(self) -> str:
        number = pan.compact(self.cleaned_data["pan"])
        if not (number.isascii() and pan.is_valid(number)):
            raise ValidationError(
                _("A PAN is five letters, four digits and a letter. Please check it against the card.")
            )
        if not is_personal(number):
            raise ValidationError(NOT_A_PERSONS)
        return number

    def clean_birth_date(self) -> date:
        if not is_adult(self.cleaned_data["birth_date"]):
            raise ValidationError(A_MINORS)
        return self.cleaned_data["birth_date"]

    def clean_email(self) -> str:
        email = self.cleaned_data["email"].lower()
        email_given.send(Task, task=self.task, email=email)
        return email

    def clean_phone(self) -> str:
        for match in phonenumbers.PhoneNumberMatcher(self.cleaned_data["phone"], "IN"):
            if phonenumbers.is_valid_number_for_region(match.number, "IN"):
                return phonenumbers.format_number(match.number, phonenumbers.PhoneNumberFormat.E164)
        raise ValidationError(_("Please give a ten-digit Indian mobile number."))


class CodeForm(ChatForm):
    submit_label = _("Confirm email")

    code = forms.CharField(
        label=_("Six-digit code"),
        max_length=12,
        widget=forms.TextInput(attrs={"inputmode": "numeric", "autocomplete": "one-time-code"}),
    )
