"""A report on an invented person, composed by the code that composes real ones."""

import time
from datetime import date
from functools import lru_cache
from typing import Any
from uuid import uuid4

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from bgv.models import Document, Evidence, Outcome, Package, Task
from bgv.models.checks import Step
from bgv.registry import IDENTITY_KIND, STAFF, check_types
from bgv.reports.composing import compose
from bgv.reports.content import present
from bgv.reports.sharing import Copy, Reader
from chat.models import Conversation
from core.languages import active_language

SAMPLE_CODE = "sample"  # no issued report can have it
KEPT_SECONDS = 300


def sample_report() -> dict[str, Any]:
    """As `present` gives it, with the checks of the package that the chat sells."""
    package = Package.objects.filter(is_default=True).first()
    kinds = package.kinds if package else list(check_types)
    return kept_sample(tuple(kinds), active_language(), time.time() // KEPT_SECONDS)


@lru_cache(maxsize=16)
def kept_sample(kinds: tuple[str, ...], language: str, period: float) -> dict[str, Any]:
    """In the process, so that the page needs no Redis. The last two arguments only tell one sample from another."""
    return compose_sample(list(kinds))


@transaction.atomic
def compose_sample(kinds: list[str]) -> dict[str, Any]:
    """A report is composed from rows, so they are written and then rolled back."""
    task = invent_task(kinds)
    content, full_content = compose(task)
    report = task.reports.create(version=1, code=SAMPLE_CODE, content=content, full_content=full_content)
    shown = present(Copy(report, Reader.CANDIDATE))
    transaction.set_rollback(True)
    warning = _("This is a sample. The person and every finding are invented, so it proves nothing.")
    return shown | {
        "title": _("Sample report"),
        "summary": f"{warning} {shown['summary']}",
        "tone": "warning",
        "simulated": True,
        "banner": _("Sample: an invented person, and nothing was checked"),
        "headings": shown["headings"] | {"authenticity": _("A real report can be checked for authenticity here")},
    }


def invent_task(kinds: list[str]) -> Task:
    conversation = Conversation.objects.create(reference="VD-SAMPLE", visitor=uuid4(), language=active_language())
    task = Task.objects.create(
        conversation=conversation,
        simulated=False,  # or it would read as the sandbox's reports do, and not as a real one
        package_name=_("Sample"),
        check_kinds=kinds,
        price=0,
        fewest_days=0,
        most_days=0,
        name=_("Sample Candidate"),
        pan="AAAPA0000A",
        birth_date=date(1995, 1, 1),
        claims={kind: dict(check_types[kind].sample_claim) for kind in kinds},
    )
    task.consents.create(notice_version="0")
    task.documents.create(kind=IDENTITY_KIND, status=Document.Status.SCREENED)
    for kind in kinds:
        invent_check(task, kind)
    return task


def invent_check(task: Task, kind: str) -> None:
    now = timezone.now()
    check = task.all_checks.create(
        round=task.round,
        kind=kind,
        provider=STAFF,
        step=Step.FINAL,
        outcome=Outcome.VERIFIED,
        finding=_("Nothing was found that differs from the claim."),
        checked_by=_("Sample Checker"),
        checked_at=now,
    )
    found = {field: str(check.claim.get(field, "")) for field, _label, _shown in check.type.claim_rows(check)}
    if check.type.source_kind:
        method = Evidence.Method.SOURCE_ANSWER
    elif check.type.home_pin_code(check):
        method, found = Evidence.Method.LOCATION, {}
    else:
        method = Evidence.Method.PROVIDER
    check.evidence.create(
        method=method,
        vouched_by=Evidence.VouchedBy.STAFF if check.type.source_kind else "",
        recorded_at=now,
        found=found,
        comparison=dict.fromkeys(found, Outcome.VERIFIED),
    )
