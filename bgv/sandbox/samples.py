"""Invented claims, so that a visitor can reach the report without filling in three forms."""

from django.utils.translation import gettext as _

from bgv.models import CheckKind
from bgv.steps.details import make_claim
from chat.turns import Turn

SAMPLE_CLAIMS: dict[str, dict[str, object]] = {
    CheckKind.ADDRESS: {"street": "12 Sample Road", "city": "Pune", "state": "Maharashtra", "pin_code": "411001"},
    CheckKind.EMPLOYMENT: {"employer": "Example Systems", "role": "Analyst", "started": "2022-07-01"},
    CheckKind.EDUCATION: {"institution": "Example University", "qualification": "B.Com.", "year": 2021},
}


def use_sample_claims(turn: Turn) -> None:
    task = turn.conversation.task
    if not task.simulated:
        turn.acknowledge(_("Sample details are only for simulated verifications."))
        return
    for kind in [step for step in task.to_collect if step in SAMPLE_CLAIMS]:
        make_claim(turn, kind, SAMPLE_CLAIMS[kind])
