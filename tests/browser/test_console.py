import re

import pytest
import requests
from playwright.sync_api import expect

from tests.bgv.journey import ADDRESS, E_PAN, EDUCATION, EMAIL
from tests.browser.pages import DESKTOP, PHONE, assert_accessible, press, say, see
from tests.browser.test_verification import fill, upload_card
from tests.live import RemotePerson, Server, eventually
from tests.standins import razorpay
from tests.standins.smtp import MailServer


def give_password(page, server):
    page.get_by_label("Username").fill("admin")
    page.get_by_label("Password").fill(re.search(r"password: (\S+)", server.log.read_text())[1])
    page.get_by_role("button", name="Sign in").click()


def sign_in(page, server):
    page.goto(f"{server.url}/admin/")
    give_password(page, server)
    expect(page.get_by_role("heading", name="Dashboard")).to_be_visible()
    return page


def open_queue(page, title):
    page.get_by_role("navigation", name="All queues").get_by_role("link", name=title).click()


def assert_desk_usable(page):
    """No accessibility violation in our part of the page, and nothing wider than the screen."""
    assert_accessible(page, context=".desk", options={"rules": {"region": {"enabled": False}}})
    assert page.evaluate("document.documentElement.scrollWidth <= document.documentElement.clientWidth")


@pytest.mark.parametrize(("screen", "name"), [(DESKTOP, "Tara Sethi"), (PHONE, "Uma Pillai")], ids=["desktop", "phone"])
def test_staff_take_over_with_both_windows_open(server, new_page, screen, name):
    person, staff = new_page(), sign_in(new_page(screen), server)
    assert_desk_usable(staff)
    open_queue(staff, "Needs a person")

    person.goto(server.url)
    say(person, "I want to onboard my company")
    see(person, "your name")
    say(person, f"I'm {name}")
    see(person, "phone number")
    say(person, "I want to talk to someone")
    staff.get_by_role("link", name=name).click()
    staff.get_by_role("button", name="Take over").click()
    see(person, "has joined")

    staff.get_by_label("Your reply or note").fill("Half a reply")
    say(person, "Why do you need my number?")
    see(staff, "Why do you need my number?")
    expect(staff.get_by_label("Your reply or note")).to_have_value("Half a reply")
    staff.get_by_label("Your reply or note").fill("So that we can ring you.")
    staff.keyboard.press("Control+Enter")
    see(person, "So that we can ring you.")
    see(staff, "So that we can ring you.")

    staff.get_by_label("Your reply or note").fill("Wary of calls")
    staff.get_by_role("button", name="Add private note").click()
    see(staff, "Wary of calls")
    assert_desk_usable(staff)
    staff.get_by_label("Reason").fill("Answered")
    staff.get_by_role("button", name="Hand back").click()
    see(person, "handing you back")
    expect(person.locator(".message").last).to_contain_text("phone number")
    expect(person.get_by_text("Wary of calls")).to_have_count(0)

    staff.goto(f"{server.url}/admin/chat/conversation/")
    staff.get_by_role("searchbox", name="Search conversations").fill(name)
    staff.keyboard.press("Enter")
    expect(staff.get_by_text("Exact matches")).to_be_visible()
    expect(staff.get_by_role("link", name=name)).to_be_visible()
    assert_desk_usable(staff)


def open_timeline(page, server, person):
    sign_in(page, server).goto(f"{server.url}/admin/chat/conversation/{person.id}/change/")
    return page


def hand_over(page, button):
    page.get_by_label("Reason").fill("Helping")
    with page.expect_navigation():
        page.get_by_role("button", name=button).click()


def test_a_draft_outlasts_a_takeover_a_hand_back_and_a_reload_but_not_its_sending(server, new_page):
    staff = open_timeline(new_page(), server, RemotePerson(server))
    draft = staff.locator("#text")
    draft.fill("A long answer")
    for button in ["Take over", "Hand back", "Take over"]:
        hand_over(staff, button)
        expect(draft).to_have_value("A long answer")
    staff.reload()
    expect(draft).to_have_value("A long answer")

    with staff.expect_navigation():
        draft.press("Control+Enter")
    see(staff, "A long answer")
    expect(draft).to_have_value("")


def test_a_reply_outlasts_an_expired_sign_in(server, new_page):
    asha = RemotePerson(server)
    staff = open_timeline(new_page(PHONE), server, asha)
    hand_over(staff, "Take over")
    staff.locator("#text").fill("A long answer")
    staff.context.clear_cookies(name="sessionid")

    staff.get_by_role("button", name="Send reply").click()
    give_password(staff, server)
    expect(staff.get_by_text("Nothing was sent")).to_be_visible()
    expect(staff.locator("#text")).to_have_value("A long answer")

    staff.get_by_role("button", name="Send reply").click()
    asha.waits_to_hear("A long answer")


