from typing import Any

from django.utils.translation import gettext_lazy as _

from bgv.check_types import CheckType, register
from bgv.models import Check, Task
from bgv.registry import IDENTITY_KIND
from bgv.reports.content import show_day

LABELS = {"pan": _("PAN"), "name": _("Name"), "birth_date": _("Date of birth")}


@register
class Pan(CheckType):
    """It has no form, since every verification begins with the card."""

    kind = IDENTITY_KIND
    label = _("PAN")
    position = 10
    accepted_proofs = _("your PAN card or e-PAN")

    def claim(self, task: Task, number: int = 1, *, masked: bool = False) -> dict[str, Any]:
        return {"pan": task.masked_pan if masked else task.pan, "name": task.name, "birth_date": task.birth_date}

    def claim_rows(self, check: Check) -> list[tuple[str, str, str]]:
        task, typed = check.task, _("%s (typed, not read from the card)")
        claim = self.claim(task, masked=True) | {"birth_date": task.birth_date and show_day(task.birth_date)}
        return [
            (name, str(LABELS[name]), typed % value if name in task.typed_fields else value)
            for name, value in claim.items()
            if value
        ]
