"""The one way in for evidence."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime
from typing import Any

from django import forms
from django.utils import timezone

from bgv.checks.results import begin_check
from bgv.evidence.comparing import Comparer, compare_dates, compare_wording, compare_years, propose
from bgv.models import Attachment, Check, Evidence, Outcome
from chat.masking import mask_identifiers, mask_reference
from chat.turns import Turn
from core.audit import audit


def add_evidence(
    turn: Turn,
    check: Check,
    method: Evidence.Method,
    *,
    given_by: Mapping[str, str] | None = None,
    vouched_by: str = "",
    given_at: datetime | None = None,
    found: Mapping[str, str | int | date | None] | None = None,
    has_no_record: bool = False,
    remarks: Mapping[str, str] | None = None,
    confidential: Mapping[str, str] | None = None,
    from_candidates_browser: bool = False,
    attachments: Sequence[Attachment] = (),
) -> Evidence:
    """Raises `NotNow` if the check is not under way, as after a withdrawal.

    `found` has the claim's own value for a field that is confirmed, and leaves out one that nothing was said about.
    """
    check = begin_check(turn, check)
    evidence = Evidence(
        about=check,
        method=method,
        given_by=masked(given_by),
        vouched_by=vouched_by,
        given_at=given_at or timezone.now(),
        recorded_by=turn.actor,
        found={field: as_text(value) for field, value in (found or {}).items()},
        has_no_record=has_no_record,
        remarks=masked(remarks),
        confidential=masked(confidential),
        from_candidates_browser=from_candidates_browser,
    )
    claim = check.type.claim(check.task)
    evidence.comparison = {
        field: comparer_for(check, field)(as_text(claim.get(field)), value) for field, value in evidence.found.items()
    }
    evidence.found = {field: mask_reference(value) for field, value in evidence.found.items()}
    pieces = [*check.evidence.all(), evidence]
    is_denied = any(each.has_no_record for each in pieces)
    evidence.proposal = Outcome.MAJOR_DISCREPANCY if is_denied else propose(claim, [each.comparison for each in pieces])
    evidence.save()
    check.attachments.filter(pk__in=[each.pk for each in attachments]).update(evidence=evidence)
    audit(turn.actor, "evidence.added", check, conversation_id=turn.conversation.pk)
    return evidence


def as_text(value: Any) -> str:
    return "" if value is None else str(value)


def masked(texts: Mapping[str, str] | None) -> dict[str, str]:
    return {str(name): mask_identifiers(text) for name, text in (texts or {}).items() if text}


def comparer_for(check: Check, name: str) -> Comparer:
    field = check.type.form.base_fields.get(name) if check.type.form else None
    if isinstance(field, forms.DateField):
        return compare_dates
    return compare_years if isinstance(field, forms.IntegerField) else compare_wording
