import re

import pytest
from playwright.sync_api import expect

from tests.bgv.journey import CARDS, E_PAN, EMAIL, text_of
from tests.browser.pages import DESKTOP, PHONE, assert_usable, press, say, see


def fill(page, **values):
    for name, value in values.items():
        page.locator(f'[name="{name}"]').fill(value)


def choose_card(page, server, card):
    page.goto(server.url)
    say(page, "I need a background check")
    press(page, "Upload PAN card")
    page.get_by_label("I consent").check()
    page.get_by_label("is my own").check()
    page.get_by_label("The front of your card").set_input_files(CARDS / card)


def upload_card(page, server, card):
    choose_card(page, server, card)
    assert_usable(page)
    page.get_by_role("dialog").get_by_role("button", name="Upload", exact=True).click()
    see(page, "Here is what I read")


def confirm_details(page):
    fill(page, email=EMAIL)
    press(page, "These are correct")
    see(page, "here it is")
    fill(page, code=re.search(r"here it is: (\d{6})", page.get_by_role("log").inner_text())[1])
    assert_usable(page)
    press(page, "Confirm email")
    see(page, "Where do you live")


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_person_goes_from_a_photo_of_their_card_to_a_report(server, new_page, screen):
    page = new_page(screen)
    upload_card(page, server, "001.png")
    expect(page.get_by_label("PAN", exact=True)).to_have_value("XDAPO6777L")
    expect(page.get_by_label("Date of birth")).to_have_value("24/06/1979")
    expect(page.get_by_alt_text("The card that you uploaded")).not_to_have_js_property("naturalWidth", 0)
    assert_usable(page)
    confirm_details(page)

    fill(page, street="7 Marigold Lane", city="Madurai", state="Tamil Nadu", pin_code="6250")
    press(page, "Continue")
    see(page, "A PIN code has six digits")
    assert_usable(page)
    fill(page, pin_code="625001")
    press(page, "Continue")
    press(page, "No previous employer")
    fill(page, institution="Vaigai College", qualification="B.Sc.", year="2001")
    press(page, "Continue")

    pay_now = page.get_by_role("link", name="Pay Now · ₹499")
    expect(pay_now).to_be_visible()
    say(page, "help")
    see(page, "Pay Now opens the payment page")
    page.reload()
    assert_usable(page)
    pay_now.last.click()
    expect(page.get_by_role("heading", name="Simulated payment")).to_be_visible()
    assert_usable(page)
    page.get_by_role("button", name="Pay ₹499").click()

    page.get_by_role("link", name="View Report").click()
    expect(page.get_by_role("heading", name="OJAS")).to_be_visible()
    assert_usable(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download PDF").click()
    assert "Vaigai College" in text_of(download.value.path())


def test_a_tab_that_slept_at_pay_now_shows_the_payment_once(server, new_page):
    page = new_page(PHONE)
    upload_card(page, server, E_PAN)
    confirm_details(page)
    press(page, "Use sample details")
    pay_page = page.get_by_role("link", name="Pay Now").get_attribute("href")

    tab = page.context.new_cdp_session(page)
    page.context.set_offline(True)
    tab.send("Page.setWebLifecycleState", {"state": "frozen"})
    upi_app = new_page(PHONE)
    upi_app.goto(pay_page)
    upi_app.get_by_role("button", name="Pay ₹499").click()
    expect(upi_app.get_by_role("heading", name="Thank you")).to_be_visible()
    assert_usable(upi_app)
    tab.send("Page.setWebLifecycleState", {"state": "active"})
    page.context.set_offline(False)

    see(page, "report is ready")
    expect(page.get_by_text("payment of ₹499 received")).to_have_count(1)
    expect(page.get_by_role("link", name="Pay Now")).to_have_count(0)
