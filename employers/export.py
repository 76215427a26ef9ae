"""The board and the empty template, as CSV for a spreadsheet."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.utils.translation import gettext as _

from bgv.models import Check
from bgv.models.slots import Slot
from bgv.registry import check_types
from employers import kept_columns
from employers.board import lines
from employers.models import Organisation

LOOKED_UP_AT_ONCE = 500
HEADINGS = ["Name", "Email", "Phone", "Employee ID", "Joining date", "Package"]  # lists are read in English


def slots_in_use(organisation: Organisation) -> list[Slot]:
    """Those of every package, so that the columns do not depend on who is listed, and of tasks under older terms."""
    checks = Check.objects.filter(task__in=organisation.invitations.values("task"))
    used = {slot for package in organisation.visible_packages for slot in package.slots}
    used |= {Slot(*pair) for pair in checks.values_list("kind", "number").distinct()}
    return [slot for kind in check_types for slot in sorted(used) if slot.kind == kind]


def heading_for(slot: Slot) -> str:
    heading = _("%s check") % slot.type.label
    return heading if slot.number == 1 else f"{heading} {slot.number}"


def board_rows(organisation: Organisation, found: Sequence[Any]) -> Iterator[list[object]]:
    slots, kept = slots_in_use(organisation), kept_columns.headings(organisation)
    ours = [
        _("Step"),
        _("Stuck"),
        *map(heading_for, slots),
        _("Name on card"),
        _("Simulated"),
        _("Ending"),
        _("Verified on limited evidence"),
    ]
    yield [*HEADINGS, *(_("%s (yours)") % each if each in [*HEADINGS, *ours] else each for each in kept), *ours]
    for start in range(0, len(found), LOOKED_UP_AT_ONCE):
        cells = kept_columns.cells_by_invitation(found[start : start + LOOKED_UP_AT_ONCE])
        for line in lines(organisation, found[start : start + LOOKED_UP_AT_ONCE]):
            hire, verdicts = line.invitation, {result.slot: result.verdict for result in line.results}
            yield [
                *(hire, hire.email, hire.phone, hire.employee_id, hire.joining_date, hire.package),
                *map(cells[hire.pk].get, kept),
                *(line.step, line.holdup),
                *(verdicts.get(slot) for slot in slots),
                line.name_note,
                _("Yes") if organisation.simulated else "",
                line.ending,
                ", ".join(heading_for(result.slot) for result in line.results if result.is_limited),
            ]
