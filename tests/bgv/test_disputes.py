import re

import pytest

from bgv.admin.disputes import status
from bgv.failure import NotNow
from bgv.forms.disputes import WithdrawalForm
from bgv.reports.disputes import answer_dispute


@pytest.fixture
def disputing(asha):
    asha.gets_a_report().submits("dispute", complaint="The street is wrong")
    return asha.submits("dispute", complaint="The year is wrong")


def answer(person, dispute, resolution):
    with person.turn() as turn:
        answer_dispute(turn, dispute, resolution)


def test_an_answer_closes_only_its_own_dispute_and_only_once(disputing):
    street, year = disputing.task.disputes.order_by("pk")
    answer(disputing, street, "The street stands.")
    assert list(disputing.task.disputes.open()) == [year]
    with pytest.raises(NotNow):
        answer(disputing, street, "Something else")


def test_the_person_takes_one_dispute_back(disputing):
    disputing.presses("Take back a dispute")
    [field] = disputing.opens(disputing.url + "forms/withdraw_dispute/").json()["fields"]
    street, _year = field["choices"]
    assert re.fullmatch(r"\d+ \w+ \d{4}, \d\d:\d\d · The street is wrong", street["label"])

    disputing.submits("withdraw_dispute", dispute=street["value"]).hears("taken that dispute back")
    report = disputing.reads_report()
    assert ("The street is wrong" in report, "The year is wrong" in report) == (False, True)
    assert "no longer open" in disputing.is_refused("withdraw_dispute", dispute=street["value"])
    with pytest.raises(NotNow):
        answer(disputing, disputing.task.disputes.get(pk=street["value"]), "Too late")


def test_no_review_is_promised_of_a_report_that_staff_cannot_open(disputing):
    disputing.says("withdraw my consent").hears("closed without an answer")
    assert "Dispute the report" not in str(disputing.latest)
    disputing.says("the report is wrong").hears("cannot review")
    disputing.submits("dispute", complaint="Still wrong").hears("cannot review")
    assert not disputing.task.disputes.open()


def test_a_dispute_is_preselected_only_when_it_is_the_only_one(disputing):
    several = str(WithdrawalForm(disputing.conversation))
    assert (several.count('type="radio"'), "checked" in several) == (2, False)
    answer(disputing, disputing.task.disputes.first(), "The street stands.")
    assert "checked" in str(WithdrawalForm(disputing.conversation))


def test_staff_see_why_each_dispute_was_closed(disputing):
    disputes = disputing.task.disputes.order_by("pk")
    disputing.submits("withdraw_dispute", dispute=disputes.first().pk).says("withdraw my consent")
    assert [status(each) for each in disputes] == ["Taken back", "Closed: consent withdrawn"]
