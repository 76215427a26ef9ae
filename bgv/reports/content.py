"""A copy of a report, as its page and its PDF show it."""

from datetime import date, datetime
from typing import Any

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from bgv.models import Outcome
from bgv.reports.sharing import Copy, Reader

TONES = {
    Outcome.VERIFIED: "good",
    Outcome.MINOR_DISCREPANCY: "warning",
    Outcome.MAJOR_DISCREPANCY: "bad",
    Outcome.UNABLE_TO_VERIFY: "warning",
    Outcome.NOT_APPLICABLE: "neutral",
}


def show_day(day: date) -> str:
    return date_format(timezone.localtime(day) if isinstance(day, datetime) else day, "j F Y")


def show_time(moment: datetime) -> str:
    return date_format(timezone.localtime(moment), "j F Y, H:i T")


def name_copy(copy: Copy) -> str:
    if not copy.is_full:
        return _("Candidate's copy")
    return _("Requester's copy") if copy.reader == Reader.REQUESTER else _("Staff copy")


def explain_copy(copy: Copy) -> str:
    if not (copy.report.full_content or {}).get("annexes"):
        return ""
    if copy.is_full:
        return _("Confidential: this copy names sources and annexes their answers. Do not pass it to the candidate.")
    return _("This copy leaves out the sources' names, letters and confidential remarks.")


def present(copy: Copy) -> dict[str, Any]:
    """The stored content, with the disputes as they stand today."""
    report, task = copy.report, copy.task
    disputes = [
        [
            (_("Disputed on %s") % show_day(dispute.raised_at), dispute.complaint),
            (_("Our answer"), dispute.resolution or _("Under review")),
        ]
        for dispute in task.disputes.on_report()
    ]
    translated = _("This is a translation of the report, which was issued in English.") if copy.translation else ""
    edition = _("%(reference)s · version %(version)d · issued %(day)s")
    return {
        **copy.content,
        "title": _("Background verification report"),
        "edition": edition % {"reference": task, "version": report.version, "day": show_day(report.issued_at)},
        "copy": name_copy(copy),
        "about_copy": " ".join(filter(None, [explain_copy(copy), translated])),
        "language": copy.language,
        "simulated": task.simulated,
        "disputes": disputes,
        "authenticity_url": report.authenticity_url,
        "headings": {
            "results": _("Results"),
            "detail": _("Detail"),
            "claimed": _("What was claimed"),
            "found": _("What was found"),
            "decision": _("Finding and method"),
            "disputes": _("Disputes"),
            "not_checked": _("What was not checked"),
            "annexes": _("Annexes"),
            "authenticity": _("Check that this report is authentic"),
            "scan": _("Scan the code, or open this address:"),
        },
    }
