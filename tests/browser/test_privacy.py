from base64 import b32decode
from zipfile import ZipFile

import pytest
from django_otp.oath import totp
from playwright.sync_api import expect

from tests.browser.pages import DESKTOP, PHONE, assert_usable, say, see
from tests.live import Server


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_visitor_downloads_and_then_erases_their_data(server, new_page, screen):
    page = new_page(screen)
    page.goto(server.url)
    say(page, "I need a background verification")
    see(page, "PAN card")
    conversation = page.url
    page.goto(server.url + page.get_by_role("link", name="Your data", include_hidden=True).get_attribute("href"))
    assert_usable(page)

    with page.expect_download() as download:
        page.get_by_role("button", name="Download my data").click()
    assert any(name.endswith("conversation.txt") for name in ZipFile(download.value.path()).namelist())

    page.get_by_role("link", name="Erase my data").click()
    assert_usable(page)
    page.get_by_label("I understand").check()
    page.get_by_role("button", name="Erase my data").click()
    expect(page.get_by_role("status")).to_contain_text("Your data is erased")
    assert_usable(page)
    assert page.goto(conversation).status == 404


def test_the_first_administrator_of_a_public_server_enrols_and_later_uses_a_recovery_code(tmp_path, new_page):
    with Server(tmp_path, PUBLIC_URL="http://vouchdesk.example") as server:
        password = server.log.read_text().partition("password: ")[2].split()[0]

        def gives_password(page):
            page.goto(f"{server.url}/admin/")
            assert_usable(page)
            page.get_by_label("Username").fill("admin")
            page.get_by_label("Password").fill(password)
            page.get_by_role("button", name="Sign in").click()
            return page

        page = gives_password(new_page(PHONE))
        key = b32decode(page.locator(".setup-key").inner_text())
        assert_usable(page)
        page.get_by_label("Code", exact=True).fill(f"{totp(key):06}")
        page.get_by_role("button", name="Turn it on").click()
        recovery_code = page.get_by_role("listitem").first.inner_text()
        assert_usable(page)

        page = gives_password(new_page())
        page.get_by_label("Code").fill(recovery_code)
        assert_usable(page)
        page.get_by_role("button", name="Sign in").click()
        expect(page).to_have_url(f"{server.url}/admin/")
