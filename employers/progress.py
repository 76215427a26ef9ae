"""How far one hire's checks have come, for their employer. Nothing here may depend on what a check found."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from bgv.models import Check, Task
from bgv.models.checks import INTERRUPTED
from bgv.models.checks import Step as CheckStep
from bgv.states import State
from bgv.steps.details import EMAIL, IDENTITY
from employers.board import OVER, Step
from employers.models import Organisation


class Stage(TextChoices):
    """A check's step, as an employer sees it."""

    NOT_STARTED = "not_started", _("Not started")
    UNDER_WAY = "under_way", _("Under way")
    WITH_SOURCE = "with_source", _("With the source")
    WITH_CANDIDATE = "with_candidate", _("With the candidate")
    ON_HOLD = "on_hold", _("On hold")
    IN_REVIEW = "in_review", _("In review")


# Only an adverse finding gets a second review or a reply. So every later step, the last one too, reads "In review".
STAGES: dict[str, Stage] = {
    CheckStep.CLAIMED: Stage.UNDER_WAY,
    CheckStep.WITH_SOURCE: Stage.WITH_SOURCE,
    CheckStep.WAITING: Stage.WITH_CANDIDATE,
    CheckStep.ON_HOLD: Stage.ON_HOLD,
}


@dataclass(frozen=True)
class CheckProgress:
    title: str
    stage: Stage = Stage.NOT_STARTED
    missing: StrOrPromise = ""


@dataclass(frozen=True)
class Progress:
    checks: list[CheckProgress]
    missing: list[StrOrPromise] = field(default_factory=list)  # before any check can start
    due_at: datetime | None = None
    is_paused: bool = False

    @property
    def is_any_in_review(self) -> bool:
        return any(check.stage == Stage.IN_REVIEW for check in self.checks)


def progress_of(invitation: Any) -> Progress | None:
    """For one of `board.candidates`, from the invitation until its report or its end."""
    if invitation.step in (Step.REPORT, *OVER) or invitation.organisation.status != Organisation.Status.APPROVED:
        return None
    task = invitation.task
    if invitation.step == Step.CHECKS and (checks := list(task.checks)):
        # Not by `paused_at`: the clock also stops for the candidate's reply.
        is_paused = any(check.step in INTERRUPTED for check in checks)
        is_revocable = invitation.is_revocable
        lines = [progress_of_check(check, is_revocable) for check in checks]
        return Progress(lines, due_at=task.due_at, is_paused=is_paused)
    terms = task or invitation.package
    return Progress([CheckProgress(terms.slot_label(slot)) for slot in terms.slots], missing_details(invitation))


def progress_of_check(check: Check, is_revocable: bool) -> CheckProgress:
    """A checker's question is never quoted, since it may hint at a finding."""
    stage = STAGES.get(check.step, Stage.IN_REVIEW)
    if stage == Stage.UNDER_WAY and is_revocable:  # "Under way" would tell them that its price is spent
        return CheckProgress(check.label)
    if stage != Stage.WITH_CANDIDATE:
        return CheckProgress(check.label, stage)
    if check.questions.unanswered().exists():
        return CheckProgress(check.label, stage, _("An answer to the checker's request"))
    if check.questions.open().exists():  # they have answered, and staff have yet to accept it
        return CheckProgress(check.label, Stage.UNDER_WAY)
    return CheckProgress(check.label, stage, _("Permission to contact their current employer"))


def missing_details(invitation: Any) -> list[StrOrPromise]:
    task: Task | None = invitation.task
    terms = task or invitation.package
    claims: dict[str, StrOrPromise] = {
        slot.key: _("%s details") % terms.slot_label(slot) for slot in terms.slots if slot.type.form
    }
    document = _("PAN card") if terms.checks_pan else _("Identity document")
    if task is None or task.consent is None:
        return [_("Consent"), document, *claims.values()]
    if task.state == State.PAN_UPLOAD_REQUESTED:
        return [document, *(label for key, label in claims.items() if key not in task.claims)]
    labels = claims | {IDENTITY: _("Confirming their name and birth date"), EMAIL: _("Confirming their email")}
    return [labels[key] for key in task.to_collect if key in labels]
