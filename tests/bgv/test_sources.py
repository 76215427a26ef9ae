"""Who is written to and when, what they can do with the link, and that nothing follows a withdrawal."""

from datetime import timedelta

import pytest
from django.core.mail.backends.smtp import EmailBackend
from django.test import Client
from django.utils import timezone

from bgv.failure import NotNow
from bgv.models import Consent, Evidence, Mailbox, Outcome, Source, SourceRequest, Task
from bgv.models.checks import Step
from bgv.payments.recovery import record_restore
from bgv.sources import approval, sending
from bgv.sources.directory import responsiveness_of
from bgv.sources.requests import hold_requests_after_restore
from bgv.steps import staff
from bgv.steps.ending import withdraw_consent
from console.privacy.erasure import erase_conversation
from console.privacy.export import records_of
from console.privacy.models import Erasure
from core.models import Email
from tests.bgv.journey import AADHAAR_LINES, EDUCATION, IDENTITY, Candidate, by_staff, deliver, text_pdf, upload
from tests.bgv.sources import HR, JOB, SIGNATURE, UNSENT, Recipient, all_correct, listed, pays, requested, time_passes
from tests.dialogue import run_jobs
from tests.standins.smtp import MailServer

CURRENT_JOB = JOB | {"ended": ""}


@pytest.fixture
def mail(settings):
    with MailServer() as server:
        yield server.serve(settings)


@pytest.fixture
def hr(mail):
    return Recipient(mail)


@pytest.fixture
def kestrel(db):
    return listed()


@pytest.fixture
def ordered(gateway, kestrel, mail):
    return pays(requested(), gateway, JOB | {"source": kestrel.pk})


@pytest.fixture
def asked(ordered):
    return ordered.waits()


def employment(candidate):
    return candidate.task.checks.get(kind="employment")


def statuses():
    return list(SourceRequest.objects.order_by("pk").values_list("status", flat=True))


def approve(candidate, assurance="unconfirmed"):
    with candidate.turn() as turn:
        approval.approve_request(turn, SourceRequest.objects.latest("pk"), assurance=assurance)
    return candidate.waits()


def write_to(candidate, email, assurance="unconfirmed"):
    with candidate.turn() as turn:
        approval.write_to_source(turn, employment(candidate), email=email, assurance=assurance)
    return candidate.waits()


# Who is written to at once


def test_a_picked_source_gets_the_authorisation_at_once_and_its_confirmation_needs_no_staff(asked, hr):
    [email], consent = hr.emails, asked.task.consent
    assert f"{IDENTITY['name']} consented" in email
    assert consent.notice_version in email
    assert "If you pick one from our list" in consent.notice
    assert employment(asked).step == Step.WITH_SOURCE

    assert "has been answered" in hr.confirms().text
    check = employment(asked)
    assert (check.outcome, check.evidence.get().source) == ("verified", "Meera Rao, HR Manager, Kestrel Logistics")


def test_a_source_is_shown_only_what_it_needs(asked, hr):
    shown = hr.opens().text + hr.emails[0]
    assert "Planner" in shown
    for private in ("Harbour", "Vaigai", "Marigold", "FQZPI", "1980", asked.task.email, str(asked.id)):
        assert private not in shown


@pytest.mark.parametrize("lack", ["pick", "requester", "notice", "confirmed email", "own link"])
def test_without_any_one_condition_staff_approve_first(gateway, kestrel, hr, lack):
    candidate = Candidate().types_the_card().confirms() if lack == "requester" else requested()
    if lack == "notice":
        Consent.objects.update(covers_sources=False)
    candidate.claims(employment=JOB | ({} if lack == "pick" else {"source": kestrel.pk})).waits()
    deliver(gateway.pay(gateway.last_link_id))
    candidate.waits(only="bgv.work_on_payment_webhook")
    if lack == "own link":
        Task.objects.update(requester_held_link=True)
    if lack == "confirmed email":
        Task.objects.update(email_is_confirmed=False)
    time_passes(days=3)
    assert (statuses(), hr.emails, candidate.task.is_refundable) == (["needs_approval"], [], True)

    approve(candidate)
    assert (len(hr.emails), candidate.task.is_refundable) == (1, False)


