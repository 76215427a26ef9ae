"""What an employer and a candidate are told when an invitation ends, or cannot verify the person."""

from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from bgv.models import Report
from bgv.registry import STAFF
from core.models import Email
from employers import credit, invitations
from employers.models import Invitation
from employers.organisations import approve
from employers.refusal import refuse
from tests.bgv.journey import EMAIL, deliver, refunded
from tests.console.privacy import rights
from tests.dialogue import run_jobs
from tests.employers.employer import ILAKKIYA, PRICE, Hire, emails_to, link_for, people, text
from tests.standins.smtp import MailServer

pytestmark = pytest.mark.django_db

BY_STAFF = {"actor": "staff:meera", "reason": "Looked into it"}


def on_the_board(employer, *columns):
    [row] = employer.exports()
    return tuple(row[column] for column in columns)


def invites_again(employer, invitation):
    assert "Invite again" in employer.reads("candidate", invitation)
    return employer.pays_for(employer.gives("person", name=invitation.name, email=invitation.email))


# Withdrawals


def test_a_hire_is_warned_before_cancelling_and_told_that_a_new_one_would_be_their_own(asha):
    asha.invites()
    hire = Hire().says("cancel").hears("Kaveri Foods would see that you cancelled, and you cannot undo it.")
    hire.says("yes").hears("ask them for a new link", "you would pay for it, and they would not get it")


def test_the_page_that_erases_does_not_borrow_the_chats_warning_about_cancelling(asha):
    asha.invites()
    page = Hire().client.get("/your-data/erase/").text
    assert "will be cancelled" in page
    assert "would see that you cancelled" not in page


@pytest.mark.parametrize("words", [["withdraw my consent"], ["cancel", "yes"]])
def test_a_withdrawal_after_work_began_shows_why_and_that_the_price_is_spent(asha, words):
    [invitation] = asha.invites()
    hire = Hire().has_a_check_begun()
    assert "Revoke" not in asha.reads("candidate", invitation)
    assert "checks have begun" in asha.posts("revoke", invitation)
    for each in words:
        hire.says(each)
    ending = "The candidate consented, and later withdrew. Work on the checks had begun, so ₹499 was not returned."
    assert on_the_board(asha, "Step", "Ending") == ("Withdrawn", ending)
    assert ending in asha.reads("board")
    assert ending in asha.reads("candidate", invitation)
    assert asha.organisation.balance == 0


@pytest.mark.parametrize("step", ["Withdrawn", "Revoked"])
def test_the_price_returns_while_checks_are_ordered_but_not_begun(asha, step):
    [invitation] = asha.invites()
    hire = Hire().types_the_card().gives_details().waits()
    assert hire.state == "VERIFICATION_IN_PROGRESS"
    if step == "Withdrawn":
        hire.says("withdraw my consent")
    else:
        asha.posts("revoke", invitation)
    assert (on_the_board(asha, "Step"), asha.organisation.balance) == ((step,), PRICE)
    assert "₹499 went back to your credit" in asha.reads("board")


def test_someone_who_withdrew_after_the_report_can_be_invited_again_once(asha):
    [first] = asha.invites()
    hire = Hire().gets_a_report()
    assert "Invite again" not in asha.reads("candidate", first)
    hire.says("withdraw my consent")
    assert on_the_board(asha, "Step") == ("Consent withdrawn",)
    assert "no longer shared. Work on the checks had begun" in asha.reads("board")
    assert len(invites_again(asha, first)) == 1
    assert Hire().id != hire.id
    assert "Invite again" not in asha.reads("candidate", first)
    assert asha.pays_for(asha.gives("person", name=first.name, email=EMAIL)) == []


def test_an_erased_report_is_not_called_a_withdrawal(asha):
    asha.invites()
    rights.erases(Hire().gets_a_report().client)
    assert on_the_board(asha, "Step") == ("Data erased",)


# Someone else's card


