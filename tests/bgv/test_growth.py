"""What a page or a step costs must not grow faster than its job. `benchmarks.features` has the timings."""

from uuid import uuid4

import pytest
from django.utils import timezone

from bgv.checks.flags import flags_for
from bgv.evidence.recording import add_evidence
from bgv.models import Evidence, Source
from bgv.reports.composing import compose
from core.admin import page_of
from tests.bgv.evidence.cases import HR, being_checked, check_of
from tests.bgv.verifiers import decide_the_rest
from tests.console.staff import Staff
from tests.queries import queries_of

pytestmark = pytest.mark.django_db


def gets_letters(person, count):
    with person.turn("staff:meera") as turn:
        for _ in range(count):
            check, sender = check_of(person), HR | {"email": f"{uuid4().hex}@kestrel.example"}
            letter = add_evidence(turn, check, Evidence.Method.LETTER, given_by=sender, vouched_by="staff")
            letter.attachments.create(about=check, status="screened", pages=["page"])


def test_more_letters_cost_no_more_queries_to_review_or_to_report(gateway):
    ila, meera, counts = being_checked(gateway), Staff(), []
    for letters in 1, 5:
        gets_letters(ila, letters)
        decide_the_rest(ila, but="").task.checks.update(checked_at=timezone.now())
        page, task = page_of(check_of(ila)), ila.task
        meera.opens(page)
        counts.append((len(queries_of(lambda: meera.opens(page))), len(queries_of(lambda: compose(task)))))  # noqa: B023
    assert counts[0] == counts[1]
    assert [annex["pages"] for annex in compose(ila.task)[1]["annexes"]] == [["page"]] * 6


def test_the_directory_is_read_once_however_many_addresses_answered(gateway):
    gets_letters(ila := being_checked(gateway), 3)
    check = check_of(ila)
    made = queries_of(lambda: flags_for(check, list(check.evidence.all())))
    assert sum('FROM "bgv_source"' in query for query in made) == 1


def test_a_longer_list_of_sources_takes_no_more_queries():
    meera, counts = Staff(), []
    meera.opens("/admin/bgv/source/")
    for name in "Kestrel", "Osprey", "Kaveri":
        Source.objects.create(kind="employer", name=name, email=f"hr@{name}.example", simulated=False)
        counts.append(len(queries_of(lambda: meera.opens("/admin/bgv/source/"))))
    assert counts == [counts[0]] * 3
