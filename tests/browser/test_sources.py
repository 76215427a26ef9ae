"""An employer's verification with real money, real email and sources that answer."""

import re

import pytest
import requests
from playwright.sync_api import expect

from tests.bgv.journey import ADDRESS, CARDS, EMAIL, IDENTITY, text_of, text_pdf
from tests.bgv.sources import HR, JOB
from tests.browser.candidates import send_card
from tests.browser.pages import PHONE, arrive_at, assert_usable, click, press, say, see
from tests.browser.test_console import assert_desk_usable, sign_in
from tests.browser.test_employers import give_billing_details
from tests.browser.test_verification import fill
from tests.live import Server, eventually
from tests.standins import cashfree, razorpay
from tests.standins.smtp import MailServer

EMPLOYER, REGISTRAR = "asha@kaveri.example", "registrar@vaigai.example"
AT_HOME = {"geolocation": {"latitude": 9.9195, "longitude": 78.1193, "accuracy": 15}, "permissions": ["geolocation"]}


@pytest.fixture
def live(tmp_path):
    with razorpay.RazorpayStandIn() as gateway, cashfree.CashfreeStandIn() as records, MailServer() as mail:
        records.register(**IDENTITY)
        settings = {
            "RAZORPAY_KEY_ID": razorpay.LIVE_KEY_ID,
            "RAZORPAY_KEY_SECRET": razorpay.KEY_SECRET,
            "RAZORPAY_WEBHOOK_SECRETS": razorpay.WEBHOOK_SECRET,
            "RAZORPAY_BASE_URL": gateway.url,
            "PAN_PROVIDER": "cashfree",
            "CASHFREE_CLIENT_ID": cashfree.CLIENT_ID,
            "CASHFREE_CLIENT_SECRET": cashfree.CLIENT_SECRET,
            "CASHFREE_BASE_URL": records.url,
            "EMAIL_URL": mail.url,
            "OPERATOR_NAME": "Desk Checks",
            "OPERATOR_ADDRESS": "1 Desk Road",
            "SUPPORT_EMAIL": "help@desk.example",
        }
        with Server(tmp_path, **settings) as server:
            yield server, gateway, mail


def emailed(mail, address, pattern=r"http\S+"):
    return re.search(pattern, eventually(lambda: mail.texts_for(address))[0])[0]


def list_source(staff, server, kind, name, place, email):
    staff.goto(f"{server.url}/admin/bgv/source/add/")
    staff.get_by_label("Kind").select_option(label=kind)
    fill(staff, name=name, place=place, email=email)
    staff.get_by_role("button", name="Save", exact=True).click()
    expect(staff.get_by_role("row", name=name)).to_contain_text("Not known yet")


def set_up_employer(page, staff, server, mail):
    page.goto(server.url)
    click(page, "Set up my company")
    say(page, f"I'm Asha Rao from Kaveri Foods in Mysuru, India. +91 81234 56789, {EMPLOYER}")
    press(page, "No website yet")
    press(page, "Yes, that's right")
    see(page, "what does your company do?")
    say(page, "We make millet snacks.")
    see(page, "millet snacks")
    press(page, "Skip the rest")
    press(page, "Approve")
    click(page, "Verify your hires")
    give_billing_details(page)
    click(page, "Send me a code")
    page.get_by_label("Six-digit code").fill(emailed(mail, EMPLOYER, r"\d{6}"))
    click(page, "Confirm email")
    arrive_at(page, "Your hires")
    organisation = re.search(r"[0-9a-f-]{36}", page.url)[0]
    staff.goto(f"{server.url}/admin/employers/organisation/{organisation}/approve/")
    staff.get_by_label("Reason").fill("Called their office")
    staff.get_by_role("button", name="Confirm").click()
    expect(staff.get_by_text("Done, and logged")).to_be_visible()


def invite_and_pay(page, server, gateway):
    board = page.url
    page.reload()
    click(page, "Invite people")
    page.goto(f"{page.url.partition('?')[0]}?way=paste")
    fill(page, people=f"Ilakkiya Ilangovan, {EMAIL}")
    click(page, "Show the preview")
    click(page, "Confirm and get a payment link")
    expect(page.get_by_role("link", name="Pay Now")).to_be_visible()
    webhook = gateway.pay(gateway.last_link_id)
    requests.post(f"{server.url}/webhooks/razorpay/", webhook.body, headers=webhook.headers, timeout=10)
    return board