@pytest.mark.parametrize(
    "entry",
    [{"name": "Osprey Freight"}, {"is_retired": True}, {"simulated": True}, {"kind": "institution"}],
    ids=["of another name", "retired", "the sandbox's", "of another kind"],
)
def test_a_pick_of_the_wrong_entry_counts_for_nothing(gateway, hr, entry):
    pays(requested(), gateway, JOB | {"source": listed(**entry).pk}).waits()
    assert (statuses(), hr.emails) == ([], [])


def test_the_candidates_own_contact_waits_for_staff_and_stays_marked(gateway, hr):
    candidate = pays(requested(), gateway, JOB | {"hr_email": HR}).waits()
    assert hr.emails == []
    approve(candidate)
    hr.confirms()
    check = employment(candidate)
    assert (check.step, check.evidence.get().vouched_by) == (Step.READY, "candidate")


def test_an_address_that_staff_list_is_known_next_time(gateway, hr):
    approve(pays(requested(), gateway, JOB | {"hr_email": HR}), "listed")
    entry = Source.objects.get(name=JOB["employer"], email=HR, confirmed_by="staff:meera")
    pays(requested("hire-2"), gateway, JOB | {"source": entry.pk}).waits()
    assert len(hr.emails) == 2


def test_listing_an_address_never_overwrites_an_entry(asked, kestrel):
    with pytest.raises(NotNow, match="entry of this name"):
        write_to(asked, "other@kestrel.example", "listed")
    assert (Source.objects.get().email, statuses()) == (HR, ["sent"])


def test_an_email_is_approved_once(gateway, hr):
    candidate = approve(pays(requested(), gateway, JOB | {"hr_email": HR}))
    with pytest.raises(NotNow, match="not waiting"):
        approve(candidate)
    assert len(hr.emails) == 1


# A current employer


def test_a_current_employer_is_not_written_to_until_the_candidate_allows_it(gateway, kestrel, hr):
    candidate = pays(requested(), gateway, CURRENT_JOB | {"source": kestrel.pk})
    time_passes(days=10)
    write_to(candidate, HR, "confirmed")  # not even by staff
    assert hr.emails == []
    candidate.submits("allow_contact", may_contact="on").waits()
    assert len(hr.emails) == 1
    hr.confirms()
    assert employment(candidate).outcome == Outcome.VERIFIED


def test_a_current_employer_is_written_to_on_the_day_that_was_named(gateway, kestrel, hr, monkeypatch):
    day = timezone.localdate() + timedelta(days=4)
    pays(requested(), gateway, CURRENT_JOB | {"source": kestrel.pk, "contact_from": str(day)}).waits()
    assert hr.emails == []
    monkeypatch.setattr(timezone, "now", lambda: sending.start_of(day))
    time_passes()
    assert len(hr.emails) == 1


def test_taking_permission_back_ends_the_link_and_giving_it_again_needs_staff(gateway, kestrel, hr):
    candidate = pays(requested(), gateway, CURRENT_JOB | {"source": kestrel.pk, "may_contact": "on"}).waits()
    candidate.submits("allow_contact")
    assert hr.opens().status_code == 410
    candidate.submits("allow_contact", may_contact="on").waits()
    assert (len(hr.emails), statuses()) == (1, ["cancelled", "needs_approval"])


# The link


@pytest.mark.parametrize(("reason", "outcome"), [("resigned", "verified"), ("dismissed", ""), ("other", "")])
def test_only_a_routine_reason_for_leaving_needs_no_person(asked, hr, reason, outcome):
    hr.confirms(reason_for_leaving_answer=reason, would_rehire_answer="yes")
    assert employment(asked).outcome == outcome


