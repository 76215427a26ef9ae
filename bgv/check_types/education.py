from collections.abc import Iterable

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from bgv.check_types import CheckType, Contact, Shortcut, register
from bgv.checks.comparing import compare_loosely
from bgv.checks.flags import fake_university_flags
from bgv.forms.claims import ClaimForm
from bgv.forms.fields import ReferenceField
from bgv.forms.sources import SourceField
from bgv.models import Check

YOUNGEST_TO_QUALIFY = 9  # the end of primary school
NO_QUALIFICATION = Shortcut(
    "no_qualification",
    _("No qualification"),
    question=_(
        "Have you passed no school or college exam, not even class 10? "
        "Your report would say “No qualification”, and no education would be checked."
    ),
    finding=_("There was no school or college to ask."),
)


class EducationForm(ClaimForm):
    kind = "education"
    unmasked = ("roll_number",)

    institution = forms.CharField(label=_("School, college or university"), max_length=200)
    source = SourceField("institution", beside="institution")
    qualification = forms.CharField(label=_("Qualification"), max_length=150)
    year = forms.IntegerField(label=_("Year completed"), min_value=1930)
    roll_number = ReferenceField(label=_("Roll number"), help_text=_("Optional. It helps them to find your record."))

    def clean_year(self) -> int:
        if self.cleaned_data["year"] > timezone.localdate().year:
            raise ValidationError(_("Please give a qualification that you have completed."))
        self.require_age(self.cleaned_data["year"], YOUNGEST_TO_QUALIFY)
        return self.cleaned_data["year"]


@register
class Education(CheckType):
    kind, form = EducationForm.kind, EducationForm
    label = _("Education")
    position = 40
    most = 3
    accepted_proofs = _("a degree certificate or mark sheet")
    question = _("What is your highest qualification?")
    next_question = _("Which qualification came before that?")
    no_more = _("No other qualification")
    answered = _("Gave my education")
    sample_claim = {"institution": "Example University", "qualification": "B.Com.", "year": 2021}
    shortcuts = [NO_QUALIFICATION]
    change_examples = ["change/education"]
    title_field = "institution"
    contact_fields = ["source"]
    source_kind = "institution"
    comparers = {"roll_number": compare_loosely}

    def contact(self, check: Check) -> Contact | None:
        return Contact(check.claim["institution"], source_id=check.claim.get("source")) if check.claim else None

    def flags(self, check: Check) -> Iterable[str]:
        return fake_university_flags(check.claim["institution"]) if check.claim else ()
