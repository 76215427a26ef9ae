from datetime import date

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from bgv.check_types import YES_OR_NO, CheckType, Contact, Shortcut, SourceQuestion, register
from bgv.forms.claims import ClaimForm
from bgv.forms.fields import PastDateField
from bgv.models import Check, Task
from bgv.models.tasks import Slot
from bgv.topics import task_topic, without_check
from chat.replies import Reply, buttons, person_button

YOUNGEST_AT_WORK = 14
NO_EMPLOYER = Shortcut(
    "no_employer",
    _("No previous employer"),
    examples=["claim/no_employer"],
    question=_("Have you never had an employer? Your report would say so, and no employment would be checked."),
)


class EmploymentForm(ClaimForm):
    kind = "employment"

    employer = forms.CharField(label=_("Employer"), max_length=200)
    role = forms.CharField(label=_("Job title"), max_length=150)
    started = PastDateField(label=_("Started"))
    ended = PastDateField(label=_("Left"), required=False, help_text=_("Leave empty if you still work there."))

    def clean_started(self) -> date:
        self.require_age(self.cleaned_data["started"].year, YOUNGEST_AT_WORK)
        return self.cleaned_data["started"]

    def clean_ended(self) -> date | None:
        started, ended = self.cleaned_data.get("started"), self.cleaned_data["ended"]
        if started and ended and ended < started:
            raise ValidationError(_("This is before the day you started."))
        return ended


@register
class Employment(CheckType):
    kind, form = EmploymentForm.kind, EmploymentForm
    label = _("Employment")
    position = 30
    accepted_proofs = _("a relieving letter, offer letter or payslip")
    question = _("Where do you work, or where did you work last?")
    answered = _("Gave my employment")
    sample_claim = {"employer": "Example Systems", "role": "Analyst", "started": "2022-07-01"}
    shortcuts = [NO_EMPLOYER]
    change_examples = ["change/employment"]
    title_field = "employer"
    contact_fields = ["source", "hr_email", "hr_phone", "contact_from"]
    source_kind = "employer"
    source_questions = [
        SourceQuestion("reason_for_leaving", _("Why did they leave?"), is_confidential=True),
        SourceQuestion("would_rehire", _("Would you hire them again?"), YES_OR_NO, is_confidential=True),
    ]

    def reason_to_skip(self, task: Task, number: int = 1) -> str:
        is_empty = task.claims.get(Slot(self.kind, number).key) == NO_EMPLOYER.claim
        return str(_("There was no employer to ask.")) if is_empty else ""

    def claim_rows(self, check: Check) -> list[tuple[str, str, str]]:
        if not check.claim:
            return [("employer", str(_("Employer")), str(NO_EMPLOYER.label))]
        current = [] if "ended" in check.claim else [("ended", str(_("Left")), str(_("Still works there")))]
        return super().claim_rows(check) + current

    def contact(self, check: Check) -> Contact | None:
        if not (claim := check.claim):
            return None
        return Contact(claim["employer"], claim.get("hr_email", ""), claim.get("hr_phone", ""), claim.get("source"))

    def may_contact_from(self, check: Check) -> date | None:
        claim = check.claim
        if not claim or "ended" in claim:
            return super().may_contact_from(check)
        return date.fromisoformat(claim["contact_from"]) if "contact_from" in claim else None

    def report_rows(self, task: Task) -> list[tuple[str, str]]:
        if self.reason_to_skip(task):
            return [(str(_("Employer")), str(NO_EMPLOYER.label))]
        return super().report_rows(task)


def without_employer(task: Task) -> str:
    if Employment().reason_to_skip(task):
        return str(_("You told us that you have no previous employer, so we ask none."))
    return without_check(task, Employment.kind)


@task_topic("current_employer", _("Will my current employer be contacted?"))
def current_employer(task: Task) -> Reply | str:
    if reason := without_employer(task):
        return reason
    text = _(
        "For the employment check, we may ask the employer that you name in its form, even if you still work there. "
        "If that would be a problem, talk to our staff as early as you can."
    )
    simulated = f" {_('The checks here are simulated, so nobody is really contacted.')}" if task.simulated else ""
    return buttons(f"{text}{simulated}", person_button())


@task_topic("employer_unreachable", _("What if my old employer has closed or won't reply?"))
def employer_unreachable(task: Task) -> str:
    text = _(
        "Name the employer anyway. A proof is optional, and %s helps. The checker may ask you for more. "
        "If the job can't be confirmed, the report says Unable to verify, which does not mean that it was false."
    )
    return without_employer(task) or text % Employment.accepted_proofs
