"""Anything may happen to a check in any order. Its steps stay sound, and a requester sees nothing too early."""

import random
import re
from contextlib import suppress
from datetime import timedelta
from itertools import count, product

import pytest
from django.utils import timezone

from bgv.checks import results
from bgv.checks.arrivals import return_to_staff
from bgv.checks.steps import STOPS_THE_CLOCK, TRANSITIONS, advance, move
from bgv.failure import NotNow
from bgv.models import Check, Outcome
from bgv.models.checks import ADVERSE, INTERRUPTED, Step
from bgv.reports.issuing import issue_report
from bgv.states import REPORTED
from bgv.steps import staff
from chat.models import IllegalTransition
from tests.bgv.partners.company import Company
from tests.bgv.verifiers import VERIFIED, check_of, decide_the_rest, does, ordered_by, time_machine
from tests.console.staff import hire

KINDS, REVIEWERS = ["address", "education"], ["meera", "ravi"]


class Desk:
    """Takes random steps, and keeps its own account of what each finding has been through."""

    def __init__(self, seed, gateway, later):
        self.chance, self.later, self.numbers = random.Random(seed), later, count()
        self.company = Company(simulated=False)
        self.person = ordered_by(self.company, gateway)
        self.needs_review_by, self.needs_reply, self.asked_at = {}, set(), {}
        for kind in "pan", "employment":
            does("meera", self.person, staff.record_outcome, kind, **VERIFIED)

    def decide(self, name, kind, *, is_staffs=True):
        outcome, finding = (
            self.chance.choice([*Outcome, *[Outcome.MAJOR_DISCREPANCY] * 3]),
            f"Found{next(self.numbers)}x",
        )
        if is_staffs:
            does(name, self.person, staff.record_outcome, kind, outcome=outcome, finding=finding, reason="Looked")
        else:
            does(name, self.person, results.record_outcome, kind, outcome=outcome, finding=finding, by="An agency")
        if is_staffs and outcome in ADVERSE:
            self.needs_review_by[finding] = set(REVIEWERS) - {name}
        if outcome == Outcome.MAJOR_DISCREPANCY:
            self.needs_reply.add(finding)

    def approve(self, name, kind):
        does(name, self.person, staff.approve_finding, kind)
        assert name in self.needs_review_by.pop(check_of(self.person, kind).decision.finding)

    def finding_on_screen(self):
        form = self.person.opens(f"{self.person.url}forms/reply/")
        return next(iter(re.findall(r"Found\d+x", form.text)), None)

    def reply(self):
        self.needs_reply.discard(self.finding_on_screen())
        self.person.submits(self.chance.choice(["reply", "waive_reply"]), reply="It was renamed.")

    def wait(self):
        self.later(hours=self.chance.choice([1, 30, 47, 49]))
        self.needs_reply -= {each for each, at in self.asked_at.items() if timezone.now() - at >= timedelta(hours=48)}

    def reissue(self):
        with self.person.turn() as turn:
            if turn.conversation.state in REPORTED:
                issue_report(turn)

    def take_a_step(self):
        name, kind, person = self.chance.choice(REVIEWERS), self.chance.choice(KINDS), self.person

        def by_staff(step, **arguments):
            return lambda: does(name, person, step, kind, **arguments)

        deciding = [
            lambda: self.decide(name, kind),
            lambda: self.decide(name, kind, is_staffs=False),
            by_staff(staff.send_back, note="Look again"),
            *[lambda: self.approve(name, kind)] * 3,
            *[self.reply, self.wait, self.reissue],
        ]
        working = [
            by_staff(staff.ask_for_more, question=f"Letter {next(self.numbers)}"),
            by_staff(results.ask_for_more, text=f"Payslip {next(self.numbers)}"),
            *map(by_staff, [staff.accept_answer, staff.withdraw_request, staff.end_hold]),
            by_staff(staff.hold_check, note="The registrar is away"),
            by_staff(return_to_staff, reason="No answer"),
            by_staff(lambda turn, check: advance(check, Step.WITH_SOURCE)),
            lambda: person.submits("answer", answer="Here"),
            self.wait,
        ]
        is_deciding = self.chance.random() < (0.9 if check_of(person, kind).is_decided else 0.15)
        with suppress(NotNow):
            self.chance.choice(deciding if is_deciding else working)()

    def assert_sound(self):
        for check in self.person.task.checks:
            assert (check.paused_at is not None) == (check.step in STOPS_THE_CLOCK)
            assert (check.pending is not None) == (check.step in (Step.SECOND_REVIEW, Step.REPLY))
            assert (check.reply_due_at is not None) == (check.step == Step.REPLY)
            assert bool(check.resume_step) == (check.step in INTERRUPTED)
            assert check.step == Step.ON_HOLD or check.questions.open().exists() == (check.step == Step.WAITING)
            if check.step == Step.REPLY:
                self.asked_at.setdefault(check.decision.finding, check.reply_due_at - timedelta(hours=48))
        seen = set(re.findall(r"Found\d+x", self.company.get(f"{self.person.path}report/").text))
        assert not seen & {*self.needs_review_by, *self.needs_reply}


@pytest.mark.parametrize("seed", range(6))
def test_in_any_order_nothing_is_seen_early_and_the_report_can_still_be_reached(seed, gateway, monkeypatch):
    for name in REVIEWERS:
        hire("reviewer", name)
    desk = Desk(seed, gateway, time_machine(monkeypatch))
    for _phase in "before the report", "corrections":
        for _ in range(35):
            due_at = desk.person.task.due_at
            desk.take_a_step()
            desk.assert_sound()
            assert desk.person.task.due_at >= due_at

        for kind in KINDS:
            does("meera", desk.person, staff.record_outcome, kind, reason="Settled", **VERIFIED)
        reported = desk.company.get(f"{desk.person.path}report/").json()["checks"]
        assert {check["outcome"] for check in reported} == {"verified"}


def test_a_move_outside_the_table_is_refused_and_changes_nothing(gateway):
    person = decide_the_rest(ordered_by(Company(simulated=False), gateway))
    for source, target in product(Step, Step):
        if target != source and target not in TRANSITIONS[source]:
            Check.objects.filter(kind="education").update(step=source)
            with pytest.raises(IllegalTransition):
                move(check_of(person), target)
            assert check_of(person).step == source
