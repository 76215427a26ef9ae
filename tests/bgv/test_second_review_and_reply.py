"""What an adverse finding goes through before a requester sees it."""

import pytest

from bgv.failure import NotNow
from bgv.models.checks import Step
from bgv.states import State
from bgv.steps import staff
from chat.models import Conversation
from console.privacy.export import records_of
from core.models import User
from tests.bgv.journey import IDENTITY, deliver, text_of
from tests.bgv.partners.company import Company
from tests.bgv.verifiers import MAJOR, VERIFIED, check_of, decide_the_rest, does, ordered_by, subjects, time_machine
from tests.console.staff import hire
from tests.employers.employer import Employer, Hire

REPLY = "The college was renamed in 2005."


@pytest.fixture
def harbour(gateway, receiver):
    return Company(simulated=False, url=receiver.url)


@pytest.fixture
def asha(harbour, gateway):
    """Only her education check is left."""
    hire("reviewer", "meera")
    return decide_the_rest(ordered_by(harbour, gateway))


@pytest.fixture
def ravi(db):
    return hire("reviewer", "ravi")


@pytest.fixture
def later(monkeypatch):
    return time_machine(monkeypatch)


def reported(company, person):
    response = company.get(f"{person.path}report/")
    return response.json()["checks"][-1] if response.status_code == 200 else None


def test_the_candidate_reads_a_major_discrepancy_first_and_their_reply_stands_beside_it(harbour, asha):
    does("meera", asha, staff.record_outcome, **MAJOR).hears("major discrepancy", "not on a report to Harbour")
    assert MAJOR["finding"] in asha.opens(f"{asha.url}forms/reply/").text
    assert MAJOR["finding"] not in asha.transcript + asha.emails[-1].body
    assert (reported(harbour, asha), harbour.heard("report.issued")) == (None, [])
    assert len(subjects(asha, "before it is reported")) == 1

    assert asha.submits("reply", reply=REPLY).hears("stand beside").state == State.REPORT_READY
    assert reported(harbour, asha)["outcome"] == "major_discrepancy"
    assert REPLY in text_of(harbour.get(f"{asha.path}report.pdf").content)
    assert REPLY not in asha.transcript
    asha.submits("reply", reply="And another thing").hears("no finding waiting")


def test_the_candidate_can_waive_their_reply(harbour, asha):
    does("meera", asha, staff.record_outcome, **MAJOR).presses("Report it without a reply")
    assert (reported(harbour, asha)["outcome"], check_of(asha).reply_status) == ("major_discrepancy", "waived")


def test_with_no_reply_it_is_reported_after_48_hours_and_not_before(harbour, asha, later):
    does("meera", asha, staff.record_outcome, **MAJOR)
    later(hours=47, minutes=59)
    assert reported(harbour, asha) is None
    later(minutes=1)
    asha.looks().hears("48 hours to reply", "report is ready")
    assert (reported(harbour, asha)["outcome"], check_of(asha).reply_status) == ("major_discrepancy", "lapsed")


@pytest.mark.parametrize("words", [REPLY, "that is wrong, I did study there", "yes", "ok"])
def test_typed_words_neither_reply_nor_waive(asha, words):
    does("meera", asha, staff.record_outcome, **MAJOR).says(words)
    assert check_of(asha).step == Step.REPLY


def test_typed_words_are_offered_as_the_reply(asha):
    does("meera", asha, staff.record_outcome, **MAJOR).says(REPLY).presses("Send it as my reply")
    assert check_of(asha).reply == REPLY


def test_the_hours_do_not_run_out_while_staff_have_the_conversation(harbour, asha, later):
    does("meera", asha, staff.record_outcome, **MAJOR)
    Conversation.objects.update(taken_by=User.objects.get(username="meera"))
    later(hours=49)
    Conversation.objects.update(taken_by=None)
    later(minutes=5)
    assert (reported(harbour, asha), len(subjects(asha, "before it is reported"))) == (None, 2)
    later(hours=48)
    assert reported(harbour, asha)


def test_a_reworded_finding_is_put_to_the_candidate_afresh_and_the_older_button_waives_nothing(harbour, asha, later):
    shown, waive = does("meera", asha, staff.record_outcome, **MAJOR).button("Report it without")
    later(hours=40)
    does("meera", asha, staff.record_outcome, **MAJOR | {"finding": "Her degree is forged."}, reason="Looked again")
    asha.hears("has changed").sends(action=waive["action"], reply_to=shown["seq"])
    later(hours=40)
    assert reported(harbour, asha) is None


def test_two_findings_are_put_one_after_the_other(harbour, asha):
    does("meera", asha, staff.record_outcome, "address", **MAJOR, reason="Looked again")
    does("meera", asha, staff.record_outcome, **MAJOR).hears("Address check", "another finding")
    asha.submits("reply", reply="I moved.").hears("Education check")
    assert reported(harbour, asha) is None
    assert asha.submits("reply", reply=REPLY).state == State.REPORT_READY


