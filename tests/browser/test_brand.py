import pytest
from playwright.sync_api import expect

from tests.browser.pages import DESKTOP, PHONE, assert_usable, say, see
from tests.browser.test_console import assert_desk_usable, sign_in
from tests.live import Server

LOGO = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1}">
<ellipse cx="50%" cy="50%" rx="50%" ry="50%" fill="{2}"/></svg>"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("brand"), OPERATOR_NAME="Kaveri Background Screening Services") as server:
        yield server


@pytest.mark.parametrize(
    ("colour", "logo"),
    [("#ffff00", (3000, 100, "black")), ("#fcfcfa", (100, 1200, "white")), ("#050505", (190, 100, "navy"))],
    ids=["yellow, wide", "near-white, tall", "near-black"],
)
def test_any_colour_and_any_shape_of_logo_leave_the_pages_usable(server, new_page, colour, logo):
    staff = sign_in(new_page(), server)
    staff.goto(f"{server.url}/admin/core/brand/")
    file = {"name": "logo.svg", "mimeType": "image/svg+xml", "buffer": LOGO.format(*logo).encode()}
    staff.locator("[name=upload]").set_input_files(file)
    staff.get_by_label("Colour", exact=True).fill(colour)
    staff.get_by_label("Welcome in English").fill(f"Welcome in {colour}")
    expect(staff.locator("#preview")).to_contain_text(f"Welcome in {colour}")
    assert_desk_usable(staff)
    staff.get_by_role("button", name="Save").click()
    expect(staff.get_by_text("Saved.")).to_be_visible()

    for screen in DESKTOP, PHONE:
        page = new_page(screen)
        page.goto(server.url)
        expect(page.get_by_text(f"Welcome in {colour}")).to_be_visible()
        expect(page.locator(".brand img:visible")).to_have_js_property("complete", True)
        assert_usable(page)
        page.get_by_role("link", name="See a sample report").click()
        expect(page.get_by_role("heading", name="Sample Candidate")).to_be_visible()
        assert_usable(page)
        assert page.locator(".page-header > div").bounding_box()["height"] < 90
        page.go_back()
        page.get_by_role("button", name="Background verification").click()
        say(page, "can I see a sample report?")
        see(page, "Here is a sample")
        assert_usable(page)
