import re

from playwright.sync_api import expect

from tests.bgv.journey import text_of
from tests.browser.candidates import be_verified_with_no_email
from tests.browser.pages import PHONE, arrive_at, assert_usable, click
from tests.browser.test_console import assert_desk_usable, sign_in
from tests.live import Server
from tests.standins.website import Website

GSTIN = "27ABCCE1234F1Z2"
OPERATOR = {"OPERATOR_NAME": "Desk Checks", "OPERATOR_ADDRESS": "1 Desk Road", "OPERATOR_GSTIN": "29ABCPE1234F1Z7"}
HOME = f"""<title>Kaveri Foods</title><p>We make millet snacks for schools and offices all over the west of India.</p>
<footer>© Kaveri Foods Pvt. Ltd. GSTIN: {GSTIN}</footer>"""


def sign_up(page, server, site):
    page.goto(server.url)
    assert_usable(page)
    click(page, "Verify my hires")
    arrive_at(page, "Verify your hires")
    page.get_by_label("Company name").fill("Kaveri Foods")
    page.get_by_label("Legal name").fill("Kaveri Foods Private Limited")
    page.get_by_label("GSTIN").fill(GSTIN.lower())
    page.get_by_label("Billing address").fill("12 Mill Road, Pune 411001")
    page.get_by_label("Website").fill(site.url)
    page.get_by_label("Your work email").fill("kaveri.hr@gmail.com")
    click(page, "Send me a code")
    arrive_at(page, "Confirm your email")
    page.get_by_label("Six-digit code").fill(re.search(r"here it is: (\d{6})", page.inner_text("main"))[1])
    click(page, "Confirm email")
    arrive_at(page, "Your hires")


def invite_and_pay(page):
    """Returns the link to pass on."""
    click(page, "Invite people")
    click(page, "Paste a list")
    page.get_by_label("Names, with emails or mobile numbers").fill("Ilakkiya Ilangovan, 98765 43210")
    click(page, "Show the preview")
    click(page, "Confirm and get a payment link")
    click(page, "Pay Now")
    click(page, "Pay ₹499")
    click(page, "Go to the board")
    click(page, "Ilakkiya Ilangovan")
    return page.inner_text(".link-panel .address")


def approve(staff, server, board):
    organisation = re.search(r"[0-9a-f-]{36}", board)[0]
    sign_in(staff, server).goto(f"{server.url}/admin/employers/organisation/{organisation}/approve/")
    expect(staff.locator(".facts")).to_contain_text(re.compile(r"GSTIN on the website\s*Agrees"))
    expect(staff.locator(".facts")).to_contain_text("at a free service")
    assert_desk_usable(staff)
    staff.get_by_label("Reason").fill("Called their office")
    staff.get_by_role("button", name="Confirm").click()
    expect(staff.get_by_text("Done, and logged")).to_be_visible()


def test_a_client_goes_from_the_home_page_to_an_invoice_and_the_report_of_a_hire_with_no_email(new_page, tmp_path):
    with Website({"/": HOME}) as site, Server(tmp_path, **OPERATOR) as server:
        hr, staff = new_page(), new_page()
        sign_up(hr, server, site)
        board = hr.url
        be_verified_with_no_email(new_page(PHONE), invite_and_pay(hr))
        approve(staff, server, board)  # the sandbox did not wait for this

        hr.goto(board)
        click(hr, "Open report")
        arrive_at(hr, "ILAKKIYA ILANGOVAN")
        expect(hr.get_by_role("main")).to_contain_text("Nobody confirmed who consented")

        hr.goto(board)
        click(hr, "Billing")
        with hr.expect_download() as download:
            click(hr, "Tax invoice")
        invoice = text_of(download.value.path())
        for part in ("Kaveri Foods Private Limited", GSTIN, "12 Mill Road", "Maharashtra", "IGST", "422.88", "76.12"):
            assert part in invoice

        hr.set_viewport_size(PHONE["viewport"])
        click(hr, "Settings")
        click(hr, "Company details")
        hr.get_by_label("Billing address").fill("14 Mill Road, Pune 411001")
        click(hr, "Save")
        expect(hr.get_by_text("Saved.")).to_be_visible()
        assert_usable(hr)