def test_the_shortcut_never_turns_a_reply_into_a_note(server, new_page):
    asha = RemotePerson(server)
    staff, other_window = (open_timeline(new_page(), server, asha) for _ in range(2))
    hand_over(staff, "Take over")
    staff.locator("#text").fill("A long answer")
    expect(other_window.get_by_role("button", name="Hand back")).to_be_visible()
    hand_over(other_window, "Hand back")
    expect(staff.get_by_text("To reply, take over first")).to_be_visible()

    staff.keyboard.press("Control+Enter")
    hand_over(staff, "Take over")

    expect(staff.locator("#text")).to_have_value("A long answer")
    expect(staff.get_by_role("log")).not_to_contain_text("A long answer")


@pytest.fixture
def real_desk(tmp_path):
    """It takes real money, so its checks go to staff."""
    with razorpay.RazorpayStandIn() as gateway, MailServer() as mail:
        settings = {
            "RAZORPAY_KEY_ID": razorpay.LIVE_KEY_ID,
            "RAZORPAY_KEY_SECRET": razorpay.KEY_SECRET,
            "RAZORPAY_WEBHOOK_SECRETS": razorpay.WEBHOOK_SECRET,
            "RAZORPAY_BASE_URL": gateway.url,
            "EMAIL_URL": mail.url,
            "OPERATOR_NAME": "Desk",
            "OPERATOR_ADDRESS": "1 Desk Road",
            "SUPPORT_EMAIL": "help@desk.example",
        }
        with Server(tmp_path, **settings) as server:
            yield server, gateway, mail


def pay_for_a_verification(page, server, gateway, mail):
    upload_card(page, server, E_PAN)
    fill(page, email=EMAIL)
    press(page, "These are correct")
    fill(page, code=re.search(r"\d{6}", eventually(lambda: mail.texts_for(EMAIL))[0])[0])
    press(page, "Confirm email")
    fill(page, **ADDRESS)
    press(page, "Continue")
    press(page, "No previous employer")
    fill(page, **{name: str(value) for name, value in EDUCATION.items()})
    press(page, "Continue")
    expect(page.get_by_role("link", name="Pay Now")).to_be_visible()
    webhook = gateway.pay(gateway.last_link_id)
    requests.post(f"{server.url}/webhooks/razorpay/", webhook.body, headers=webhook.headers, timeout=10)


def record(page, kind, outcome, finding):
    expect(page.get_by_role("heading", level=1)).to_contain_text(kind)
    page.get_by_label("Outcome").select_option(label=outcome)
    page.get_by_label("What was found").fill(finding)
    page.get_by_role("button", name="Record the outcome").click()


def test_a_manual_check_goes_from_the_queue_to_the_report(real_desk, new_page):
    server, gateway, mail = real_desk
    person, staff = new_page(PHONE), sign_in(new_page(), server)
    pay_for_a_verification(person, server, gateway, mail)

    open_queue(staff, "Checks to do")
    staff.get_by_role("link", name=re.compile("ILAKKIYA.*PAN")).click()
    staff.get_by_role("button", name="Begin this check").click()
    expect(staff.get_by_alt_text("Document 1, page 1")).not_to_have_js_property("naturalWidth", 0)
    expect(staff.get_by_text("FQZPIXXXXP")).to_be_visible()
    assert_desk_usable(staff)
    record(staff, "PAN", "Verified", "The tax records agree.")

    expect(staff.get_by_text(ADDRESS["street"])).to_be_visible()
    staff.get_by_role("link", name="Ask for more").click()
    staff.get_by_label("What you need").fill("Which floor do you live on?")
    staff.context.clear_cookies(name="sessionid")
    staff.get_by_role("button", name="Confirm").click()
    give_password(staff, server)
    expect(staff.get_by_label("What you need")).to_have_value("Which floor do you live on?")
    staff.get_by_role("button", name="Confirm").click()
    see(person, "Which floor do you live on?")
    record(staff, "Address", "Minor discrepancy", "She lives at number 9.")
    record(staff, "Education", "Verified", "The registrar confirmed it.")

    person.get_by_role("link", name="View Report").click()
    expect(person.get_by_text("She lives at number 9.")).to_be_visible()
    staff.get_by_role("link", name="Timeline").click()
    see(staff, "Document opened")
    see(staff, "Minor discrepancy")
