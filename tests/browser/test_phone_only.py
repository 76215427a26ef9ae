import cv2
import numpy as np
import pypdfium2
from playwright.sync_api import expect

from tests.browser.candidates import be_verified_with_no_email
from tests.browser.pages import PHONE, arrive_at, click, see
from tests.browser.test_employers import onboard
from tests.live import Server

RIDERS = "\n".join(
    [
        "Name,Email,Mobile,Branch,Language,Payout",
        "Ilakkiya Ilangovan,jobs@agency.example,9876543210,Madurai,Tamil,50100123456789",
        *(f"Rider {n:02},jobs@agency.example,98765433{n:02},Pune,Marathi," for n in range(12)),
        "रवि कुमार,,9812345601,Pune,Hindi,",
    ]
)


def invite_and_pay(page):
    click(page, "Invite people")
    page.get_by_label("Your spreadsheet").set_input_files(
        {"name": "riders.csv", "mimeType": "text/csv", "buffer": RIDERS.encode()}
    )
    click(page, "Show the preview")
    arrive_at(page, "Invite 14 people")
    expect(page.get_by_role("checkbox", name="Payout")).to_be_disabled()
    page.get_by_role("checkbox", name="Branch").check()
    click(page, "Confirm and get a payment link")
    click(page, "Pay Now")
    click(page, "Pay ₹")
    arrive_at(page, "14 people are invited")


def scan_the_first_slip(sheets):
    picture = np.array(sheets[0].render(scale=3).to_pil())
    height, width, _colours = picture.shape
    return cv2.QRCodeDetectorAruco().detectAndDecode(picture[: height // 4, : width // 3])[0]


def test_a_rider_goes_from_a_printed_code_to_a_report_and_comes_back_on_another_phone(new_page, tmp_path):
    with Server(tmp_path) as server:
        hr = new_page()
        onboard(hr, server)
        invite_and_pay(hr)
        click(hr, "Share or print the links")
        arrive_at(hr, "Links to pass on")
        sheets = pypdfium2.PdfDocument(hr.pdf(prefer_css_page_size=True))
        assert len(sheets) == 2
        link = scan_the_first_slip(sheets)
        hr.goto(link)
        arrive_at(hr, "Only Ilakkiya Ilangovan can use this link")
        click(hr, "Go to their page")
        arrive_at(hr, "Ilakkiya Ilangovan")

        code = be_verified_with_no_email(new_page(PHONE), link)

        other_phone = new_page(PHONE)
        other_phone.goto(link)
        arrive_at(other_phone, "This link has been used")
        click(other_phone, "Enter my recovery code")
        arrive_at(other_phone, "Come back with your code")
        other_phone.get_by_label("Recovery code").fill(code)
        click(other_phone, "Open my verification")
        see(other_phone, "report is ready")

        click(hr, "Board")
        hr.get_by_label("Branch").select_option("Madurai")
        click(hr, "Filter")
        expect(hr.get_by_role("row")).to_have_count(2)
        arrive_at(hr, "Your hires")
        click(hr, "Open report")
        expect(hr.get_by_role("main")).to_contain_text("Nobody confirmed who consented")
