"""Two people at one browser, by each way in, and getting back to where one was going."""

import re

import pytest
from django.test import Client

from core.signin import account_for, make_sign_in_link
from employers.models import Invitation
from tests.bgv.journey import EMAIL, Candidate
from tests.bgv.partners.company import Company, Invited
from tests.core.test_signin import signed_in_as
from tests.dialogue import run_jobs
from tests.employers.employer import Employer, Hire, InBrowser, emails_to, link_for, text
from tests.standins.smtp import MailServer

pytestmark = pytest.mark.django_db
AARAV, MEERA = "aarav@example.com", "meera@example.com"
WARNING = "another email address has used this browser"


class Walker(InBrowser, Candidate):
    """Starts a verification from the home page."""

    def __init__(self, client):
        self.takes_up(client, client.post("/start/", {"agent": "bgv"}).url)


def by_sign_in_link(browser, email):
    browser.post(make_sign_in_link(account_for(email), "/"))


def by_invitation(browser, email):
    Employer().confirms().invites(f"Hire, {email}")
    browser.post(link_for(email))


def by_entrance(browser, email):
    candidate = Invited(Company().creates(email=email))
    candidate.client = browser
    return candidate.enters()


def by_entrance_with_an_emailed_code(browser, email):
    candidate = by_entrance(Client(), email)  # the sandbox shows its code to the first comer only
    candidate.client = browser
    candidate.enters()


def with_a_session(browser):
    by_sign_in_link(browser, AARAV)
    return Walker(browser)


def with_a_session_that_ended(browser):
    aarav = with_a_session(browser)
    browser.session.flush()
    return aarav


def with_a_shown_code(browser):
    return Walker(browser).types_the_card().confirms(email=AARAV)


def assert_is_gone(aarav):
    assert aarav.opens(f"/c/{aarav.id}/").status_code == 404
    assert aarav.id not in aarav.opens("/new/").text


EARLIER_USES = [with_a_session, with_a_session_that_ended, with_a_shown_code]
WAYS_IN = [by_sign_in_link, by_invitation, by_entrance_with_an_emailed_code]


@pytest.mark.parametrize("earlier_use", EARLIER_USES)
@pytest.mark.parametrize("way_in", WAYS_IN)
def test_the_next_person_at_a_browser_gets_nothing_of_the_last(client, earlier_use, way_in):
    aarav = earlier_use(client)
    way_in(client, MEERA)
    assert signed_in_as(client) == MEERA
    assert_is_gone(aarav)
    by_sign_in_link(client, AARAV)
    assert aarav.opens(f"/c/{aarav.id}/").status_code == 200


@pytest.mark.parametrize("earlier_use", EARLIER_USES)
def test_a_shown_code_at_the_entrance_signs_the_last_person_out_and_nobody_in(client, earlier_use):
    aarav = earlier_use(client)
    meera = by_entrance(client, MEERA)
    assert (signed_in_as(client), meera.opens(f"/c/{meera.id}/").status_code) == (None, 200)
    assert_is_gone(aarav)


def test_a_founders_code_closes_the_last_persons_conversations(gateway):
    meera = Employer()
    aarav = Walker(meera.client).types_the_card().confirms(email=AARAV)
    assert "Kaveri Foods" in meera.confirms(MEERA).reads("board")
    assert meera.opens(f"/c/{meera.id}/").status_code == 200
    assert_is_gone(aarav)


@pytest.mark.parametrize("way_in", WAYS_IN)
def test_signing_in_keeps_what_one_started_before(client, way_in):
    meera = Walker(client)
    way_in(client, MEERA)
    assert meera.id in client.get("/new/").text


def test_a_link_warns_before_it_takes_the_browser_and_a_spent_one_takes_nothing(asha, client):
    asha.invites(f"Meera, {MEERA}")
    links = [link_for(MEERA), make_sign_in_link(account_for(MEERA), "/")]
    with_a_session(client)
    for link in links:
        assert (WARNING in text(client.get(link)), WARNING in text(Client().get(link))) == (True, False)
        Client().post(link)
        client.post(link)
        assert signed_in_as(client) == AARAV


def test_the_last_persons_unsent_text_is_cleared(client):
    with_a_session(client)
    assert client.post(make_sign_in_link(account_for(MEERA), "/"))["Clear-Site-Data"] == '"storage"'


def test_trying_ones_own_invitation_keeps_a_sandbox_organisation(asha):
    asha.invites()
    asha.client.post(link_for(EMAIL))
    assert "Ilakkiya" in asha.reads("board")


def test_a_second_device_at_the_entrance_does_not_shut_out_the_first():
    laptop, phone = Client(), Client()
    candidate = by_entrance(Client(), MEERA)
    for candidate.client in (laptop, phone):
        candidate.enters()
    assert laptop.get(f"/c/{candidate.id}/").status_code == 200


def test_a_device_that_came_in_by_a_link_keeps_a_conversation_that_it_moves_to_another_address(real, gateway):
    real.pays_at(gateway, real.pastes(f"Ilakkiya Ilangovan, {EMAIL}"))
    hire = Hire().types_the_card()
    hire.client = Client()
    by_sign_in_link(hire.client, EMAIL)
    assert hire.confirms(email=MEERA).opens(f"/c/{hire.id}/").status_code == 200


def test_declining_asks_first(asha, client):
    asha.invites()
    link = link_for(EMAIL)
    assert 'name="decline"' not in client.get(link).text
    assert "Decline the request?" in text(client.get(f"{link}?decline"))
    assert Invitation.objects.get().is_standing
    assert "You have declined" in text(client.post(f"{link}?decline", {"decline": "on"}, follow=True))


def sign_in_from(page, email):
    browser = page.client
    form = browser.get(re.search(r'class="button primary" href="(/sign-in/[^"]*)"', page.text)[1]).context["form"]
    browser.post("/sign-in/", {"email": email, "next": form["next"].value()})
    return browser.post(link_for(email)).url


def test_signing_in_leads_to_where_one_was_going(asha):
    for url in (asha.address("billing"), f"/c/{asha.id}/profile/"):
        assert sign_in_from(Client().get(url), asha.email) == url


def test_after_a_form_that_was_sent_too_late_it_leads_to_the_board(asha):
    page = Client().post(asha.address("resend", *asha.invites()))
    assert sign_in_from(page, asha.email) == asha.address("board")


def test_an_employer_can_sign_out(asha):
    assert "Sign out" in asha.signs_in().reads("billing")
    asha.client.post("/sign-out/")
    assert asha.client.get(asha.address("billing")).status_code == 404


def test_a_founder_and_a_partners_candidate_are_told_that_their_code_was_refused(settings):
    asha, candidate = Employer(), Invited(Company().creates())
    asha.asks_for_a_code(MEERA)
    candidate.asks_for_a_code()
    with MailServer() as server:
        server.serve(settings).refusals["RCPT"] = "550 No such user"
        run_jobs()
    assert emails_to(MEERA)[-1].status == "refused"
    assert f"refused the code for {MEERA}" in text(asha.client.get(asha.set_up_page))
    assert "refused an earlier code" in text(candidate.client.post(candidate.door))
