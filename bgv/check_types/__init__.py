"""One module for each kind of check. Other apps add theirs in a `check_types` module: see docs/verification.md."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from django.forms import DateField
from django_stubs_ext import StrOrPromise

from bgv.forms.claims import ClaimForm
from bgv.models import Task
from bgv.registry import check_types
from bgv.reports.content import show_day


@dataclass(frozen=True)
class Shortcut:
    """A button that makes a fixed claim in place of the form."""

    action: str
    label: StrOrPromise
    examples: Sequence[str] = ()  # the labels of messages that say the same
    question: StrOrPromise = ""  # asked when a message may mean it
    claim: dict[str, Any] = field(default_factory=dict)


class CheckType:
    kind: str  # stored with each check. It also names the form's action and the <KIND>_PROVIDER setting.
    label: StrOrPromise
    position = 100  # in the chat, the report and exports
    accepted_proofs: StrOrPromise
    form: type[ClaimForm] | None = None  # with none, the person is asked nothing
    question: StrOrPromise
    answered: StrOrPromise  # what the transcript shows in place of the form's data
    sample_claim: Mapping[str, Any] = {}
    shortcuts: Sequence[Shortcut] = ()
    change_examples: Sequence[str] = ()  # the labels of messages that ask to change this claim

    def claim(self, task: Task, *, masked: bool = False) -> dict[str, Any]:
        """As a partner gets it: whole if it makes the check, and masked if it asked for the report."""
        return task.claims.get(self.kind, {})

    def report_rows(self, task: Task) -> list[tuple[str, str]]:
        fields, rows = self.form.base_fields if self.form else {}, []
        for name, value in self.claim(task, masked=True).items():
            shown = show_day(date.fromisoformat(value)) if isinstance(fields[name], DateField) else str(value)
            rows.append((str(fields[name].label), shown))
        return rows

    def reason_to_skip(self, task: Task) -> str:
        """If the claim leaves nothing to check, the finding. The check is then not ordered, and is not applicable."""
        return ""


def register(check_type: type[CheckType]) -> type[CheckType]:
    check_types[check_type.kind] = check_type()
    for each in sorted(check_types.values(), key=lambda each: each.position):
        check_types[each.kind] = check_types.pop(each.kind)
    return check_type
