"""A verification in Hindi on a small phone, with no English on any screen."""

import re

import pytest
from django.utils import translation
from playwright.sync_api import expect

from tests.bgv.journey import CARDS, E_PAN, EMAIL, text_of
from tests.browser.pages import PHONE, arrive_at, assert_usable, click
from tests.browser.test_verification import fill
from tests.hindi import DEVANAGARI, english_in
from tests.live import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Its own, or the notice would name other tests' partners."""
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server


def hi(english):
    with translation.override("hi"):
        return translation.gettext(english)


def press(page, label):
    page.get_by_role("button", name=hi(label), exact=True).last.click()


def follow(page, label):
    page.get_by_role("link", name=hi(label)).last.click()


def say(page, text):
    expect(page.get_by_role("button", name=hi("Send"), exact=True)).to_be_enabled()
    page.get_by_label(hi("Your message")).fill(text)
    page.keyboard.press("Enter")


def sees(page, english):
    """Waits for the step, and finds it usable and with no English, also in what a screen reader says."""
    expect(page.get_by_text(hi(english).partition("%")[0].strip()).locator("visible=true").last).to_be_visible()
    spoken = page.evaluate(
        "[...document.querySelectorAll('*')].flatMap(e => ['aria-label', 'alt', 'title', 'placeholder']"
        ".map(name => e.getAttribute(name) ?? ''))"
    )
    assert page.locator("html").get_attribute("lang") == "hi"
    text = "\n".join([page.title(), page.locator("body").inner_text(), *spoken])
    assert english_in(text, but=["Kaveri Foods", "Tamil Nadu"]) == []
    assert_usable(page)


def gives_card_and_details(page):
    press(page, "Upload PAN card")
    sees(page, "The front of your card, or your e-PAN")
    press(page, "Upload")
    sees(page, "We can go on only with your consent.")  # and not the browser's own words
    page.locator('[name="consent"]').check()
    page.locator('[name="is_own_card"]').check()
    page.locator('[name="file"]').set_input_files(CARDS / E_PAN)
    press(page, "Upload")
    sees(page, "Name, as on the card")
    fill(page, email=EMAIL)
    press(page, "These are correct")


def gives_claims(page):
    sees(page, "Where do you live now?")
    fill(page, street="7, गेंदा गली", city="मदुरै", pin_code="6250")
    press(page, "Continue")
    sees(page, "A PIN code has six digits.")
    fill(page, pin_code="625001")
    press(page, "Continue")
    sees(page, "Job title")
    fill(page, employer="कावेरी ट्रांसपोर्ट", role="ड्राइवर", started="2019-04-01", ended="2023-06-30")
    press(page, "Continue")
    sees(page, "What is your highest qualification?")
    fill(page, institution="सरकारी इंटर कॉलेज", qualification="बारहवीं", year="2001")
    press(page, "Continue")


def reads_report(page):
    sees(page, "Your simulated report is ready.")
    follow(page, "View Report")
    sees(page, "What was not checked")
    with page.expect_download() as download:
        follow(page, "Download PDF")
    assert DEVANAGARI.search(text_of(download.value.path()))


def test_a_person_verifies_themselves_in_hindi(server, new_page):
    page = new_page(PHONE | {"locale": "hi-IN"})
    page.goto(server.url)
    sees(page, "Background verification")
    say(page, "मुझे बैकग्राउंड वेरिफ़िकेशन करवाना है")
    sees(page, "Upload PAN card")
    assert page.get_by_role("heading", level=1).evaluate("title => title.scrollWidth <= title.clientWidth")
    gives_card_and_details(page)
    sees(page, "Six-digit code")
    fill(page, code=re.findall(r"\b\d{6}\b", page.get_by_role("log").inner_text())[-1])
    press(page, "Confirm email")
    gives_claims(page)
    sees(page, "This payment is simulated: no money is taken.")
    say(page, "मदद")
    sees(page, 'To withdraw your consent, type "withdraw my consent".')
    page.get_by_role("link", name="₹499").last.click()
    sees(page, "Simulated payment")
    page.get_by_role("button", name="₹499").click()
    reads_report(page)
    follow(page, "Share by link")
    sees(page, "Who is it for?")


def sign_up(page, server):
    page.goto(f"{server.url}/hires/")
    fill(page, name="Kaveri Foods", legal_name="Kaveri Foods", billing_address="Mysuru", email="asha@kaveri.example")
    page.get_by_label("State").select_option("Karnataka")
    click(page, "Send me a code")
    arrive_at(page, "Confirm your email")
    fill(page, code=re.search(r"here it is: (\d{6})", page.inner_text("main"))[1])
    click(page, "Confirm email")


def test_a_hire_is_met_in_hindi_on_a_phone_that_is_set_to_english(server, new_page):
    hr = new_page()
    sign_up(hr, server)
    click(hr, "Invite people")
    click(hr, "Paste a list")
    hr.get_by_label("Names, with emails").fill("इलक्किया, 9876543210")
    hr.get_by_label("Language of the invitation").select_option("Hindi")
    for label in ("Show the preview", "Confirm and get a payment link", "Pay Now", "Pay ₹", "Go to the board"):
        click(hr, label)
    click(hr, "इलक्किया")
    arrive_at(hr, "इलक्किया")

    page = new_page(PHONE | {"color_scheme": "light"})
    page.goto(hr.locator(".address").inner_text())
    sees(page, "They never see")
    page.get_by_role("button", name="English").click()
    expect(page.get_by_role("heading", name="asks to verify your background")).to_be_visible()
    page.get_by_role("button", name="हिंदी").click()
    sees(page, "They never see")
    press(page, "Continue")
    sees(page, "Save your recovery code")
    page.locator("main a.primary").click()
    sees(page, "Upload PAN card")
