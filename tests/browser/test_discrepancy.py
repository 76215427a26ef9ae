"""A source corrects a claim. Staff ask for more, a second reviewer releases the finding, and the candidate replies."""

from playwright.sync_api import expect

from tests.bgv.journey import EMAIL, text_pdf
from tests.bgv.sources import HR, JOB
from tests.browser.pages import PHONE, arrive_at, assert_usable, click, press, see
from tests.browser.test_console import assert_desk_usable, open_queue, sign_in
from tests.browser.test_sources import (
    AT_HOME,
    REGISTRAR,
    confirm_everything,
    decide_address,
    emailed,
    give_details,
    invite_and_pay,
    list_source,
    live,  # noqa: F401
    set_up_employer,
    share_location,
)
from tests.browser.test_verification import fill
from tests.console.staff import PASSWORD

REPLY = "I was on their contractor's payroll until April 2021."


def add_reviewer(admin, page, server):
    admin.goto(f"{server.url}/admin/core/user/add/")
    fill(admin, username="ravi", password1=PASSWORD, password2=PASSWORD)
    admin.get_by_label("reviewer", exact=True).check()
    admin.get_by_role("button", name="Save", exact=True).click()
    expect(admin.get_by_text("was added successfully")).to_be_visible()
    page.goto(f"{server.url}/admin/")
    fill(page, username="ravi", password=PASSWORD)
    click(page, "Sign in")
    expect(page.get_by_role("heading", name="Dashboard")).to_be_visible()
    return page


def correct_the_start(page, link):
    page.goto(link)
    for choice in page.get_by_label("Correct", exact=True).all():
        choice.check()
    page.locator("[name=started_is][value=wrong]").check()
    fill(page, started_should_be="2021-04-01", name="Meera Rao", title="HR Manager")
    click(page, "Send my answer")
    arrive_at(page, "Thank you")


def open_check(staff, server, queue):
    staff.goto(f"{server.url}/admin/")
    assert_desk_usable(staff)
    open_queue(staff, queue)
    check = staff.get_by_role("link", name="ILAKKIYA").filter(has_text="Employment")
    expect(check).to_contain_text("Kaveri Foods")
    assert_desk_usable(staff)
    check.click()
    expect(staff.get_by_role("table").get_by_role("row", name="1 April 2019")).to_contain_text("1 April 2021")
    expect(staff.get_by_text("Proposed: Major discrepancy")).to_be_visible()
    assert_desk_usable(staff)


def ask_for_more(staff, candidate):
    click(staff, "Ask for more")
    staff.get_by_label("What you need").fill("Your offer letter\nA payslip from 2019")
    assert_desk_usable(staff)
    click(staff, "Confirm")
    see(candidate, "2. A payslip from 2019")
    files = [{"name": f"{n}.pdf", "mimeType": "application/pdf", "buffer": text_pdf(n)} for n in ("Offer", "Payslip")]
    candidate.get_by_label("Documents").set_input_files(files)
    see(candidate, "Offer.pdf, Payslip.pdf")
    assert_usable(candidate)
    press(candidate, "Send to the checker")
    see(candidate, "Your answer is with the checker")


def test_a_discrepancy_reaches_the_employer_only_after_a_second_review_and_the_reply(live, new_page):  # noqa: F811
    server, gateway, mail = live
    first, employer, candidate = sign_in(new_page(), server), new_page(), new_page(PHONE | AT_HOME)
    second = add_reviewer(first, new_page(PHONE), server)
    list_source(first, server, "Employer", JOB["employer"], "Chennai", HR)
    list_source(first, server, "Institution", "Vaigai College", "Madurai", REGISTRAR)
    set_up_employer(employer, first, server, mail)
    board = invite_and_pay(employer, server, gateway)
    give_details(candidate, emailed(mail, EMAIL))
    share_location(candidate)
    confirm_everything(new_page(PHONE), emailed(mail, REGISTRAR), "Joseph Mathew", "Registrar")
    correct_the_start(new_page(PHONE), emailed(mail, HR))
    decide_address(first, server)

    def assert_employer_sees_nothing():
        employer.goto(board)
        expect(employer.get_by_role("row", name="Ilakkiya Ilangovan")).to_be_visible()
        expect(employer.get_by_role("link", name="Open report")).to_have_count(0)
        assert "discrepancy" not in employer.inner_text("main")

    open_check(first, server, "Checks to do")
    ask_for_more(first, candidate)
    open_check(first, server, "Checks to do")
    expect(first.get_by_text("2 documents")).to_be_visible()
    click(first, "Accept the answer")
    see(candidate, "The checker has what they need")
    click(first, "Record the outcome")  # as it was proposed
    expect(first.get_by_text("Done, and logged: Record the outcome")).to_be_visible()

    open_check(first, server, "Second reviews")
    expect(first.get_by_role("button", name="Release this finding")).to_have_count(0)
    expect(candidate.get_by_role("log")).not_to_contain_text("discrepancy")
    assert_employer_sees_nothing()

    open_check(second, server, "Second reviews")
    click(second, "Release this finding")
    expect(second.get_by_text("Waiting for the candidate's reply")).to_be_visible()
    assert_employer_sees_nothing()

    see(candidate, "claimed 1 April 2019, found 1 April 2021")
    candidate.get_by_label("Your reply").fill(REPLY)
    assert_usable(candidate)
    press(candidate, "Send my reply")
    expect(candidate.get_by_role("link", name="View Report")).to_be_visible()
    expect(employer.get_by_role("row", name="Ilakkiya Ilangovan")).to_contain_text("Employment: Major discrepancy")
    click(employer, "Open report")
    expect(employer.get_by_text(REPLY)).to_be_visible()
