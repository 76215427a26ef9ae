"""Checks and questions as 0.1.0 and 0.2.0 stored them, in mid-journey."""

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from bgv.models import Question
from bgv.models.checks import Step
from bgv.states import State
from bgv.steps import staff
from core.models import AuditEntry
from tests.bgv.journey import Candidate
from tests.bgv.partners.company import Company
from tests.bgv.verifiers import MAJOR, check_of, does, ordered_by, time_machine
from tests.console.staff import hire

BEFORE = ("bgv", "0011_sources_and_their_requests")  # the last one with no steps


@pytest.mark.django_db(transaction=True)
def test_each_check_carries_on_from_where_it_stood(request, monkeypatch):
    done = Candidate().gets_a_report()
    gateway, harbour = request.getfixturevalue("gateway"), Company(simulated=False)
    asha = ordered_by(harbour, gateway)
    for name in "meera", "ravi":
        hire("reviewer", name)

    call_command("migrate", *BEFORE, verbosity=0)
    try:
        old = MigrationLoader(connection).project_state(BEFORE).apps.get_model("bgv", "Check").objects
        old.filter(task__conversation=done.id, kind="education").update(**MAJOR)
        hers = {check.kind: check for check in old.filter(task__conversation=asha.id)}
        decided = {"checked_by": "Desk staff", "checked_at": timezone.now()}
        old.filter(pk=hers["pan"].pk).update(outcome="verified", finding="Agrees.", **decided)
        old.filter(pk=hers["education"].pk).update(**MAJOR, **decided)
        target = f"bgv.check:{hers['education'].pk}"
        AuditEntry.objects.create(actor="staff:meera", action="check.decided", target=target, conversation_id=asha.id)
        hers["pan"].questions.create(text="No longer needed")
        hers["employment"].questions.create(text="Which branch?", answer="Madurai", answered_at=timezone.now())
        hers["address"].questions.create(text="Which floor?")
    finally:
        call_command("migrate", verbosity=0)
    time_machine(monkeypatch)(minutes=5)

    assert {check.step for check in done.task.checks} == {Step.FINAL}
    assert check_of(done).outcome == "major_discrepancy"
    assert [check.step for check in asha.task.checks] == [Step.FINAL, Step.WAITING, Step.CLAIMED, Step.SECOND_REVIEW]
    assert [each.text for each in Question.objects.open()] == ["Which floor?"]

    asha.says("status").hears("Which floor?").submits("answer", answer="The second")
    does("meera", asha, staff.accept_answer, "address")
    for kind in "address", "employment":
        does("meera", asha, staff.record_outcome, kind, outcome="verified", finding="As stated.")
    assert does("ravi", asha, staff.approve_finding).presses("Report it without").state == State.REPORT_READY
    assert harbour.get(f"{asha.path}report/").json()["checks"][-1]["finding"] == MAJOR["finding"]
