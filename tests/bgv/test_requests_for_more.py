"""Requests for more, holds, and the turnaround clock that both stop."""

from datetime import timedelta

import pytest
from django.utils import timezone

from bgv.checks import results
from bgv.checks.clock import due_date
from bgv.models import Question
from bgv.models.checks import Step
from bgv.steps import staff
from console.queues import queries
from tests.bgv.journey import AADHAAR_LINES, deliver, text_pdf, upload
from tests.bgv.sources import JOB, listed, pays, requested
from tests.bgv.verifiers import VERIFIED, check_of, does, subjects, time_machine

ITEMS = "Your degree certificate\r\n\r\n Your last mark sheet"


@pytest.fixture
def asha(payer, gateway):
    deliver(gateway.pay(gateway.last_link_id))
    return payer.waits()


@pytest.fixture
def asked(asha):
    return does("meera", asha, staff.ask_for_more, question=ITEMS)


@pytest.fixture
def later(monkeypatch):
    return time_machine(monkeypatch)


def files(*texts):
    return {"proof": [upload(text_pdf(*text.split("\n"))) for text in texts]}


def is_to_do(person, kind="education"):
    return check_of(person, kind) in queries.checks_to_do()


def a_week_after(due_at):
    return due_date(timezone.localdate(due_at), 5)


def test_a_request_lists_its_items_takes_several_files_and_stays_open_until_accepted(asked):
    asked.hears("1. Your degree certificate\n2. Your last mark sheet")
    assert not is_to_do(asked)
    asked.submits("answer", files=files("Degree", "Marks")).waits().hears("with the checker", "you can add to it")
    asked.submits("answer", answer="And the transcript.", files=files("Transcript")).waits()
    assert (check_of(asked).step, check_of(asked).documents.count(), is_to_do(asked)) == (Step.WAITING, 3, True)

    does("meera", asked, staff.accept_answer).hears("has what they need")
    assert (check_of(asked).step, Question.objects.get().answer) == (Step.CLAIMED, "And the transcript.")
    asked.submits("answer", answer="One more").hears("no question waiting")


def test_an_answer_that_is_not_enough_is_asked_for_again_and_both_are_kept(asked):
    asked.submits("answer", answer="I lost the mark sheet.")
    does("meera", asked, staff.ask_for_more, question="A duplicate mark sheet").hears("A duplicate mark sheet")
    assert [(each.answer, bool(each.closed_at)) for each in Question.objects.order_by("pk")] == [
        ("I lost the mark sheet.", True),
        (None, False),
    ]
    assert (check_of(asked).step, is_to_do(asked)) == (Step.WAITING, False)


def test_a_refused_file_loses_neither_the_words_nor_the_other_files(asked):
    asked.submits("answer", answer="All three.", files=files("Degree", "\n".join(AADHAAR_LINES), "Marks"))
    asked.waits().hears("Aadhaar")
    assert (Question.objects.get().answered_at, asked.form("answer")["answer"]) == (None, "All three.")
    asked.submits("answer", answer="Both.").waits().hears("with the checker")
    assert check_of(asked).documents.count() == 2


def test_an_empty_answer_or_one_bad_file_is_refused_whole(asked):
    assert "write an answer" in asked.is_refused("answer")
    assert "photo" in asked.is_refused("answer", files={"proof": [upload(text_pdf("Degree")), upload(b"MZ")]})
    assert not Question.objects.get().documents.exists()


def test_a_partners_request_closes_when_it_is_answered(asha):
    does("meera", asha, results.ask_for_more, text="Which campus?\nThere are two.").hears("campus?\nThere are")
    asha.submits("answer", answer="Madurai")
    assert (check_of(asha).step, Question.objects.open().count()) == (Step.CLAIMED, 0)


def test_an_older_button_does_not_send_its_older_words(asked):
    first = "It is in my grandfather's name, Mr Palanivel"
    offer, button = asked.says(first).button("Send it to the checker")
    asked.says(second := "Thiru K. Sundaram. He owns it.")
    asked.sends(action="answer", data=button["data"], reply_to=offer["seq"])
    assert Question.objects.get().answer is None
    asked.looks().says(second).presses("Send it to the checker")
    assert Question.objects.get().answer == second


def test_reminders_go_on_alternate_days_and_then_it_comes_back_to_staff(asked, later):
    does("meera", asked, staff.ask_for_more, "address", question="A bill")
    sent = []
    for _day in range(12):
        later(days=1)
        later(minutes=1)
        sent.append(len(subjects(asked, "Reminder")))
    assert (sent, is_to_do(asked)) == ([1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 5, 5], True)
    does("meera", asked, staff.withdraw_request).hears("no longer needs", "A bill")


@pytest.mark.parametrize(
    "ending",
    [
        lambda person: person.submits("answer", answer="Here"),
        lambda person: person.submits("withdraw_consent"),
        lambda person: does("meera", person, staff.hold_check, note="She is abroad"),
        lambda person: does("meera", person, staff.record_outcome, **VERIFIED),
    ],
    ids=["answered", "withdrawn", "held", "decided"],
)
def test_nobody_is_reminded_of_what_is_no_longer_wanted(asked, later, ending):
    ending(asked)
    later(days=3)
    assert subjects(asked, "Reminder") == []


def test_the_clock_stops_once_for_waits_that_overlap(asked, later):
    due_at = asked.task.due_at
    later(days=2)
    does("meera", asked, staff.hold_check, "address", note="A flood")
    later(days=2)
    does("meera", asked.submits("answer", answer="Here"), staff.accept_answer).hears("Address check on hold")
    later(days=3)
    assert (asked.task.is_overdue, queries.overdue_tasks().count(), "flood" in asked.transcript) == (False, 0, False)

    does("meera", asked, staff.end_hold, "address").hears("Expect your report by")
    assert asked.task.due_at == a_week_after(due_at)
    later(seconds=(asked.task.due_at - timezone.now() + timedelta(minutes=1)).total_seconds())
    assert asked.task.is_overdue


def test_a_hold_does_not_excuse_a_report_that_was_already_late(asha, later):
    later(days=14)
    does("meera", asha, staff.hold_check, note="A flood")
    assert list(queries.overdue_tasks()) == [asha.task]


def test_a_request_outlasts_a_hold(asked):
    does("meera", does("meera", asked, staff.hold_check, note="A flood"), staff.end_hold)
    assert check_of(asked).step == Step.WAITING


def test_the_clock_stops_until_the_candidate_lets_us_write_to_their_employer(gateway, later):
    job = JOB | {"ended": "", "source": listed().pk}
    asha = pays(requested(), gateway, job).waits(only="bgv.follow_up_source")
    due_at = asha.task.due_at
    later(days=7)
    assert (check_of(asha, "employment").step, asha.task.is_overdue) == (Step.WAITING, False)

    asha.submits("allow_contact", may_contact="on").waits(only="bgv.follow_up_source")
    assert (check_of(asha, "employment").step, asha.task.due_at) == (Step.WITH_SOURCE, a_week_after(due_at))
