"""The one way in for evidence."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date, datetime
from typing import Any
from uuid import UUID

from django import forms
from django.utils import timezone

from bgv.checks.arrivals import evidence_arrived
from bgv.checks.comparing import Comparer, compare_dates, compare_wording, compare_years, propose
from bgv.checks.results import begin_check, current_check
from bgv.evidence.attachments import settle_attachments
from bgv.failure import NotNow
from bgv.models import Attachment, Check, Evidence, Outcome
from chat.masking import mask_identifiers, mask_reference
from chat.turns import Turn
from core.audit import audit
from core.languages import in_english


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
    location: dict[str, Any] | None = None,
    suggests: str = "",
    from_candidates_browser: bool = False,
    attachments: Sequence[Attachment] = (),
) -> Evidence:
    """Raises `NotNow` if the check is not under way, as after a withdrawal.

    `found` has the claim's own value for a field that is confirmed, and leaves out one that nothing was said about.
    Evidence that speaks of no field may give the outcome that it `suggests`.
    """
    # What the candidate sends is no work of ours, so it leaves their right to a refund as it is.
    check = (current_check if method == Evidence.Method.LOCATION else begin_check)(turn, check)
    texts = {field: as_text(value) for field, value in (found or {}).items()}
    evidence = Evidence(
        about=check,
        method=method,
        given_by=masked(given_by),
        vouched_by=vouched_by,
        given_at=given_at or timezone.now(),
        recorded_by=turn.actor,
        found={field: mask_reference(text) for field, text in texts.items()},
        has_no_record=has_no_record,
        remarks=masked(remarks),
        confidential=masked(confidential),
        location=location,
        from_candidates_browser=from_candidates_browser,
        comparison={field: compare(check, field, text) for field, text in texts.items()},
    )
    earlier = list(check.evidence.all())
    standing = earlier[-1].proposal if earlier else ""
    evidence.proposal = proposal_for(check, [*earlier, evidence]) or suggests or standing
    evidence.save()
    audit(turn.actor, "evidence.added", check, conversation_id=turn.conversation.pk, outcome=evidence)
    check.attachments.filter(pk__in=[each.pk for each in attachments], evidence=None).update(evidence=evidence)
    for attachment in evidence.attachments.all():
        turn.enqueue("bgv.screen_attachment", attachment_id=str(attachment.pk))
    pass_on_evidence(turn, evidence)
    return evidence


def finish_screening(turn: Turn, attachment_id: UUID | str, status: Attachment.Status) -> None:
    waiting = Attachment.objects.filter(pk=attachment_id, status=Attachment.Status.WAITING)
    if attachment := waiting.first():
        settle_attachments(turn, waiting, status)
        if attachment.evidence:
            with suppress(NotNow):  # the verification has ended since
                pass_on_evidence(turn, attachment.evidence)


def pass_on_evidence(turn: Turn, evidence: Evidence) -> None:
    """Only once the check's files are screened, or a report could go out without a source's letter."""
    unscreened = evidence.about.attachments.filter(status=Attachment.Status.WAITING, evidence__isnull=False)
    if evidence.method != Evidence.Method.NO_ANSWER and not unscreened.exists():
        evidence_arrived(turn, evidence.about)


def proposal_for(check: Check, evidence: Sequence[Evidence]) -> str:
    if any(each.has_no_record for each in evidence):
        return Outcome.MAJOR_DISCREPANCY
    fields = [field for field, _label, _shown in check.type.claim_rows(check)]
    return propose(fields, [each.comparison for each in evidence])


def compare(check: Check, field: str, found: str) -> Outcome:
    return comparer_for(check, field)(as_text(check.claim.get(field)), found)


def comparer_for(check: Check, name: str) -> Comparer:
    if name in check.type.comparers:
        return check.type.comparers[name]
    field = check.type.form.base_fields.get(name) if check.type.form else None
    if isinstance(field, forms.DateField):
        return compare_dates
    return compare_years if isinstance(field, forms.IntegerField) else compare_wording


def as_text(value: Any) -> str:
    return "" if value is None else str(value)


@in_english()  # a label may be lazy
def masked(texts: Mapping[str, str] | None) -> dict[str, str]:
    return {str(name): mask_identifiers(text) for name, text in (texts or {}).items() if text}