@pytest.fixture
def meena(asha):
    return asha.invites(f"Meena Sundaram, {EMAIL}")[0]


@pytest.mark.parametrize("when", ["before the report", "after the report"])
def test_someone_elses_card_verifies_nobody_on_the_board_in_the_csv_or_in_the_report(asha, meena, when):
    hire = Hire().has_a_check_begun()
    if when == "after the report":
        hire.waits_for_the_sandbox()
    invitations.review_name(meena, finding="other_person", **BY_STAFF)
    assert "With findings 1" in asha.reads("board")
    hire.waits_for_the_sandbox()
    [exported] = asha.exports()
    assert "Verified" not in asha.reads("board") + asha.reads("candidate", meena) + " ".join(exported.values())
    assert exported["Verified on limited evidence"] == ""
    assert "badge good" not in asha.client.get(asha.address("board")).text
    assert asha.exports(view="findings")[0]["PAN check"] == "Not about this person"
    report = asha.reads("report", meena)
    assert "do not verify Meena Sundaram" in report
    assert "Every claim" not in report
    assert "Verified, but for someone else" in report
    assert "badge good" not in asha.client.get(asha.address("report", meena)).text
    assert asha.organisation.balance == 0


def test_someone_elses_card_ends_the_invitation_before_any_check_so_the_hire_is_paid_for_once(asha, meena):
    hire = Hire().types_the_card().gives_details().waits()
    for _ in range(2):
        invitations.review_name(meena, finding="other_person", **BY_STAFF)
    hire.looks().hears("could not match the card")
    assert (hire.state, asha.organisation.balance) == ("CANCELLED", PRICE)
    assert "could not match the card" in asha.reads("board")
    assert on_the_board(asha, "Ending") == ("We cancelled this verification. ₹499 went back to your credit.",)
    [second] = invites_again(asha, meena)
    assert (second.batch.payment, asha.organisation.balance) == (None, 0)


@pytest.mark.parametrize(("finding", "words"), [("other_person", "could not match"), ("same_person", "same person")])
def test_staff_see_a_colleagues_decision_on_checks_that_go_on(meena, admin_client, finding, words):
    task = Hire().has_a_check_begun().task
    task.checks.update(provider=STAFF)
    invitations.review_name(meena, finding=finding, **BY_STAFF)
    for page in (reverse("console:queue", args=["checks"]), reverse("admin:bgv_task_change", args=[task.pk])):
        assert words in admin_client.get(page).text


def test_that_hire_can_be_invited_again_and_staff_can_still_change_their_mind(asha, meena):
    Hire().gets_a_report()
    invitations.review_name(meena, finding="other_person", **BY_STAFF)
    assert len(invites_again(asha, meena)) == 1
    invitations.review_name(meena, finding="same_person", **BY_STAFF)
    assert "PAN: Verified" in asha.reads("candidate", meena)
    assert ("With findings 0" in asha.reads("board"), Report.objects.count()) == (True, 3)


# A refused organisation


def test_a_refusal_withdraws_the_link_and_returns_money_that_still_comes(real, gateway):
    batch = real.pastes(people(2))
    link_id = real.asks_to_pay(batch).link_id
    refuse(real.organisation, **BY_STAFF)
    run_jobs()
    assert gateway.links[link_id]["status"] == "cancelled"
    assert "Its payment link is withdrawn" in real.reads("batch", batch)
    assert "unpaid is withdrawn" in emails_to(real.email)[-1].body
    deliver(gateway.pay(link_id))
    run_jobs()
    assert (refunded(gateway), Invitation.objects.count()) == ([2 * PRICE], 0)


