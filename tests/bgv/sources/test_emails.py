"""Reminders, caps and opting out, and that nothing is sent after an ending."""

from datetime import timedelta

import pytest
from django.core.mail.backends.smtp import EmailBackend
from django.utils import timezone

from bgv.failure import NotNow
from bgv.models import Evidence, Mailbox, SourceRequest
from bgv.models.checks import Step
from bgv.payments.recovery import record_restore
from bgv.sources import sending
from bgv.sources.directory import responsiveness_of
from bgv.sources.requests import hold_requests_after_restore
from bgv.steps import staff
from bgv.steps.ending import withdraw_consent
from console.privacy.erasure import erase_conversation
from console.privacy.models import Erasure
from core.models import Email
from tests.bgv.journey import IDENTITY, by_staff
from tests.bgv.sources import (
    HR,
    JOB,
    SIGNATURE,
    UNSENT,
    all_correct,
    employment,
    pays,
    requested,
    statuses,
    time_passes,
    write_to,
)
from tests.dialogue import run_jobs


def test_reminders_go_on_days_2_and_5_and_on_day_7_it_returns_to_staff(asked, hr, kestrel):
    sent_by_day = []
    for _day in range(1, 9):
        assert (hr.opens().status_code == 200) == (employment(asked).step == Step.WITH_SOURCE)
        time_passes(days=1)
        sent_by_day.append((len(hr.emails), statuses()[0]))
    assert sent_by_day == [(1, "sent"), *[(2, "sent")] * 3, *[(3, "sent")] * 2, *[(3, "unanswered")] * 2]
    assert "did not answer" in employment(asked).note
    assert responsiveness_of(kestrel) == (1, 0, None)


def test_the_link_expires_even_if_no_job_runs(asked, hr):
    answer = all_correct(hr.opens().text) | SIGNATURE
    SourceRequest.objects.update(sent_at=timezone.now() - timedelta(days=7))
    assert (hr.sends(**answer).status_code, Evidence.objects.count()) == (410, 0)


def test_after_an_outage_one_reminder_goes(asked, hr):
    time_passes(days=6)
    time_passes(hours=1)
    assert len(hr.emails) == 2


def test_no_reminder_goes_during_a_hold(asked, hr):
    with asked.turn() as turn:
        staff.hold_check(turn, employment(asked), note="The client asked")
    time_passes(days=3)
    assert len(hr.emails) == 1


def test_the_directory_learns_the_response_time_and_keeps_it_after_an_erasure(asked, hr, kestrel):
    time_passes(days=3)
    hr.confirms()
    erase_conversation(asked.conversation.pk, Erasure.Cause.values[0], actor="person")
    asked_times, answered, average = responsiveness_of(kestrel)
    assert (asked_times, answered, average.days) == (1, 1, 3)


def test_a_refused_email_gives_the_check_back(ordered, mail):
    mail.refusals["RCPT"] = "550 No such user"
    ordered.waits(**UNSENT).waits()
    assert (statuses(), employment(ordered).step) == (["undelivered"], Step.READY)


ENDINGS = {
    "withdrawal": lambda person: person.submits("withdraw_consent"),
    "cancellation": lambda person: person.submits("cancel").presses("Yes, cancel"),
    "erasure": lambda person: erase_conversation(person.conversation.pk, Erasure.Cause.values[0], actor="person"),
    "new start": lambda person: by_staff(person, staff.ask_for_new_upload),
    "decision": lambda person: by_staff(person, staff.record_outcome, "employment", outcome="verified", finding="Ok."),
}


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("stage", ["scheduled", "queued", "being retried"])
def test_nothing_is_sent_after_an_ending(ordered, hr, mail, ending, stage):
    if stage != "scheduled":
        ordered.waits(**UNSENT)
        assert Email.objects.sendable().filter(recipient=HR).exists()
    if stage == "being retried":
        mail.refusals["MAIL"] = "451 Try later"
        run_jobs()
        mail.refusals.clear()
    ENDINGS[ending](ordered)
    run_jobs(early=True)
    time_passes(days=3)
    assert hr.emails == []


@pytest.mark.parametrize("ending", ENDINGS)
def test_an_ending_kills_a_link_that_was_sent(asked, hr, ending):
    answer = all_correct(hr.opens().text) | SIGNATURE
    ENDINGS[ending](asked)
    time_passes(days=3)
    response = hr.sends(**answer)
    assert response.status_code in (404, 410)
    assert IDENTITY["name"] not in response.text
    assert (len(hr.emails), Evidence.objects.count()) == (1, 0)


def test_a_withdrawal_while_the_mail_server_is_slow_to_answer_still_stops_the_email(ordered, hr, monkeypatch):
    ordered.waits(only="core.send_email").waits(**UNSENT)
    connect = EmailBackend.open

    def connect_slowly(backend):
        with ordered.turn("person") as turn:
            withdraw_consent(turn)
        return connect(backend)

    monkeypatch.setattr(EmailBackend, "open", connect_slowly)
    run_jobs(only="core.send_email")
    assert (ordered.task.consent, hr.emails) == (None, [])


def test_a_restored_backup_writes_to_nobody_until_staff_approve(hr, gateway, kestrel):
    unpaid = requested("hire-2")
    pays(requested(), gateway, JOB | {"source": kestrel.pk}).waits(**UNSENT)
    record_restore()
    hold_requests_after_restore()
    pays(unpaid, gateway, JOB | {"source": kestrel.pk})
    time_passes(days=3)
    assert (hr.emails, statuses()) == ([], ["cancelled", "needs_approval", "needs_approval"])


def test_emails_over_a_mailboxs_cap_wait_for_the_next_day(gateway, mail):
    candidate = pays(requested(), gateway, JOB)
    for number in range(sending.DAILY_CAP + 1):
        write_to(candidate, f"HR+{number}@kestrel.example")
    assert sum("kestrel" in message["To"] for message in mail.received) == sending.DAILY_CAP
    assert statuses()[-1] == "scheduled"
    Mailbox.objects.update(counted_on=timezone.localdate() - timedelta(days=1))
    time_passes(days=1)
    assert statuses()[-1] == "sent"


def test_an_opt_out_stops_every_email_to_that_mailbox_until_it_is_undone(asked, hr, gateway, kestrel):
    queued = pays(requested("hire-2"), gateway, JOB | {"source": kestrel.pk}).waits(**UNSENT)
    hr.client.get(hr.opt_out_link)  # as a mail scanner does
    assert Mailbox.objects.get().opted_out_at is None

    assert "We have stopped" in hr.client.post(hr.opt_out_link, follow=True).text
    pays(requested("hire-3"), gateway, JOB | {"source": kestrel.pk}).waits()
    assert (len(hr.emails), statuses(), employment(queued).step) == (1, ["opted_out"] * 3, Step.READY)
    with pytest.raises(NotNow, match="opted out"):
        write_to(asked, HR)

    hr.client.post(hr.opt_out_link, {"resume": ""})
    write_to(asked, HR)
    assert len(hr.emails) == 2
