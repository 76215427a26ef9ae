import email
import email.policy
import re
from datetime import date

from playwright.sync_api import expect

from tests.bgv.journey import EMAIL, text_of
from tests.browser.candidates import send_card
from tests.browser.pages import PHONE, arrive_at, assert_usable, click, press, say, see
from tests.employers.employer import workbook
from tests.live import Server, eventually

HIRES = [
    ["Joining on Monday"],
    [],
    ["Emp Code", "Candidate Name", "Personal Email ID", "Mobile No.", "DOJ"],
    [1001, "Ilakkiya Ilangovan", EMAIL, 9876543210, date(2027, 1, 4)],
    *([1002 + n, f"Joiner {n + 1}", f"joiner{n + 1}@example.com", 9876543211 + n, "04/01/2027"] for n in range(39)),
    [1041, "Bala Nair", "bala.example.com"],
    [1042, "I. Ilangovan", EMAIL],
]


def emailed_link(server, address):
    for path in (server.data_dir / "emails").glob("*.eml"):
        message = email.message_from_bytes(path.read_bytes(), policy=email.policy.default)
        if message["To"] == address:
            return re.search(r"http\S+", message.get_body(["plain"]).get_content())[0]
    return None


def give_billing_details(page):
    page.get_by_label("Legal name").fill("Kaveri Foods Private Limited")
    page.get_by_label("Billing address").fill("4 Temple Road, Mysuru 570001")
    page.get_by_label("State").select_option("Karnataka")


def onboard(page, server):
    page.goto(server.url)
    click(page, "Set up my company")
    say(page, "I'm Asha Rao from Kaveri Foods in Mysuru, India. +91 81234 56789, asha@kaveri.example")
    press(page, "No website yet")
    press(page, "Yes, that's right")
    see(page, "what does your company do?")
    say(page, "We make millet snacks.")
    see(page, "millet snacks")
    press(page, "Skip the rest")
    press(page, "Approve")
    click(page, "Verify your hires")
    arrive_at(page, "Verify your hires")
    give_billing_details(page)
    click(page, "Send me a code")
    arrive_at(page, "Confirm your email")
    page.get_by_label("Six-digit code").fill(re.search(r"here it is: (\d{6})", page.inner_text("main"))[1])
    click(page, "Confirm email")
    arrive_at(page, "Your hires")


def invite_and_pay(page):
    click(page, "Invite people")
    arrive_at(page, "Invite people")
    file = {"name": "Monday.xlsx", "mimeType": "application/octet-stream", "buffer": workbook(Hires=HIRES)}
    page.get_by_label("Your spreadsheet").set_input_files(file)
    expect(page.get_by_text("Monday.xlsx")).to_be_visible()
    click(page, "Show the preview")
    arrive_at(page, "Invite 40 people")
    expect(page.get_by_role("row", name="Bala Nair")).to_contain_text("not a valid email")
    expect(page.get_by_role("row", name="I. Ilangovan")).to_contain_text("same email as row 4")
    click(page, "Confirm and get a payment link")
    click(page, "Pay Now · ₹19,960")
    click(page, "Pay ₹19,960")
    arrive_at(page, "40 people are invited")
    with page.expect_download() as download:
        click(page, "Receipt")
    assert "40 background verifications" in text_of(download.value.path())
    click(page, "Go to the board")
    arrive_at(page, "Your hires")


def be_verified(page, link):
    page.goto(link)
    arrive_at(page, "Kaveri Foods asks to verify your background")
    click(page, "Continue")
    press(page, "Upload PAN card")
    expect(page.get_by_role("dialog")).to_contain_text("Kaveri Foods")
    send_card(page)
    press(page, "These are correct")
    press(page, "Use sample details")
    expect(page.get_by_role("link", name="View Report")).to_be_visible()


def test_an_employer_goes_from_onboarding_through_a_spreadsheet_to_a_report_on_the_board(new_page, tmp_path):
    with Server(tmp_path) as server:
        hr = new_page()
        onboard(hr, server)
        invite_and_pay(hr)
        line = hr.get_by_role("row", name="Ilakkiya Ilangovan")
        expect(line).to_contain_text("Invited")

        be_verified(new_page(PHONE), eventually(lambda: emailed_link(server, EMAIL)))

        expect(line).to_contain_text("PAN: Verified")  # with no reload
        assert_usable(hr)
        board = hr.url
        click(hr, "Open report")
        arrive_at(hr, "ILAKKIYA ILANGOVAN")

        hr.set_viewport_size(PHONE["viewport"])
        hr.emulate_media(color_scheme="dark")
        hr.goto(board)
        arrive_at(hr, "Your hires")
        for page in ("Joiner 1", "Billing", "Colleagues"):
            click(hr, page)
            arrive_at(hr, page)
