"""Emails that tell members of reports and stuck people."""

from datetime import datetime, timedelta

import pytest
from django.core import mail
from django.test import Client
from django.utils import timezone

from bgv.steps import staff
from console.privacy.erasure import erase_conversation
from console.privacy.models import Erasure
from core.jobs import enqueue
from core.models import Email
from core.signin import account_for, make_sign_in_link
from employers import updates
from employers.models import Invitation, Member
from employers.refusal import refuse
from tests.bgv.journey import by_staff
from tests.dialogue import run_jobs
from tests.employers.employer import ILAKKIYA, Hire, people, text

pytestmark = pytest.mark.django_db

RAVI = "ravi@kaveri.example"


@pytest.fixture(autouse=True)
def later(monkeypatch):
    """It is 10 in the morning. Gives a function that moves the clock on and looks for updates."""
    ahead = [updates.start_of_day() + timedelta(hours=25) - timezone.now()]

    class Ahead(datetime):  # a field's default holds `timezone.now` itself, so replacing that would miss it
        @classmethod
        def now(cls, tz):
            return datetime.now(tz) + ahead[0]

    monkeypatch.setattr(timezone, "datetime", Ahead)

    def later(**length):
        ahead[0] += timedelta(**length)
        enqueue("employers.look_for_updates")
        run_jobs(only="employers.look_for_updates")

    return later


def news(address="asha@kaveri.example"):
    return list(Email.objects.filter(recipient=address, template=updates.UPDATE_EMAIL).order_by("pk"))


def go_quiet(**which):
    Invitation.objects.filter(**which).update(moved_at=timezone.now() - timedelta(days=4))


def with_colleague(asha):
    return asha.organisation.members.create(email=RAVI, user=account_for(RAVI), joined_at=timezone.now())


@pytest.fixture
def hire(asha):
    asha.invites(f"{ILAKKIYA}\nBala Nair, bala@example.com")
    return Hire()


def test_each_member_is_told_of_a_report_once_with_a_link_and_no_result(asha, hire, later):
    with_colleague(asha)
    asha.organisation.members.create(email="not.yet@kaveri.example")
    hire.gets_a_report()
    later(hours=2)
    [email], [_ravis] = news(), news(RAVI)
    assert email.sent_at
    assert email.subject == "Kaveri Foods: 1 report is ready"
    assert "- Ilakkiya Ilangovan\n" in email.body
    assert hire.invitation.get_absolute_url() in email.body
    assert "sign-in" not in email.body
    assert news("not.yet@kaveri.example") == []

    by_staff(hire, staff.record_outcome, "education", outcome="major_discrepancy", finding="No such degree")
    later(hours=2)
    assert len(news()) == 1  # it awaits her reply
    hire.submits("waive_reply").waits()
    assert news()[1].body == email.body.replace("Report ready", "Report ready, in a new version")


def test_a_holdup_is_told_once_and_again_only_if_it_returns(asha, hire, later):
    go_quiet()
    later(minutes=15)
    later(hours=2)
    [email] = news()
    assert email.subject == "Kaveri Foods: 2 people are stuck"
    assert "who has not opened the link\n- Bala Nair\n" in email.body
    assert "who has stopped part-way\n- Ilakkiya Ilangovan\n" in email.body
    hire.types_the_card()
    later(hours=1)
    assert len(news()) == 1
    go_quiet()
    later(hours=1)
    assert (news()[1].subject, "Bala" in news()[1].body) == ("Kaveri Foods: 1 person is stuck", False)


def test_each_member_chooses_and_a_digest_comes_once_a_day_at_nine(asha, hire, later):
    updates.choose_frequency(with_colleague(asha), "never")
    assert "Your choice is saved" in asha.posts("emails", frequency="daily")
    assert "Select a valid choice" in asha.posts("emails", frequency="hourly")
    hire.gets_a_report()
    go_quiet(task=None)
    later(hours=1)
    later(hours=21)
    assert news() == []
    later(hours=1, minutes=5)
    assert [email.subject for email in news()] == ["Kaveri Foods: 1 report is ready, 1 person is stuck"]
    hire.submits("dispute", complaint="My college has a new name.")
    later(hours=12)
    assert len(news()) == 1
    later(hours=12)
    assert "disputes the report" in news()[1].body
    assert "college" not in news()[1].body
    later(days=1)
    assert (len(news()), news(RAVI)) == (2, [])


