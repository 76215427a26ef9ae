"""What a report says, composed once as it is issued."""

from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from bgv.models import Outcome, Task
from bgv.registry import check_types
from bgv.reports.content import TONES, show_day, show_time
from bgv.reports.findings import ReportedCheck, Row
from bgv.reports.source_names import name_hider
from chat.languages import script_of
from core.languages import in_english


def summarise(checks: Sequence[ReportedCheck]) -> tuple[str, str]:
    """The text and its tone. It is green only if every claim was checked, and confirmed independently."""
    outcomes = {each.check.outcome for each in checks}
    adverse = {
        Outcome.MAJOR_DISCREPANCY: _("At least one check found a major discrepancy."),
        Outcome.UNABLE_TO_VERIFY: _("At least one claim could not be verified."),
        Outcome.MINOR_DISCREPANCY: _("At least one check found a minor discrepancy."),
    }
    found = [outcome for outcome in adverse if outcome in outcomes]
    if not found and Outcome.VERIFIED not in outcomes:
        return _("There was nothing to check."), "neutral"
    sentences = [adverse[outcome] for outcome in found]
    if not found and any(each.check.outcome == Outcome.VERIFIED and not each.has_own_verdict for each in checks):
        sentences.append(_("Every claim that was checked was verified."))
    verdict = _("%(check)s: %(verdict)s.")
    sentences += [
        verdict % {"check": each.check.label, "verdict": each.check.verdict} for each in checks if each.has_own_verdict
    ]
    limited = [each.check.label for each in checks if each.is_limited]
    # A second employer's place that was left empty is no claim, but "I have had no employer" is.
    skipped = [each.check for each in checks if each.check.outcome == Outcome.NOT_APPLICABLE]
    unchecked = [check.label for check in skipped if check.claim or check.number == 1]
    if limited:
        sentences.append(_("Not confirmed in full by an independent source: %s.") % ", ".join(limited))
    if unchecked:
        sentences.append(_("Not checked: %s.") % ", ".join(unchecked))
    return " ".join(sentences), TONES[found[0]] if found else "neutral" if limited or unchecked else "good"


def qualify_by_name(task: Task, summary: str, tone: str) -> tuple[str, str]:
    """A name mismatch goes before the summary, unless staff have cleared it."""
    names = {"invited": task.invited_name}
    differs = _("The name on the card differs from %(invited)s, for whom this was requested.") % names
    if script_of(task.invited_name) not in map(script_of, [task.name, task.reading.get("name", task.name)]):
        differs = (
            _(
                "This was requested for %(invited)s. The card's name is in another script, so it was not matched "
                "automatically."
            )
            % names
        )
    if task.name_review == Task.NameReview.SAME_PERSON:
        return " ".join([summary, differs, _("Our staff found it to be the same person.")]), tone
    if task.name_review == Task.NameReview.OTHER_PERSON:
        refuted = _(
            "Our staff could not match the card to %(invited)s, for whom this was requested. "
            "The results below are about the card that was given, and do not verify %(invited)s."
        )
        return refuted % names, "bad"
    return f"{differs} {summary}", "bad" if tone == "bad" else "warning"


def who_consented(task: Task) -> str:
    """A requester who passed on the link could have consented in the candidate's name."""
    if not task.requester_held_link:
        return ""
    held = _("%s held the candidate's link, and was to pass it on.") % task.requester
    if confirmed_at := task.consents.latest("given_at").confirmed_at:
        called = _("On %s our staff called the number that the client gave, and the person confirmed their consent.")
        return f"{held} {called % show_day(confirmed_at)}"
    return held + " " + _("Nobody confirmed who consented.")


def describe_identity(task: Task) -> str:
    if not task.card:
        return _("None on file. The candidate typed their details.")
    document = task.get_id_type_display()
    return document if task.checks_pan else _("%s, from the candidate. It was not checked with its issuer.") % document


def particulars(task: Task) -> list[Row]:
    consent = task.consents.latest("given_at")
    consented = {"time": show_time(consent.given_at), "version": consent.notice_version}
    notice_language = str(translation.get_language_info(consent.language)["name_translated"])
    rows = [
        (_("Client"), task.requester or _("The candidate, for their own use")),
        (_("Employee ID"), task.employee_id),
        (_("Client's reference"), task.partner_reference),
        (_("Package"), pgettext("package", "Standard") if task.package_name == "Standard" else task.package_name),
        (
            _("Identity document"),
            describe_identity(task),
        ),
        (_("Consent"), _("Given on %(time)s, to version %(version)s of the notice") % consented),
        (_("Language of the notice"), "" if consent.language == settings.LANGUAGE_CODE else notice_language),
        (_("Who consented"), who_consented(task)),
        (_("Email"), _("None. Requests and findings were shown only in their chat.") if task.has_no_email else ""),
    ]
    return [row for row in rows if row[1]]


def not_checked(task: Task) -> list[str]:
    left_out = [each.label for each in check_types.values() if each not in task.types]
    return [
        _("No face match was made, and we did not test that the person holds the original identity document."),
        _("Police and credit records were not searched."),
        *(_("%s was not part of this package.") % label for label in left_out),
    ]


def compose(task: Task) -> tuple[dict[str, Any], dict[str, Any]]:
    """The candidate's copy and the full one, in English. The first holds itself in each other language too."""
    decided = list(task.checks.prefetch_related("evidence__attachments"))
    with in_english():
        hide_names, copies = name_hider(task), {}
        in_full = full_copy(task, [ReportedCheck(check) for check in decided])
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            checks = [ReportedCheck(check) for check in decided]
            copies[language] = overview(task, checks) | {"checks": [each.for_candidate(hide_names) for each in checks]}
    return copies.pop(settings.LANGUAGE_CODE) | {"translations": copies}, in_full


def overview(task: Task, checks: Sequence[ReportedCheck]) -> dict[str, Any]:
    summary, tone = summarise(checks)
    if task.name_differs:
        summary, tone = qualify_by_name(task, summary, tone)
    if task.requester_held_link and not task.consents.latest("given_at").confirmed_at:
        summary += " " + _("The client held the link, and nobody confirmed who consented.")
    if task.simulated:
        summary = _("Simulated result: %s Nothing was really checked, so this report proves nothing.") % summary
    return {
        "name": task.name,
        "summary": summary,
        "tone": "warning" if task.simulated else tone,
        "particulars": particulars(task),
        "not_checked": not_checked(task),
    }


def full_copy(task: Task, checks: Sequence[ReportedCheck]) -> dict[str, Any]:
    answers = [(check, answer) for check in checks for answer in check.answers]
    numbers = {answer.pk: number for number, (_check, answer) in enumerate(answers, 1)}
    annexes = [check.annex(answer, numbers[answer.pk]) for check, answer in answers]
    return overview(task, checks) | {"checks": [check.in_full(numbers) for check in checks], "annexes": annexes}
