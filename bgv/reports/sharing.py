"""Who may open a report, and which copy they get. Every page, PDF, API call and export goes through this."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum, auto
from functools import cached_property
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from bgv.models import Check, Order, Report, Task
from core.audit import audit
from core.languages import active_language

# Reports stored by 0.1.0 and 0.2.0 have none of these parts.
BLANK_REPORT: dict[str, Any] = {"particulars": [], "annexes": []}
BLANK_CHECK: dict[str, Any] = {
    "number": 1,
    "is_limited": False,
    "method": "",
    "compared": [],
    "caveats": [],
    "reply": [],
}


class Reader(Enum):
    CANDIDATE = auto()
    LINK_HOLDER = auto()  # someone to whom the candidate gave a share link
    REQUESTER = auto()
    STAFF = auto()


@dataclass(frozen=True)
class Copy:
    report: Report
    reader: Reader
    language: str = field(default_factory=active_language)

    @property
    def task(self) -> Task:
        return self.report.task

    @property
    def version(self) -> int:
        return self.report.version

    @property
    def issued_at(self) -> datetime:
        return self.report.issued_at

    @property
    def is_full(self) -> bool:
        """Sources answer in confidence, so only these readers learn who they were and all that they said."""
        return self.reader in (Reader.REQUESTER, Reader.STAFF)

    @property
    def translation(self) -> dict[str, Any] | None:
        """Only the candidate's copy has any, and only in the languages that were there when it was issued."""
        return None if self.is_full else self.report.content.get("translations", {}).get(self.language)

    @cached_property
    def content(self) -> dict[str, Any]:
        stored = (self.is_full and self.report.full_content) or self.translation or self.report.content
        return BLANK_REPORT | stored | {"checks": [BLANK_CHECK | check for check in stored["checks"]]}

    def about(self, check: Check) -> dict[str, Any]:
        return next(each for each in self.content["checks"] if (each["kind"], each["number"]) == check.slot)


def is_shared(task: Task) -> bool:
    """Whether the consent in force names the requester."""
    consent = task.consent
    return bool(task.requester and consent and consent.recipient == task.requester)


def may_open(task: Task, reader: Reader) -> bool:
    if reader == Reader.REQUESTER:
        return is_shared(task)
    return reader == Reader.CANDIDATE or task.consent is not None


def open_copy(task: Task, reader: Reader, actor: str) -> Copy | None:
    """The latest report, if that reader may have it, with the opening logged. The caller checks who is asking."""
    report = task.reports.order_by("version").last() if may_open(task, reader) else None
    if report is None:
        return None
    audit(actor, "report.opened", report, conversation_id=task.conversation_id)
    return Copy(report, reader)


def open_for_requester(task: Task, actor: str) -> Copy | None:
    return open_copy(task, Reader.REQUESTER, actor)


def providers_reports(task: Task, reader: Reader) -> QuerySet[Order]:
    """The orders whose own PDF that reader may open. It cannot be edited, and may name sources or show documents."""
    orders = task.all_orders.exclude(report_file="")
    if reader == Reader.CANDIDATE:  # unless their notice said that their copy leaves the sources out
        may_have_them = not task.consents.filter(covers_sources=True).exists()
    else:
        may_have_them = reader == Reader.STAFF and may_open(task, reader)
    return orders if may_have_them else orders.none()


def limited_checks(task_ids: Collection[UUID]) -> dict[UUID, set[tuple[str, int]]]:
    """The kind and number of each check that a task's latest report calls verified on limited evidence."""
    reports = Report.objects.filter(task__in=task_ids).order_by("version").values_list("task", "content")
    return {
        task_id: {(each["kind"], each["number"]) for each in content.get("checks", []) if each.get("is_limited")}
        for task_id, content in reports
    }