def test_a_withdrawal_while_it_waits_means_that_it_is_never_reported(asha, later):
    does("meera", asha, staff.record_outcome, **MAJOR).submits("withdraw_consent")
    later(days=3)
    assert (asha.task.reports.count(), check_of(asha).outcome) == (0, "")


def test_someone_who_asked_for_their_own_report_gets_it_at_once(payer, gateway):
    deliver(gateway.pay(gateway.last_link_id))
    assert does("meera", decide_the_rest(payer.waits()), staff.record_outcome, **MAJOR).state == State.REPORT_READY


def test_a_providers_major_discrepancy_waits_for_the_reply_but_for_no_second_review(harbour, gateway, pan_lite, ravi):
    asha = decide_the_rest(ordered_by(harbour, gateway).hears("PAN check found a major"), but="pan")
    assert reported(harbour, asha) is None
    assert asha.submits("reply", reply=f"It is {IDENTITY['pan']}.").state == State.REPORT_READY
    assert IDENTITY["pan"] not in check_of(asha, "pan").reply


def test_a_partners_held_result_is_neither_asked_for_again_nor_applied_twice(harbour, gateway, settings):
    settings.CHECK_PROVIDERS = settings.CHECK_PROVIDERS | {"education": "partner"}
    lantern = Company("Lantern Checks", simulated=False, check_kinds=["education"])
    asha = ordered_by(harbour, gateway)
    for _ in range(2):
        lantern.decides(check_of(asha).pk, "major_discrepancy")
    assert (lantern.get("checks/").json(), len(subjects(asha, "before it is reported"))) == ([], 1)


@pytest.mark.parametrize("outcome", ["minor_discrepancy", "unable_to_verify"])
def test_only_another_reviewer_releases_an_adverse_finding(harbour, asha, ravi, outcome):
    for name in "meera", "ravi":  # recording the same thing again is no review
        does(name, asha, staff.record_outcome, outcome=outcome, finding="A year out.")
    with pytest.raises(NotNow, match="another reviewer"):
        does("meera", asha, staff.approve_finding)
    assert reported(harbour, asha) is None

    does("ravi", asha, staff.approve_finding)
    assert reported(harbour, asha)["outcome"] == outcome
    assert (check_of(asha).decided_by, check_of(asha).reviewed_by) == ("staff:meera", "staff:ravi")


def test_the_candidate_hears_of_a_finding_only_once_it_is_reviewed(asha, ravi):
    assert "discrepancy" not in does("meera", asha, staff.record_outcome, **MAJOR).transcript
    does("ravi", asha, staff.approve_finding).hears("major discrepancy")


def test_the_candidates_download_says_nothing_of_a_finding_that_is_held_or_was_sent_back(asha, ravi):
    def download():
        return b"".join(records_of(asha.conversation)).decode().lower()

    does("meera", asha, staff.record_outcome, **MAJOR)
    assert [word for word in ("major", "no record", "second_review", "check.decided") if word in download()] == []
    does("ravi", asha, staff.send_back, note="Call them again.")
    assert [word for word in ("major", "sent_back") if word in download()] == []


def test_a_finding_that_is_sent_back_must_be_decided_again(harbour, asha, ravi):
    does("meera", asha, staff.record_outcome, **MAJOR)
    does("ravi", asha, staff.send_back, note="Try the old name")
    assert (check_of(asha).step, check_of(asha).decision, reported(harbour, asha)) == (Step.READY, None, None)
    assert does("meera", asha, staff.record_outcome, **VERIFIED).state == State.REPORT_READY


def test_support_staff_and_those_who_have_left_do_not_count_as_reviewers(harbour, asha, ravi):
    hire("support")
    does("meera", asha, staff.record_outcome, outcome="minor_discrepancy", finding="A year out.")
    User.objects.filter(pk=ravi.pk).update(is_active=False)
    does("meera", asha, staff.approve_finding)
    assert (reported(harbour, asha)["outcome"], check_of(asha).reviewed_by) == ("minor_discrepancy", "")


def test_a_correction_reaches_no_board_export_or_report_until_it_is_through(ravi):
    employer = Employer().confirms()
    [invitation] = employer.invites()
    asha = Hire().gets_a_report()

    def seen():
        pages = [employer.reads("board"), employer.reads("report", invitation), str(employer.exports())]
        return ["major discrepancy" in page.casefold() for page in pages]

    does("meera", asha, staff.record_outcome, **MAJOR, reason="A late letter")
    assert seen() == [False] * 3
    does("ravi", asha, staff.approve_finding).hears("major discrepancy").link("View Report")
    assert seen() == [False] * 3
    asha.submits("reply", reply=REPLY).hears("new version")
    assert (seen(), REPLY in employer.reads("report", invitation)) == ([True] * 3, True)


def test_a_correction_that_is_sent_back_leaves_the_report_as_it_is(harbour, asha, ravi):
    does("meera", asha, staff.record_outcome, **VERIFIED)
    does("meera", asha, staff.record_outcome, **MAJOR, reason="A late letter")
    does("ravi", asha, staff.send_back, note="It is about a namesake")
    assert (check_of(asha).step, asha.task.reports.count()) == (Step.FINAL, 1)
    assert reported(harbour, asha)["outcome"] == "verified"
