"""What the verifier's page says about a check: what it waits for, and the claim beside the evidence."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from bgv.checks.answers import BACK_TO_STAFF_AFTER
from bgv.checks.comparing import WORST_FIRST
from bgv.checks.flags import flags_for
from bgv.models import Check, Evidence, Outcome, SourceRequest
from bgv.models.checks import Step
from bgv.registry import STAFF
from bgv.reports.content import TONES, show_day, show_time
from bgv.states import REPORTED
from core.audit import username_of


def waits_for(check: Check) -> str:
    """One sentence, which holds nothing that was claimed or found."""
    match check.step:
        case Step.FINAL:
            return _("It is on the report.") if check.task.state in REPORTED else _("It is ready for the report.")
        case Step.SECOND_REVIEW if not check.pending_decision.decided_by:
            return _("The claim is flagged, so this result waits for a reviewer to release it.")
        case Step.SECOND_REVIEW:
            maker = username_of(check.pending_decision.decided_by)
            return _("Waiting for a reviewer other than %s to release it.") % maker
        case Step.REPLY if check.task.conversation.taken_by_id:
            return _("The candidate cannot reply until staff hand their conversation back to the assistant.")
        case Step.REPLY if check.reply_due_at:
            return _("Waiting for the candidate's reply, until %s.") % show_time(check.reply_due_at)
        case Step.REPLY | Step.DECIDED:
            return _("Decided. It moves on once all checks are ordered.")
        case Step.ON_HOLD:
            return _("On hold until someone resumes it.")
        case Step.WAITING if check.questions.open().exists():
            return waits_for_answer(check)
    if request := check.source_requests.open().first():
        return waits_for_source(request)
    if check.step == Step.READY:
        return _("Ready to decide.")
    if check.provider == STAFF:
        return _("Waiting for staff to check it.")
    return _("With %s.") % (check.partner or check.get_provider_display())


def waits_for_answer(check: Check) -> str:
    unanswered = check.questions.unanswered().order_by("pk").first()
    if unanswered is None or check.questions.to_accept().exists():
        return _("The candidate has answered. Accept that, or ask again.")
    if unanswered.asked_at <= timezone.now() - BACK_TO_STAFF_AFTER:
        return _("The candidate has not answered since %s, and the reminders are over.") % show_day(unanswered.asked_at)
    return _("Waiting for the candidate's answer, asked for on %s.") % show_day(unanswered.asked_at)


def waits_for_source(request: SourceRequest) -> str:
    if request.status == SourceRequest.Status.NEEDS_APPROVAL:
        return _("Waiting for staff to approve the email to the source.")
    if request.sent_at:
        return _("Waiting for the source, written to on %s.") % show_day(request.sent_at)
    if allowed_from := request.about.type.may_contact_from(request.about):
        return _("The source will be written to from %s.") % show_day(max(allowed_from, timezone.localdate()))
    return _("Waiting for the candidate to allow us to contact the source.")


@dataclass(frozen=True)
class Row:
    label: str
    claimed: str
    found: str = ""
    outcome: Outcome | None = None

    @property
    def tone(self) -> str:
        return TONES[self.outcome] if self.outcome else ""

    @property
    def verdict(self) -> str:
        short = {
            Outcome.VERIFIED: _("Agrees"),
            Outcome.MINOR_DISCREPANCY: _("Minor"),
            Outcome.MAJOR_DISCREPANCY: _("Major"),
        }
        return str(short.get(self.outcome, self.outcome.label)) if self.outcome else ""


def compared_rows(check: Check, evidence: Sequence[Evidence]) -> list[Row]:
    """Each claimed value, beside the evidence that differs from it most, as the proposal goes by that."""
    rows = {label: Row(label, claimed) for _field, label, claimed in check.type.claim_rows(check)}
    found = sorted((row for each in evidence for row in each.rows), key=lambda row: -WORST_FIRST.index(row[3]))
    rows |= {row[0]: Row(*row) for row in found}
    return list(rows.values())


def draft_finding(rows: Sequence[Row], evidence: Sequence[Evidence]) -> str:
    """For the verifier to edit. It names nobody, since the candidate reads it too."""
    if any(each.has_no_record for each in evidence):
        return _("The source has no record of this person.")
    if not any(row.outcome for row in rows):
        return ""
    sentences = [
        (_("%(label)s: claimed %(claimed)s, found %(found)s.") if row.outcome else _("%(label)s: not confirmed."))
        % vars(row)
        for row in rows
        if row.outcome != Outcome.VERIFIED
    ]
    return " ".join(sentences) or _("The evidence agrees with the claim.")


def at_a_glance(check: Check) -> dict[str, Any]:
    evidence = list(check.evidence.prefetch_related("attachments"))
    rows = compared_rows(check, evidence)
    proposal = Outcome(evidence[-1].proposal) if evidence and evidence[-1].proposal else None
    return {
        "evidence": evidence,
        "rows": rows,
        "is_compared": any(row.outcome for row in rows),
        "has_no_record": any(each.has_no_record for each in evidence),
        "proposal": proposal,
        "proposal_tone": proposal and TONES[proposal],
        "proposed": proposal and check.verdict_for(proposal),
        "draft": draft_finding(rows, evidence),
        "flags": flags_for(check, evidence),
    }
