from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import F
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from chat.forms import ChatForm
from chat.masking import mask_identifiers
from onboarding.details import DETAILS, Detail, Details, clean_detail, display_detail
from onboarding.files import MAX_PDF_BYTES, is_pdf
from onboarding.labels import translate_claim
from onboarding.limits import MAX_SECTION_LENGTH, check_lines
from onboarding.memory import OnboardingMemory
from onboarding.models import ProfileVersion, Upload
from onboarding.sections import Section
from onboarding.uploads import store_upload
from onboarding.validators import clean_website


def detail_field(detail: Detail) -> forms.CharField:
    widget = forms.TextInput({"autocomplete": detail.autocomplete, "inputmode": detail.inputmode})
    return forms.CharField(
        label=detail.label, required=False, max_length=detail.max_length, widget=widget, show_hidden_initial=True
    )


class DetailsForm(ChatForm):
    """Takes any of the details. The chat asks for those that are still missing."""

    title = _("Your details")
    submit_label = _("Save details")

    website_not_ready = forms.BooleanField(label=_("We have no website yet"), required=False, show_hidden_initial=True)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields = {name: detail_field(detail) for name, detail in DETAILS.items()} | self.fields

    def current_values(self) -> dict[str, Any]:
        details = self.conversation.details
        typed_phone = {"phone_number": OnboardingMemory(self.conversation).national_phone}
        return typed_phone | {name: display_detail(name, value) for name, value in details.items()}

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        for name in reversed(DETAILS):  # the country first, since a phone number may need it
            if values.get(name):
                country = values.get("country") or self.conversation.details.get("country")
                try:
                    values[name] = clean_detail(name, values[name], country)
                except ValidationError as error:
                    self.add_error(name, error)
        if values.get("website_not_ready") and values.get("company_website"):
            self.add_error("company_website", _("Give a website or say that you have none, but not both."))
        return values

    @property
    def given(self) -> Details:
        return {name: value for name, value in self.cleaned_data.items() if value and self._is_edited(name)}

    @property
    def emptied(self) -> list[str]:
        return [name for name, value in self.cleaned_data.items() if not value and self._is_edited(name)]

    def _is_edited(self, name: str) -> bool:
        """The page also sends what it showed, so that a stale form cannot undo a later change to another detail."""
        return name in (self.changed_data if self.add_initial_prefix(name) in self.data else self.sent_data)


class WordsForm(ChatForm):
    """An answer, a fact or a change, in the person's own words."""

    text = forms.CharField(max_length=MAX_SECTION_LENGTH, widget=forms.Textarea)


class OptionalWordsForm(ChatForm):
    text = forms.CharField(max_length=MAX_SECTION_LENGTH, required=False)


class SourceForm(ChatForm):
    """Takes one of a PDF, a link and a text."""

    title = _("Add a source")
    submit_label = _("Read it")
    unmasked = ("link",)  # a long number in an address is a page's

    file = forms.FileField(
        label=_("A PDF, such as your brochure"),
        help_text=_("Up to 15 MB and 100 pages. I keep only its text."),
        required=False,
        widget=forms.FileInput({"accept": "application/pdf,.pdf"}),
    )
    link = forms.URLField(
        label=_("Or a link to a page or a PDF"),
        required=False,
        max_length=500,
        assume_scheme="https",
        widget=forms.TextInput({"inputmode": "url", "autocapitalize": "none"}),
    )
    own_text = forms.CharField(  # in a multipart request, "text" is the message's
        label=_("Or your own text"), required=False, max_length=MAX_SECTION_LENGTH, widget=forms.Textarea({"rows": 4})
    )

    upload: Upload | None = None

    def clean_file(self) -> bytes | None:
        if not (file := self.cleaned_data["file"]):
            return None
        if file.size > MAX_PDF_BYTES:
            raise ValidationError(_("That file is over 15 MB. Please send a smaller one, or paste its text."))
        if not is_pdf(content := file.read()):
            raise ValidationError(_("That file is not a PDF. Save it as one, or paste its text."))
        return content

    def clean_link(self) -> str:
        if (link := self.cleaned_data["link"]) and not clean_website(link):
            raise ValidationError(_("Give the address of a public web page, with no password in it."))
        return link

    def clean(self) -> None:
        if not self.errors and sum(map(bool, self.cleaned_data.values())) != 1:
            self.add_error("file", _("Give one of these: a PDF, a link or your own text. You can add more afterwards."))

    def store_files(self) -> None:
        if content := self.cleaned_data["file"]:
            self.upload = store_upload(self.conversation, content)

    def describe(self) -> StrOrPromise:
        if self.cleaned_data["file"]:
            return mask_identifiers(str(self.files["file"]))[-100:]
        return self.cleaned_data["link"] or self.cleaned_data["own_text"]


class VersionForm(ChatForm):
    """Names the version that the person was looking at."""

    version = forms.IntegerField(widget=forms.HiddenInput)


def section_field(*, required: bool) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        choices=Section.choices, coerce=lambda value: Section(int(value)), required=required, widget=forms.HiddenInput
    )


class SectionChoiceForm(ChatForm):
    section = section_field(required=False)

    def describe(self) -> StrOrPromise:
        return self.cleaned_data["section"].label if self.cleaned_data["section"] else ""


class SectionForm(VersionForm):
    submit_label = _("Save section")

    section = section_field(required=True)
    lines = forms.CharField(
        label=_("What this section says"),
        help_text=_("One point on each line. A line that you add or change is marked “You told us”."),
        required=False,
        max_length=MAX_SECTION_LENGTH,
        widget=forms.Textarea({"rows": 8}),
    )

    def current_values(self) -> dict[str, Any]:
        version = ProfileVersion.objects.get(profile__conversation=self.conversation, profile__current=F("pk"))
        claims = version.claims.get(str(self.initial.get("section")), [])
        return {"version": version.number, "lines": "\n".join(translate_claim(claim["text"]) for claim in claims)}

    def clean_lines(self) -> list[str]:
        lines = [" ".join(line.split()) for line in self.cleaned_data["lines"].splitlines() if line.strip()]
        check_lines(lines)
        return lines


class OwnContactForm(ChatForm):
    shown = forms.BooleanField(required=False)

    def describe(self) -> StrOrPromise:
        return _("Show my phone and email") if self.cleaned_data["shown"] else _("Hide my phone and email")
