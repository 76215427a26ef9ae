from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.bgv.evidence.cases import JOB, MADURAI
from tests.bgv.journey import E_PAN, EDUCATION, text_pdf
from tests.browser.pages import DESKTOP, PHONE, assert_usable, press, see
from tests.browser.test_console import assert_desk_usable, sign_in
from tests.browser.test_verification import confirm_details, fill, upload_card
from tests.live import Server, eventually


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path) as server:
        yield server


def camera_photo():
    picture = BytesIO()
    Image.radial_gradient("L").resize((3000, 4000)).save(picture, "JPEG")
    return {"name": "door.jpg", "mimeType": "image/jpeg", "buffer": picture.getvalue()}


def reach_the_checks(page, server):
    upload_card(page, server, E_PAN)
    confirm_details(page)
    fill(page, street="7 Marigold Lane (simulate source)", pin_code="625001", city="Madurai")
    expect(page.get_by_label("State")).to_have_value("Tamil Nadu")
    expect(page.get_by_label("District")).to_have_value("Madurai")
    for claim in (JOB | {"employee_code": "simulate wait"}, EDUCATION):
        press(page, "Continue")
        fill(page, **{name: str(value) for name, value in claim.items()})
    press(page, "Continue")
    page.goto(page.get_by_role("link", name="Pay Now").get_attribute("href"))
    page.get_by_role("button", name="Pay ₹499").click()


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_candidate_shares_their_location_and_staff_attach_a_reply(server, new_page, screen):
    page = new_page(screen)
    reach_the_checks(page, server)
    address = page.get_by_role("link", name="Confirm my address").last.get_attribute("href")
    page.goto(server.url + address)
    page.get_by_label("Your front door").set_input_files(camera_photo())
    page.get_by_role("button", name="Send").click()
    expect(page.get_by_role("status")).to_have_text("Please share your location first.")

    page.context.grant_permissions(["geolocation"])
    for accuracy, answer in [(3000, "too rough"), (15, "Location found")]:
        page.context.set_geolocation(
            {name: MADURAI[name] for name in ("latitude", "longitude")} | {"accuracy": accuracy}
        )
        page.get_by_role("button", name="Share my location").click()
        expect(page.get_by_role("status")).to_contain_text(answer)
    height = "async input => (await createImageBitmap(input.files[0])).height"
    eventually(lambda: page.get_by_label("Your front door").evaluate(height) == 2000)
    assert_usable(page)
    page.get_by_role("button", name="Send").click()
    see(page, "Your location and photos are with the checker")

    staff = sign_in(new_page(screen), server)
    staff.goto(f"{server.url}/admin/bgv/check/2/change/")
    eventually(lambda: staff.reload() and staff.locator("#evidence").count())  # the sandbox begins it after a pause
    expect(staff.locator("#evidence")).to_contain_text("km from the PIN code's nearest post office")
    eventually(lambda: staff.reload() and staff.get_by_alt_text("File 1, page 1").count())
    assert_desk_usable(staff)

    staff.goto(f"{server.url}/admin/bgv/check/3/change/")
    staff.locator("#evidence").get_by_role("link", name="Attach a reply").click()
    staff.get_by_label("Where the contact came from").select_option("candidate")
    fill(staff, name="Nisha Menon", email="kestrel.hr@gmail.com", found_role="Trainee Planner")
    staff.get_by_label("Employer: Kestrel Logistics").select_option("confirmed")
    staff.get_by_label("Job title: Planner").select_option("corrected")
    staff.get_by_label("The reply").set_input_files(
        {"name": "reply.pdf", "mimeType": "application/pdf", "buffer": text_pdf("She was a trainee planner.")}
    )
    assert_desk_usable(staff)
    staff.get_by_role("button", name="Add to the evidence").click()
    expect(staff.locator("#evidence")).to_contain_text("Trainee Planner Minor discrepancy")
    expect(staff.get_by_text("is a free mail address")).to_be_visible()
    assert_desk_usable(staff)