def test_a_long_list_fills_no_mailbox_and_nobody_goes_uncounted(asha, later):
    hires = asha.invites(people(92))
    for hire in hires:  # one gets stuck every quarter of an hour
        go_quiet(pk=hire.pk)
        later(minutes=14)
    assert len(news()) == updates.MOST_A_DAY
    assert "further news waits until 9" in news()[-1].body
    later(hours=2)
    assert sum(int(email.subject.split()[2]) for email in news()) == 92
    assert news()[-1].body.count("- Hire") == updates.NAMED
    assert " more\n" in news()[-1].body


def test_a_digest_leaves_out_what_the_board_no_longer_shows(asha, hire, later):
    asha.posts("emails", frequency="daily")
    hire.gets_a_report()
    go_quiet(task=None)
    later(hours=1)
    hire.says("withdraw my consent")
    asha.posts("revoke", Invitation.objects.get(task=None))
    later(days=1)
    assert news() == []


def test_a_withdrawal_recalls_an_unsent_email_and_the_rest_of_it_is_sent_again(asha, hire, later):
    asha.posts("emails", frequency="daily")
    hire.gets_a_report()
    go_quiet(task=None)
    later(hours=1)
    later(days=1)
    assert "Ilakkiya" in news()[0].body
    hire.says("withdraw my consent")
    later(minutes=15)
    run_jobs()
    [sent] = [message for message in mail.outbox if message.subject.startswith("Kaveri Foods:")]
    assert ("Bala" in sent.body, "Ilakkiya" in sent.body) == (True, False)


def test_erasure_deletes_the_emails_that_name_someone_and_they_are_not_sent_again(asha, hire, later):
    hire.gets_a_report()
    assert news()
    erase_conversation(hire.id, Erasure.Cause.REQUESTED, actor="person")
    later(hours=2)
    assert news() == []


def test_old_records_go_and_nothing_is_told_twice(asha, hire, later):
    go_quiet(task=None)
    later(minutes=15)
    hire.gets_a_report()
    for _week in range(3):
        later(days=8)
    assert [email.subject for email in news()] == ["Kaveri Foods: 1 report is ready"]


def test_nothing_goes_to_a_member_who_left_a_refused_client_or_from_a_public_sandbox(asha, hire, later, settings):
    ravi = with_colleague(asha)
    go_quiet(task=None)
    later(minutes=15)
    asha.posts("remove-colleague", ravi)
    assert (len(news()), news(RAVI)) == (1, [])
    go_quiet()
    settings.IS_LOCAL = False
    later(minutes=15)
    settings.IS_LOCAL = True
    refuse(asha.organisation, actor="staff:meera", reason="An impostor")
    updates.send_updates(asha.organisation.pk)
    assert len(news()) == 1


def test_an_invited_colleague_who_simply_signs_in_sees_the_invitation_and_may_decline(asha):
    asha.signs_in().posts("colleagues", email=RAVI)
    ravi, invited = Client(), "You are invited to join Kaveri Foods"
    assert invited in text(ravi.post(make_sign_in_link(account_for(RAVI), "/"), follow=True))
    assert invited in text(ravi.post("/start/", {"agent": "bgv"}, follow=True))
    assert invited in text(ravi.get(asha.address("board")))
    assert invited not in text(Client().get(asha.address("board")))
    assert invited not in text(ravi.post(asha.address("join"), {"decline": ""}, follow=True))
    assert not Member.objects.filter(email=RAVI).exists()
    asha.posts("colleagues", email=RAVI)
    assert "Your hires" in text(ravi.post(asha.address("join"), follow=True))
    assert invited not in text(ravi.post(asha.address("join"), {"decline": ""}, follow=True))  # from a stale page
    assert Member.objects.get(email=RAVI).joined_at