def test_a_current_employer_is_asked_nothing_about_leaving(gateway, kestrel, hr):
    candidate = pays(requested(), gateway, CURRENT_JOB | {"source": kestrel.pk, "may_contact": "on"}).waits()
    assert "Why did they leave" not in hr.opens().text
    assert "Please give what is right" in hr.confirms(ended_is="wrong").text
    hr.confirms()
    assert employment(candidate).outcome == "verified"


def test_a_source_can_say_that_the_job_has_not_ended(asked, hr):
    hr.confirms(ended_is="wrong")
    evidence = employment(asked).evidence.get()
    assert evidence.rows[-1] == ("Left", "30 June 2023", "It has not ended", Outcome.MAJOR_DISCREPANCY)


def test_a_finding_does_not_give_away_an_address_that_never_answered(asked):
    by_staff(asked, staff.record_outcome, "employment", outcome="unable_to_verify", finding=f"{HR} was silent.")
    assert "[name withheld] was silent." in b"".join(records_of(asked.conversation)).decode()


def test_a_correction_goes_to_staff_with_a_proposal(asked, hr):
    hr.confirms(started_is="wrong", started_should_be="2021-04-01", role_is="unknown", would_rehire_answer="no")
    check = employment(asked)
    evidence = check.evidence.get()
    assert (check.step, check.outcome, evidence.proposal) == (Step.READY, "", Outcome.MAJOR_DISCREPANCY)
    assert evidence.found == {"employer": JOB["employer"], "started": "2021-04-01", "ended": JOB["ended"]}
    assert evidence.confidential == {"Would you hire them again?": "No"}


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"role_is": ""}, "Please choose one"),
        ({"role_is": "wrong"}, "Please give what is right"),
        ({"started_is": "wrong", "started_should_be": "soon"}, "valid date"),
        ({"name": ""}, "required"),
        ({"letter": upload(b"MZ not a document", "letter.exe")}, "Please send a photo"),
    ],
)
def test_an_incomplete_answer_is_shown_again_and_not_kept(asked, hr, changes, error):
    assert error in hr.confirms(**changes).text
    assert (statuses(), Evidence.objects.count()) == (["sent"], 0)


def test_a_correction_that_was_thought_better_of_is_ignored(asked, hr):
    hr.confirms(started_should_be="nonsense", role_should_be="Director")
    assert employment(asked).outcome == Outcome.VERIFIED


def test_an_answer_sent_twice_counts_once(asked, hr):
    answer = all_correct(hr.opens().text) | SIGNATURE
    hr.sends(**answer)
    page = hr.sends(**answer | {"role_is": "wrong", "role_should_be": "Cook"}).text
    assert "has been answered" in page
    assert IDENTITY["name"] not in page
    assert Evidence.objects.get().found["role"] == "Planner"


@pytest.mark.parametrize(
    ("lines", "kept", "told"), [(["To whom it may concern"], 1, "is kept"), (AADHAAR_LINES, 0, "an Aadhaar card")]
)
def test_a_letter_is_screened_and_its_sender_is_told(asked, hr, lines, kept, told):
    assert "checking that your letter opens" in hr.confirms(letter=upload(text_pdf(*lines))).text
    run_jobs()
    assert told in hr.opens().text
    assert Evidence.objects.get().attachments.letters().count() == kept


def test_no_record_is_evidence_for_a_person_to_judge(asked, hr):
    hr.sends("no-record", **SIGNATURE)
    assert (Evidence.objects.get().has_no_record, employment(asked).step) == (True, Step.READY)


def test_an_answer_from_the_candidates_own_browser_is_not_taken_on_trust(asked, hr):
    hr.client = asked.client
    hr.confirms()
    assert (Evidence.objects.get().from_candidates_browser, employment(asked).step) == (True, Step.READY)


def test_declining_gives_the_check_back_and_stops_the_reminders(asked, hr):
    assert "You have declined" in hr.sends("decline", why="Pay our fee first").text
    time_passes(days=3)
    assert (len(hr.emails), employment(asked).step) == (1, Step.READY)
    assert SourceRequest.objects.get().note == "Pay our fee first"