def give_details(page, link):
    page.goto(link)
    click(page, "Continue")
    press(page, "Upload PAN card")
    expect(page.get_by_role("dialog")).to_contain_text("If you pick one from our list")
    assert_usable(page)
    send_card(page)
    press(page, "These are correct")
    fill(page, **ADDRESS)
    press(page, "Continue")
    fill(page, **JOB | {"employer": "kestr"})
    page.get_by_label("Kestrel Logistics, Chennai").check()
    expect(page.get_by_label("Employer", exact=True)).to_have_value("Kestrel Logistics")
    assert_usable(page)
    press(page, "Continue")
    fill(page, institution="vaigai", qualification="B.Sc.", year="2001")
    page.get_by_label("Vaigai College, Madurai").check()
    press(page, "Continue")
    see(page, "Your checks are under way")


def share_location(page):
    page.get_by_role("link", name="Confirm my address").last.click()
    click(page, "Share my location")
    expect(page.get_by_text("Location found")).to_be_visible()
    page.locator("[name=door]").set_input_files(CARDS / "001.png")
    page.get_by_role("button", name="Send", exact=True).click()
    expect(page.get_by_role("log")).to_be_visible()


def confirm_everything(page, link, name, title, letter=None):
    page.goto(link)
    arrive_at(page, IDENTITY["name"])
    correction = page.get_by_label("What is right?").first
    expect(correction).to_be_hidden()
    page.get_by_label("Not correct").first.check()
    expect(correction).to_be_visible()
    for choice in page.get_by_label("Correct", exact=True).all():
        choice.check()
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Your job title").fill(title)
    if letter:
        page.get_by_label("A letter").set_input_files(
            {"name": "letter.pdf", "mimeType": "application/pdf", "buffer": letter}
        )
    assert_usable(page)
    click(page, "Send my answer")
    arrive_at(page, "Thank you")
    if letter:
        expect(page.get_by_text("Your letter is kept")).to_be_visible()


def decide_address(staff, server):
    staff.goto(f"{server.url}/admin/bgv/check/?kind__exact=address")
    staff.get_by_role("link", name="Address ·").click()
    expect(staff.get_by_text("Proposed: Verified").first).to_be_visible()
    staff.get_by_label("Outcome").select_option(label="Verified")
    staff.get_by_label("What was found").fill("She was in the PIN code's area, at a door with that number.")
    assert_desk_usable(staff)
    staff.get_by_role("button", name="Record the outcome").click()


def read_letter(staff):
    """The person's next check has opened by itself."""
    expect(staff.get_by_text("The source attached a letter")).to_be_visible()
    expect(staff.get_by_alt_text("File 1, page 1")).to_be_visible()
    staff.get_by_label("Outcome").select_option(label="Verified")
    staff.get_by_role("button", name="Record the outcome").click()


def test_known_sources_answer_and_staff_touch_the_verification_at_most_twice(live, new_page):
    server, gateway, mail = live
    staff, employer = sign_in(new_page(), server), new_page()
    list_source(staff, server, "Employer", JOB["employer"], "Chennai", HR)
    list_source(staff, server, "Institution", "Vaigai College", "Madurai", REGISTRAR)
    set_up_employer(employer, staff, server, mail)

    touches = []
    staff.on("request", lambda request: request.method == "POST" and touches.append(request.url))
    board = invite_and_pay(employer, server, gateway)
    candidate = new_page(PHONE | AT_HOME)
    give_details(candidate, emailed(mail, EMAIL))
    share_location(candidate)
    letter = text_pdf("Kestrel Logistics", "She worked here as a planner.")
    confirm_everything(new_page(PHONE), emailed(mail, HR), "Meera Rao", "HR Manager", letter)
    confirm_everything(new_page(PHONE), emailed(mail, REGISTRAR), "Joseph Mathew", "Registrar")
    decide_address(staff, server)
    read_letter(staff)

    expect(candidate.get_by_role("link", name="View Report")).to_be_visible()
    assert len(touches) <= 2, touches
    employer.goto(board)
    for kind in ("PAN", "Address", "Employment", "Education"):
        expect(employer.get_by_role("row", name="Ilakkiya Ilangovan")).to_contain_text(f"{kind}: Verified")
    click(employer, "Open report")
    with employer.expect_download() as download:
        click(employer, "Download PDF")
    report = text_of(download.value.path())
    assert "Meera Rao" in report
    assert "Joseph Mathew" in report
    assert [len(mail.texts_for(address)) for address in (HR, REGISTRAR)] == [1, 1]
    staff.goto(f"{server.url}/admin/bgv/source/?q=kestrel")
    expect(staff.get_by_role("row", name=JOB["employer"])).to_contain_text("answered 1 of 1")
