import re

import pytest
from playwright.sync_api import expect

from tests.bgv.claimed import COURT, EARLIER_JOB, REFEREE
from tests.bgv.journey import EMAIL, EMPLOYMENT, IDENTITY, text_pdf
from tests.browser.pages import PHONE, assert_usable, press, say, see
from tests.browser.test_verification import fill
from tests.live import Server

REQUEST = f"""
from bgv.steps.requested import request_task
from bgv.views.entrance import entrance_url
package = Package.objects.create(
    name="Senior", check_kinds=["employment", "reference", "court"], check_counts={{"employment": 3}},
    required_proofs=["employment"], price=99900, fewest_days=3, most_days=7,
)
partner = Partner.objects.create(name="Harbour Hiring", simulated=True)
print(entrance_url(request_task(
    package, simulated=True, requester=partner.name, name={IDENTITY["name"]!r}, email={EMAIL!r}, actor="system",
    partner=partner, partner_reference="hire-1",
)))
"""


@pytest.fixture
def own_server(tmp_path):
    with Server(tmp_path) as server:
        yield server


def attach(page, name, *lines):
    file = {"name": "scan.pdf", "mimeType": "application/pdf", "buffer": text_pdf(*lines)}
    page.locator(f'[name="{name}"]').set_input_files(file)


def test_a_candidate_with_a_passport_gives_employers_a_referee_and_details_for_a_court_search(own_server, new_page):
    page = new_page(PHONE)
    page.goto(own_server.manage("shell", "-v0", "-c", REQUEST).stdout.strip())
    page.locator("main button.primary").click()
    fill(page, code=re.search(r"here it is: (\d{6})", page.content())[1])
    page.keyboard.press("Enter")
    press(page, "Read the notice")
    page.get_by_label("I consent").check()
    page.get_by_label("is my own").check()
    assert_usable(page)
    page.get_by_role("dialog").get_by_role("button", name="I consent").click()
    press(page, "Upload identity document")
    page.get_by_label("is my own").check()
    page.get_by_label("Which document").select_option(label="Passport")
    attach(page, "file", "Republic of India", "Passport")
    assert_usable(page)
    page.get_by_role("dialog").get_by_role("button", name="Upload", exact=True).click()
    see(page, "as they are on the document")
    fill(page, name=IDENTITY["name"], birth_date="13/05/1980")
    assert_usable(page)
    press(page, "These are correct")

    see(page, "1 of up to 3")
    fill(page, **EMPLOYMENT, hr_email="hr@kestrel.example")
    attach(page, "proof", "Payslip")
    assert_usable(page)
    press(page, "Continue")
    see(page, "2 of up to 3")
    expect(page.get_by_label("Employer", exact=True)).to_have_value("")
    fill(page, **EARLIER_JOB)
    attach(page, "proof", "Relieving letter")
    press(page, "Continue")
    see(page, "3 of up to 3")
    press(page, "No other employer")
    see(page, "Who can speak for your work")
    fill(page, **{name: str(value) for name, value in REFEREE.items() if name != "relationship"})
    page.get_by_label("The referee's role").select_option(label="Manager")
    assert_usable(page)
    press(page, "Continue")
    see(page, "Court records are searched")
    fill(page, **COURT)
    assert_usable(page)
    press(page, "Continue")

    see(page, "costs ₹999")
    press(page, "Change my details")
    press(page, "Change employment 2")
    expect(page.get_by_label("Employer", exact=True)).to_have_value("Heron Freight")
    assert_usable(page)
    press(page, "Never mind")
    see(page, "kept what you gave")
    say(page, "you can contact my employer now")
    page.get_by_label("You may contact them now").check()
    assert_usable(page)
    press(page, "Save")
    see(page, "You have allowed us to contact your current employer")
    page.get_by_role("link", name="Pay Now").last.click()
    page.get_by_role("button", name="Pay ₹999").click()
    expect(page.get_by_role("link", name="View Report")).to_be_visible()
    assert_usable(page)
    page.get_by_role("link", name="View Report").click()
    expect(page.get_by_role("main")).to_contain_text("No record found")
    assert_usable(page)
