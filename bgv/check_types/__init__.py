"""One module for each kind of check. Other apps add theirs in a `check_types` module: see docs/checks.md."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from django.forms import ChoiceField, DateField, Field
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from bgv.checks.comparing import Comparer
from bgv.forms.claims import ClaimForm
from bgv.models import Check, Task
from bgv.models.slots import Slot
from bgv.registry import check_types
from bgv.reports.content import show_day

YES_OR_NO = [("yes", _("Yes")), ("no", _("No"))]


@dataclass(frozen=True)
class Shortcut:
    """A button that makes a fixed claim in place of the form."""

    action: str
    label: StrOrPromise
    examples: Sequence[str] = ()  # the labels of messages that say the same
    question: StrOrPromise = ""  # asked when a message may mean it, and on a press once the task is paid for
    claim: dict[str, Any] = field(default_factory=dict)
    finding: StrOrPromise = ""  # for the report, if that claim leaves nothing to check


@dataclass(frozen=True)
class Contact:
    """Whom the candidate named to confirm a claim."""

    name: str  # of the organisation or the referee
    email: str = ""
    phone: str = ""
    source_id: int | None = None  # the entry that they picked in the directory of sources


@dataclass(frozen=True)
class SourceQuestion:
    """Asked of a source, besides confirming the claim."""

    name: str
    label: StrOrPromise
    choices: Sequence[tuple[str, StrOrPromise]] = ()  # with none, the answer is free text
    is_confidential: bool = False  # the candidate never sees the answer
    routine: Collection[str] = ("yes",)  # the choices that no person need look at. Any other answer is flagged.


class CheckType:
    kind: str  # stored with each check. It also names the form's action and the <KIND>_PROVIDER setting.
    label: StrOrPromise
    position = 100  # in the chat, the report and exports
    most = 1  # how many claims of this kind a package may cover
    accepted_proofs: StrOrPromise = ""  # with none, the form takes no file
    form: type[ClaimForm] | None = None  # with none, the person is asked nothing
    question: StrOrPromise
    next_question: StrOrPromise = _("Is there another?")  # for the second claim and those after it
    no_more: StrOrPromise = _("No other")  # the button that answers it
    answered: StrOrPromise  # what the transcript shows in place of the form's data
    sample_claim: Mapping[str, Any] = {}
    shortcuts: Sequence[Shortcut] = ()
    change_examples: Sequence[str] = ()  # the labels of messages that ask to change this claim
    title_field = ""  # the field that tells one claim of this kind from another
    contact_fields: Sequence[str] = ()  # they say how to reach the source, so nobody is asked to confirm them
    source_kind = ""  # who can confirm a claim: "employer", "institution", "referee" or nobody
    guarded_source: StrOrPromise = _("the source")  # what the chat calls one that `needs_permission`
    source_questions: Sequence[SourceQuestion] = ()
    comparers: Mapping[str, Comparer] = {}  # by field, where its type does not say how to compare it
    verdicts: Mapping[str, StrOrPromise] = {}  # by outcome, where the usual word would mislead
    notice: StrOrPromise = ""  # for the consent notice: what else it collects
    caveat: StrOrPromise = ""  # for the report: what even a clear result does not show

    def claim(self, task: Task, number: int = 1, *, masked: bool = False) -> dict[str, Any]:
        """As a partner gets it: whole if it makes the check, and masked if it asked for the report."""
        return task.claims.get(Slot(self.kind, number).key, {})

    def claim_rows(self, check: Check) -> list[tuple[str, str, str]]:
        """The field, label and shown value of each thing that a source confirms and the report lists."""
        claim, fields = self.claim(check.task, check.number, masked=True), self.form.base_fields if self.form else {}
        if not claim:
            shortcut = self.shortcut_taken(check.task, check.number)
            return [("", str(self.label), str(shortcut.label if shortcut else self.no_more))]
        return [
            (name, str(each.label), show_value(each, claim[name]))
            for name, each in fields.items()
            if name in claim and name not in self.contact_fields
        ]

    def shortcut_taken(self, task: Task, number: int) -> Shortcut | None:
        """Shortcuts are offered for the first claim alone."""
        return next((each for each in self.shortcuts if number == 1 and each.claim == task.claims.get(self.kind)), None)

    def contact(self, check: Check) -> Contact | None:
        return None

    def questions_for(self, check: Check) -> Sequence[SourceQuestion]:
        """Those of `source_questions` that fit this claim."""
        return self.source_questions

    def needs_permission(self, claim: Mapping[str, Any]) -> bool:
        """Whether its source is contacted only when the candidate allows it. If so the form is a `PermissionForm`."""
        return False

    def may_contact_from(self, check: Check) -> date | None:
        """None while the candidate has not allowed it."""
        if self.needs_permission(check.claim):
            return check.task.contact_day(check.slot)
        return timezone.localdate(check.task.created_at)

    def flags(self, check: Check) -> Iterable[str]:
        """What staff should look at in this claim. Nobody else sees it."""
        return ()

    def home_pin_code(self, check: Check) -> str:
        """If the candidate can support the claim with their location, the PIN code that it is compared with."""
        return ""

    def reason_to_skip(self, task: Task, number: int = 1) -> str:
        """If the claim leaves nothing to check, the finding. The check is then not ordered, and is not applicable."""
        if shortcut := self.shortcut_taken(task, number):
            return str(shortcut.finding)
        is_empty = number > 1 and task.claims.get(Slot(self.kind, number).key) == {}
        return str(_("The candidate named no other, so there was nothing to check.")) if is_empty else ""


def show_value(field: Field, value: Any) -> str:
    if isinstance(field, DateField):
        return show_day(date.fromisoformat(value))
    return str(dict(field.choices).get(value, value) if isinstance(field, ChoiceField) else value)  # type: ignore[arg-type]


def register(check_type: type[CheckType]) -> type[CheckType]:
    check_types[check_type.kind] = check_type()
    for each in sorted(check_types.values(), key=lambda each: each.position):
        check_types[each.kind] = check_types.pop(each.kind)
    return check_type