def test_a_colleague_named_even_by_a_known_source_waits_for_staff(asked, hr, mail):
    colleague = Recipient(mail, "payroll@kestrel.example")
    assert "address that we wrote to" in hr.sends("colleague", name="Me", email=HR.upper()).text
    hr.sends("colleague", name="Ravi", email=colleague.address)
    time_passes(days=3)
    assert (statuses(), colleague.emails, len(hr.emails)) == (["referred", "needs_approval"], [], 1)
    approve(asked)
    colleague.confirms()
    assert (employment(asked).step, Evidence.objects.get().vouched_by) == (Step.READY, "colleague")


def test_an_unknown_link_is_not_found(db):
    assert Client().get("/sources/no-such-token/").status_code == 404


def test_a_link_ends_with_its_entry_in_the_directory(asked, hr, kestrel):
    Source.objects.update(email="new@kestrel.example")
    assert hr.opens().status_code == 410
    time_passes(days=2)
    assert (len(hr.emails), employment(asked).step) == (1, Step.READY)


def test_the_candidates_download_has_neither_the_link_nor_the_contact(asked, hr):
    records = b"".join(records_of(asked.conversation)).decode()
    assert HR not in records
    assert SourceRequest.objects.get().token not in records


# Time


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


# Endings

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


# Caps and opting out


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


# The sandbox


def simulated():
    candidate = Candidate().types_the_card().confirms().claims(employment=JOB | {"role": "Planner (simulate source)"})
    return candidate.waits().pays_in_sandbox().waits_for_the_sandbox()


def test_simulate_source_waits_to_be_answered_from_the_chat(db):
    candidate = simulated()
    link = candidate.link("Answer as this source")
    assert candidate.state == "VERIFICATION_IN_PROGRESS"
    candidate.client.post(link, all_correct(candidate.client.get(link).text) | SIGNATURE)
    assert candidate.waits_for_the_sandbox().state == "REPORT_READY"


def test_a_simulated_correction_waits_for_staff_as_a_real_one_does(db):
    candidate = simulated()
    link = candidate.link("Answer as this source")
    answer = all_correct(candidate.client.get(link).text) | SIGNATURE | {"role_is": "wrong", "role_should_be": "Cook"}
    candidate.client.post(link, answer)
    assert employment(candidate.waits_for_the_sandbox()).step == Step.READY


def test_a_simulated_task_emails_no_source_whatever_staff_do(db, hr):
    write_to(simulated(), HR, "listed")
    time_passes(days=3)
    assert (statuses()[-1], hr.emails, Mailbox.objects.count()) == ("sent", [], 0)
    assert not Email.objects.filter(template=sending.TEMPLATE).exists()
    assert not Source.objects.offered(simulated=False).exists()


def test_a_real_candidate_is_never_offered_the_link(asked):
    assert SourceRequest.objects.get().token not in str(asked.looks().messages)


# The directory


def suggested(text, kind="employer"):
    return [each["name"] for each in Client().get("/sources/", {"kind": kind, "q": text}).json()["sources"]]


def test_suggestions_match_the_starts_of_words_and_give_no_contact(db, settings):
    settings.SANDBOX = False
    listed("Tata Consultancy Services Ltd.", other_names="T.C.S.", place="Mumbai")
    listed("Tata Steel")
    listed("Tata Example", simulated=True)
    listed(EDUCATION["institution"], kind="institution")
    listed("Émile & Sons")
    assert suggested("tata") == ["Tata Steel", "Tata Consultancy Services Ltd."]
    assert suggested("TCS") == suggested("serv mumbai") == ["Tata Consultancy Services Ltd."]
    assert suggested("émile") == ["Émile & Sons"]
    assert suggested("vaigai", "institution") == [EDUCATION["institution"]]
    assert [suggested(text) for text in ("ata", "", "%", "\0", "vaigai", "a " * 500)] == [[]] * 6
    assert HR not in Client().get("/sources/", {"kind": "employer", "q": "tata"}).text
