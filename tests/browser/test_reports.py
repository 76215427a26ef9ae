import pytest
from playwright.sync_api import expect

from tests.bgv.journey import E_PAN
from tests.browser.pages import DESKTOP, PHONE, assert_usable, press
from tests.browser.test_verification import confirm_details, upload_card


def choose(page, content):
    page.get_by_label("Check the PDF").set_input_files(
        {"name": "report.pdf", "mimeType": "application/pdf", "buffer": content}
    )


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_report_is_shared_by_a_link_and_its_reader_checks_the_pdf(server, new_page, screen):
    owner, reader = new_page(screen), new_page(screen)
    upload_card(owner, server, E_PAN)
    confirm_details(owner)
    press(owner, "Use sample details")
    owner.get_by_role("link", name="Pay Now").click()
    owner.get_by_role("button", name="Pay ₹499").click()
    owner.get_by_role("link", name="View Report").click()
    owner.get_by_role("link", name="Share by link").click()
    owner.get_by_label("Who is it for?").fill("Orchid Bank")
    owner.get_by_role("button", name="Make a link").click()
    link = owner.get_by_label("Link for Orchid Bank").input_value()
    owner.context.grant_permissions(["clipboard-read", "clipboard-write"])
    owner.get_by_role("button", name="Copy").click()
    expect(owner.get_by_role("button", name="Copied")).to_be_visible()
    assert owner.evaluate("navigator.clipboard.readText()") == link
    assert_usable(owner)

    reader.goto(link)
    assert_usable(reader)
    reader.get_by_role("link", name="Check that this report is authentic").click()
    expect(reader.get_by_text("It is simulated")).to_be_visible()
    genuine, other = reader.get_by_text("This PDF is genuine"), reader.get_by_text("does not match")
    expect(genuine).to_be_hidden()
    pdf = reader.request.get(f"{link}report.pdf").body()  # first issued after this page was opened
    methods = set()
    reader.on("request", lambda request: methods.add(request.method))
    choose(reader, pdf)
    expect(genuine).to_be_visible()
    assert_usable(reader)
    choose(reader, pdf + b"\n")
    expect(other).to_be_visible()
    expect(genuine).to_be_hidden()
    assert methods == {"GET"}  # the file went nowhere

    owner.reload()
    expect(owner.get_by_text("Opened 2 times")).to_be_visible()
    owner.get_by_role("button", name="Revoke").click()
    expect(owner.get_by_text("Revoked")).to_be_visible()
    assert reader.goto(link).status == 410
    assert_usable(reader)
