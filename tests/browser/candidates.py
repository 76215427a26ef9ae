"""The steps that invited candidates take in several walks."""

from playwright.sync_api import expect

from tests.bgv.journey import CARDS, E_PAN
from tests.browser.pages import arrive_at, click, press, see


def send_card(page):
    """In the open upload dialog."""
    page.get_by_label("I consent").check()
    page.get_by_label("is my own").check()
    page.get_by_label("The front of your card").set_input_files(CARDS / E_PAN)
    page.get_by_role("dialog").get_by_role("button", name="Upload", exact=True).click()


def be_verified_with_no_email(page, link):
    """Returns the recovery code."""
    page.goto(link)
    arrive_at(page, "asks to verify your background")
    click(page, "Continue")
    arrive_at(page, "Save your recovery code")
    code = page.inner_text(".recovery-code")
    click(page, "I have saved it")
    press(page, "Upload PAN card")
    send_card(page)
    expect(page.get_by_label("Email (optional)")).to_be_empty()
    press(page, "These are correct")
    press(page, "Use sample details")
    see(page, "report is ready")
    return code
