"""What a report says, composed once as it is issued."""

from typing import Any

from django.utils.translation import gettext as _

from bgv.models import Check, Outcome, Task
from bgv.registry import check_types
from bgv.reports.content import TONES, show_time


def summarise(outcomes: set[str]) -> tuple[str, str]:
    """The sentence and tone of the worst outcome."""
    for outcome, sentence in [
        (Outcome.MAJOR_DISCREPANCY, _("At least one check found a major discrepancy.")),
        (Outcome.UNABLE_TO_VERIFY, _("At least one claim could not be verified.")),
        (Outcome.MINOR_DISCREPANCY, _("At least one check found a minor discrepancy.")),
        (Outcome.VERIFIED, _("Every claim that was checked was verified.")),
    ]:
        if outcome in outcomes:
            return sentence, TONES[outcome]
    return _("There was nothing to check."), "neutral"


def qualify_by_name(task: Task, summary: str, tone: str) -> tuple[str, str]:
    """A name mismatch goes before the summary, unless staff have cleared it."""
    names = {"invited": task.invited_name}
    differs = _("The name on the card differs from %(invited)s, for whom this was requested.") % names
    if task.name_review == Task.NameReview.SAME_PERSON:
        return " ".join([summary, differs, _("Our staff found it to be the same person.")]), tone
    if task.name_review == Task.NameReview.OTHER_PERSON:
        refuted = _(
            "Our staff could not match the card to %(invited)s, for whom this was requested. "
            "The results below are about the card that was given, and do not verify %(invited)s."
        )
        return refuted % names, "bad"
    return f"{differs} {summary}", "bad" if tone == "bad" else "warning"


def describe_check(task: Task, check: Check) -> dict[str, Any]:
    assert check.checked_at
    verdict, tone = check.get_outcome_display(), TONES[Outcome(check.outcome)]
    if task.name_review == Task.NameReview.OTHER_PERSON:
        verdict, tone = _("%s, but for someone else") % verdict, "neutral"
    return {
        "kind": check.kind,
        "title": check.get_kind_display(),
        "outcome": check.outcome,
        "verdict": verdict,
        "tone": tone,
        "claimed": check.type.report_rows(task),
        "found": [(_("Finding"), check.finding), (_("By"), check.checked_by), (_("When"), show_time(check.checked_at))],
    }


def compose(task: Task) -> dict[str, Any]:
    summary, tone = summarise({check.outcome for check in task.checks})
    not_checked = [
        _("No face match was made, and we did not test that the person holds the original card."),
        _("Criminal, court and credit records were not searched."),
        *(
            _("%s was not part of this package.") % each.label
            for each in check_types.values()
            if each not in task.types
        ),
    ]
    if task.name_differs:
        summary, tone = qualify_by_name(task, summary, tone)
    if task.simulated:
        summary = _("Simulated result: %s Nothing was really checked, so this report proves nothing.") % summary
    return {
        "name": task.name,
        "summary": summary,
        "tone": "warning" if task.simulated else tone,
        "checks": [describe_check(task, check) for check in task.checks],
        "not_checked": not_checked,
    }
