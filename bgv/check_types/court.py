from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from bgv.check_types import CheckType, register
from bgv.forms.claims import ClaimForm
from bgv.forms.fields import NameField
from bgv.models import Check, Outcome, Task
from bgv.reports.content import show_day


class CourtForm(ClaimForm):
    kind = "court"

    father_name = NameField(label=_("Father's name"), help_text=_("Or the parent's name that your documents give."))
    other_names = forms.CharField(
        label=_("Earlier names"), max_length=300, required=False, help_text=_("If you have had any.")
    )
    addresses = forms.CharField(
        label=_("Addresses in the last seven years"), max_length=1000, widget=forms.Textarea(attrs={"rows": 3})
    )


@register
class Court(CheckType):
    """Staff or a partner search published records, since only a person can tell a match from a namesake."""

    kind, form = CourtForm.kind, CourtForm
    label = _("Court record")
    position = 60
    question = _("Court records are searched by name. These details tell you apart from others who have yours.")
    answered = _("Gave my details for the court search")
    sample_claim = {"father_name": "Raman Sample", "addresses": "12 Sample Road, Pune 411001"}
    change_examples = ["change/court"]
    verdicts = {
        Outcome.VERIFIED: _("No record found"),
        Outcome.MINOR_DISCREPANCY: _("Minor record found"),
        Outcome.MAJOR_DISCREPANCY: _("Serious record found"),
        Outcome.UNABLE_TO_VERIFY: _("Unable to search"),
    }
    caveat = _(
        "Only published court records were searched. Finding none does not prove that there is none, "
        "and this is not a police clearance. A case that is found is not necessarily a conviction."
    )

    def claim(self, task: Task, number: int = 1, *, masked: bool = False) -> dict[str, Any]:
        return {"name": task.name, "birth_date": task.birth_date} | super().claim(task, number)

    def claim_rows(self, check: Check) -> list[tuple[str, str, str]]:
        task = check.task
        born = show_day(task.birth_date) if task.birth_date else ""
        person = [("name", str(_("Name")), task.name), ("birth_date", str(_("Date of birth")), born)]
        return person + super().claim_rows(check)
