"""The provident fund's records as evidence. They show no job title, and a job that they lack may still be real."""

from collections.abc import Sequence
from datetime import date

from django.utils.translation import gettext_noop

from bgv.checks.comparing import compare_wording
from bgv.checks.results import begin_check
from bgv.evidence.recording import add_evidence
from bgv.models import Check, Evidence, Outcome, Task
from bgv.providers.cashfree.client import RecentJob, cashfree
from chat.turns import Turn

KIND = "employment"


def begin_lookup(turn: Turn, round: int) -> Check | None:
    """The most recent job that is still to be decided. Raises `NotNow` if the verification has ended."""
    task = turn.conversation.task
    check = task.checks.undecided().filter(kind=KIND, round=round).first()
    return begin_check(turn, check) if check else None  # the call is paid for, so it counts as work begun


def look_up(task: Task, employer: str) -> list[RecentJob]:
    """Every attempt has the same id, which Cashfree runs only once."""
    assert task.birth_date
    return cashfree().recent_jobs(
        verification_id=f"job-{task.pk.hex}-{task.round}",
        name=task.name,
        birth_date=task.birth_date,
        phone=task.phone.removeprefix("+91"),
        employer=employer,
        pan=task.pan,
    )


def record_jobs(turn: Turn, asked_about: Check, jobs: Sequence[RecentJob]) -> None:
    """An employer that the candidate did not name is left out, since no check is about it."""
    checks = [each for each in turn.conversation.task.checks.filter(kind=KIND, round=asked_about.round) if each.claim]
    matched = {check: job for job in jobs if (check := closest_claim(job, checks))}
    for check, job in matched.items():
        found = {field: day for field, day in {"started": job.started, "ended": job.ended}.items() if day}
        record(turn, check, f"They list a job at {job.employer}. They do not show a job title.", found)
    if asked_about not in matched:
        record(
            turn,
            asked_about,
            gettext_noop("They do not list this job. Many real jobs are not listed, so that proves nothing."),
            {},
        )


def closest_claim(job: RecentJob, checks: Sequence[Check]) -> Check | None:
    """The records have an employer's legal name, and a person may have worked there twice."""
    alike = [
        each for each in checks if compare_wording(each.claim["employer"], job.employer) != Outcome.MAJOR_DISCREPANCY
    ]
    started = job.started or date.max
    return min(alike, key=lambda each: abs(date.fromisoformat(each.claim["started"]) - started), default=None)


def record(turn: Turn, check: Check, remark: str, found: dict[str, date]) -> None:
    given_by, remarks = (
        {"organisation": gettext_noop("EPFO, through Cashfree")},
        {gettext_noop("Recent provident fund records"): remark},
    )
    add_evidence(turn, check, Evidence.Method.PROVIDER, given_by=given_by, found=found, remarks=remarks)
