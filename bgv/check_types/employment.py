from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.dateparse import parse_date
from django.utils.translation import gettext_lazy as _

from bgv.agent.contact import contact_buttons, describe_permissions
from bgv.check_types import YES_OR_NO, CheckType, Contact, Shortcut, SourceQuestion, register
from bgv.checks.comparing import compare_loosely
from bgv.checks.flags import Period, period_flags
from bgv.checks.routing import is_made_outside, provider_for
from bgv.forms.claims import ClaimForm, PermissionForm
from bgv.forms.fields import PastDateField, PhoneField, ReferenceField
from bgv.forms.sources import SourceField
from bgv.models import Check, Task
from bgv.registry import providers
from bgv.topics import task_topic, without_check
from chat.replies import Reply, buttons, person_button

YOUNGEST_AT_WORK = 14
ROUTINE_EXITS = {"resigned": _("They resigned"), "ended": _("The contract or the role ended")}
OTHER_EXITS = {"dismissed": _("They were dismissed"), "absconded": _("They left without notice"), "other": _("Other")}
NO_EMPLOYER = Shortcut(
    "no_employer",
    _("No previous employer"),
    examples=["claim/no_employer"],
    question=_("Have you never had an employer? Your report would say so, and no employment would be checked."),
    finding=_("There was no employer to ask."),
)


class EmploymentForm(ClaimForm, PermissionForm):
    kind = "employment"
    unmasked = ("employee_code",)
    field_order = ["employer", "source", "role", "employee_code", "started", "ended", "hr_email", "hr_phone"]

    employer = forms.CharField(label=_("Employer"), max_length=200)
    role = forms.CharField(label=_("Job title"), max_length=150)
    started = PastDateField(label=_("Started"))
    ended = PastDateField(label=_("Left"), required=False, help_text=_("Leave empty if you still work there."))
    source = SourceField("employer", beside="employer")
    employee_code = ReferenceField(label=_("Employee code"), help_text=_("Optional. It helps HR to find you."))
    hr_email = forms.EmailField(label=_("HR's email (optional)"), max_length=254, required=False)
    hr_phone = PhoneField(label=_("HR's phone (optional)"), required=False)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if is_made_outside(self.conversation.task, self.kind):
            del self.fields["may_contact"], self.fields["contact_from"]
        else:
            self.fields["may_contact"].label = _("I still work there, and you may contact them now")
            self.fields["contact_from"].help_text = _(
                "A current employer is not contacted until you allow it. You can do that later."
            )

    def current_values(self) -> dict[str, Any]:
        claim = super().current_values()
        return claim | self.values_for(parse_date(claim.get("contact_from", "")))

    def clean(self) -> None:
        data = self.cleaned_data
        data["contact_from"], data["may_contact"] = self.contact_day, False  # the claim keeps only the day
        if data.get("ended") and data["contact_from"]:
            self.add_error("ended", _("If you have left, please clear the choice below of when we may contact them."))
        job = {field: self.claim.get(field) for field in ("employer", "started")}
        if any(job.items() <= claim.items() for claim in self.other_claims()):
            raise ValidationError(_("You have already given this job."))
        super().clean()

    def clean_hr_email(self) -> str:
        return self.clean_source_email("hr_email")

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
    most = 5
    accepted_proofs = _("a relieving letter, offer letter or payslip")
    question = _("Where do you work, or where did you work last?")
    next_question = _("Where did you work before that?")
    no_more = _("No other employer")
    answered = _("Gave my employment")
    sample_claim = {"employer": "Example Systems", "role": "Analyst", "started": "2022-07-01"}
    shortcuts = [NO_EMPLOYER]
    change_examples = ["change/employment"]
    title_field = "employer"
    contact_fields = ["source", "hr_email", "hr_phone", "contact_from"]
    source_kind = "employer"
    guarded_source = _("your current employer")
    comparers = {"employee_code": compare_loosely}
    source_questions = [
        SourceQuestion(
            "reason_for_leaving",
            _("Why did they leave?"),
            [*ROUTINE_EXITS.items(), *OTHER_EXITS.items()],
            is_confidential=True,
            routine=ROUTINE_EXITS,
        ),
        SourceQuestion("would_rehire", _("Would you hire them again?"), YES_OR_NO, is_confidential=True),
    ]

    def claim_rows(self, check: Check) -> list[tuple[str, str, str]]:
        current = [("ended", str(_("Left")), str(_("Still works there")))] if self.needs_permission(check.claim) else []
        return super().claim_rows(check) + current

    def contact(self, check: Check) -> Contact | None:
        if not (claim := check.claim):
            return None
        return Contact(claim["employer"], claim.get("hr_email", ""), claim.get("hr_phone", ""), claim.get("source"))

    def questions_for(self, check: Check) -> Sequence[SourceQuestion]:
        """Both are about leaving, which a current employer must not be led to expect."""
        return self.source_questions if "ended" in check.claim else ()

    def needs_permission(self, claim: Mapping[str, Any]) -> bool:
        return bool(claim) and "ended" not in claim

    def flags(self, check: Check) -> Iterable[str]:
        jobs = [
            Period(
                date.fromisoformat(claim["started"]),
                parse_date(claim.get("ended", "")) or timezone.localdate(),
                each.label,
            )
            for each in check.task.checks.filter(kind=self.kind)
            if (claim := each.claim)
        ]
        return period_flags(jobs, check.label)


def without_employer(task: Task) -> str:
    if Employment().reason_to_skip(task):
        return str(_("You told us that you have no previous employer, so we ask none."))
    return without_check(task, Employment.kind)


@task_topic("current_employer", _("Will my current employer be contacted?"))
def current_employer(task: Task) -> Reply | str:
    if reason := without_employer(task):
        return reason
    if is_made_outside(task, Employment.kind):
        warning = _(
            "%s makes the employment check, and may ask any employer that you name to them. "
            "Tell them if that would be a problem."
        )
        return buttons(warning % providers[provider_for(task, Employment.kind)].label, person_button())
    text = describe_permissions(task) or _(
        "An employer for whom you still work is not contacted until you allow it or name a day. "
        "We may email an employer that you have left, with your authorisation and a link to confirm the job."
    )
    simulated = f" {_('The checks here are simulated, so nobody is really contacted.')}" if task.simulated else ""
    return buttons(f"{text}{simulated}", *contact_buttons(task), person_button())


@task_topic("employer_unreachable", _("What if my old employer has closed or won't reply?"))
def employer_unreachable(task: Task) -> str:
    text = _(
        "Name the employer anyway, and add %s if you can. If an email and its reminders bring no answer, "
        "a checker tries other ways, and may ask you for more. "
        "If the job can't be confirmed, the report says Unable to verify, which does not mean that it was false."
    )
    return without_employer(task) or text % Employment.accepted_proofs