@pytest.mark.parametrize("stage", ["opened", "consented", "ordered"])
def test_a_refusal_stops_a_candidate_whose_checks_have_not_begun(asha, stage):
    asha.invites()
    hire = Hire()
    if stage != "opened":
        hire.types_the_card()
    if stage == "ordered":
        hire.gives_details().waits()
    refuse(asha.organisation, **BY_STAFF)
    run_jobs()
    assert hire.looks().hears("have not approved Kaveri Foods, so we have stopped").state == "CANCELLED"
    ending = "Our staff did not approve your organisation. ₹499 went back to your credit."
    assert on_the_board(asha, "Step", "Ending") == ("Stopped", ending)
    assert credit.refundable_credit(asha.organisation) == PRICE


def test_after_a_refusal_checks_that_have_begun_go_on_and_the_candidate_is_told_once(asha):
    asha.invites(f"{ILAKKIYA}\nIlakkiya Ilangovan, second@example.com")
    hires = [Hire("second@example.com").gets_a_report(), Hire().has_a_check_begun()]
    for _ in range(2):
        refuse(asha.organisation, **BY_STAFF)
        run_jobs()
    for hire in hires:
        assert hire.waits_for_the_sandbox().state == "REPORT_READY"
        assert hire.transcript.count("cannot open your report") == 1
    assert asha.organisation.balance == 0


def test_after_a_mistaken_refusal_the_same_list_can_be_given_again_for_its_credit(asha):
    asha.invites(people(2))
    link = link_for("hire0@example.com")
    refuse(asha.organisation, **BY_STAFF)
    run_jobs()
    assert "have not approved Kaveri Foods" in text(Client().get(link))
    approve(asha.organisation, **BY_STAFF)
    batch = asha.pastes(people(2))
    assert (len(asha.pays_for(batch)), batch.payment) == (2, None)


def test_a_refusal_that_is_taken_back_at_once_stops_nobody(asha):
    asha.invites()
    refuse(asha.organisation, **BY_STAFF)
    approve(asha.organisation, **BY_STAFF)
    run_jobs()
    assert on_the_board(asha, "Step") == ("Invited",)


# Emails that did not go out


@pytest.fixture
def mail_server(asha, settings):
    run_jobs()
    with MailServer() as server:
        yield server.serve(settings)


def test_a_refused_invitation_says_so_and_can_be_corrected(asha, mail_server):
    mail_server.refusals["RCPT"] = "550 No such user"
    [invitation] = asha.invites()
    assert on_the_board(asha, "Step") == ("Email not sent",)
    assert "refused this address" in asha.reads("board", view="stuck")
    assert "1 of them could not be sent" in asha.reads("batch", invitation.batch)
    assert '<details class="card" open>' in asha.client.get(asha.address("candidate", invitation)).text

    mail_server.refusals.clear()
    asha.posts("correct", invitation, email="right@example.com")
    run_jobs()
    assert on_the_board(asha, "Step", "Stuck") == ("Invited", "")


def test_an_invitation_that_waits_for_the_mail_server_does_not_show_as_sent(asha, mail_server):
    mail_server.refusals["RCPT"] = "451 Try later"
    [invitation] = asha.invites()
    assert on_the_board(asha, "Step", "Stuck") == ("Email on its way", "")
    Email.objects.update(created_at=timezone.now() - timedelta(days=4))
    assert "we could not send the email" in asha.reads("board", view="stuck")

    mail_server.refusals.clear()
    asha.posts("resend", invitation)
    run_jobs()
    assert on_the_board(asha, "Step", "Stuck") == ("Invited", "")


@pytest.mark.parametrize("step", ["revoke", "correct"])
def test_a_dead_link_is_not_sent_after_an_outage(asha, mail_server, step):
    mail_server.refusals["RCPT"] = "451 Try later"
    [invitation] = asha.invites()
    asha.posts(step, invitation, email="right@example.com")
    mail_server.refusals.clear()
    run_jobs(early=True)
    assert mail_server.texts_for(EMAIL) == []


def test_a_public_sandbox_does_not_say_that_it_emailed_anyone(asha, settings):
    settings.IS_LOCAL = False
    asha.invites()
    assert on_the_board(asha, "Step") == ("Email not sent",)
