from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from bgv.check_types import YES_OR_NO, CheckType, Contact, SourceQuestion, register
from bgv.checks.comparing import compare_loosely
from bgv.forms.claims import ClaimForm
from bgv.forms.fields import PhoneField
from bgv.models import Check

RELATIONSHIPS = [
    ("manager", _("Manager")),
    ("colleague", _("Colleague")),
    ("teacher", _("Teacher")),
    ("client", _("Client")),
    ("other", _("Other")),
]


class ReferenceForm(ClaimForm):
    kind = "reference"

    referee = forms.CharField(label=_("Their name"), max_length=150)
    email = forms.EmailField(label=_("Their email"), max_length=254, help_text=_("A work address is best."))
    phone = PhoneField(label=_("Their phone (optional)"), required=False)
    relationship = forms.ChoiceField(label=_("The referee's role"), choices=[("", _("Choose…")), *RELATIONSHIPS])
    organisation = forms.CharField(label=_("Known through"), max_length=200, help_text=_("A company or college, say."))
    known_since = forms.IntegerField(label=_("Known since (year)"), min_value=1930)

    def clean_email(self) -> str:
        email = self.clean_source_email("email")
        if any(email == claim.get("email") for claim in self.other_claims()):
            raise ValidationError(_("You have already named this referee. Please name someone else."))
        return email

    def clean_known_since(self) -> int:
        if self.cleaned_data["known_since"] > timezone.localdate().year:
            raise ValidationError(_("Please check the year."))
        self.require_age(self.cleaned_data["known_since"], 0)
        return self.cleaned_data["known_since"]


@register
class Reference(CheckType):
    kind, form = ReferenceForm.kind, ReferenceForm
    label = _("Reference")
    position = 50
    most = 3
    question = _("Who can speak for your work? Name someone outside your family, and tell them that we may write.")
    next_question = _("Who else can speak for your work?")
    no_more = _("No other referee")
    answered = _("Named a referee")
    sample_claim = {
        "referee": "Meera Sample",
        "email": "meera@example.com",
        "relationship": "manager",
        "organisation": "Example Systems",
        "known_since": 2022,
    }
    change_examples = ["change/reference"]
    contact_fields = ["referee", "email", "phone"]
    source_kind = "referee"
    source_questions = [
        SourceQuestion("strengths", _("What do they do well?")),
        SourceQuestion(
            "reliability", _("How reliable are they, and how do they work with others?"), is_confidential=True
        ),
        SourceQuestion("development", _("What could they do better?"), is_confidential=True),
        SourceQuestion("would_recommend", _("Would you recommend them?"), YES_OR_NO, is_confidential=True),
    ]
    comparers = dict.fromkeys(["relationship", "known_since"], compare_loosely)
    caveat = _("A reference is the opinion of someone whom the candidate chose.")

    def contact(self, check: Check) -> Contact | None:
        claim = check.claim
        return Contact(claim["referee"], claim["email"], claim.get("phone", "")) if claim else None
