"""The chat on another site, in a Chromium whose own setting blocks third-party cookies."""

import json
import re
import shutil
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.bgv.journey import CARDS, E_PAN
from tests.browser.conftest import QUIET
from tests.browser.pages import DESKTOP, PHONE, assert_usable, press, see
from tests.browser.test_verification import confirm_details
from tests.live import Server
from tests.standins.gemini import API_KEY, GeminiStandIn, searches
from tests.standins.website import COMPANY_NAME, Website

HOST_PAGE = """<!doctype html><html lang="en"><title>Careers</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
  body {{ transform: translateX(0); }}
  body > :not(main), button, iframe, dialog {{ display: none !important; font-size: 60px !important; }}
</style>
<script>heard = []; addEventListener("message", (event) => heard.push(event.data));</script>
<main><h1>Careers</h1><a href="/next">Next page</a></main>
<script src="{server}/widget.js" async></script>"""
KEEPS_A_THIRD_PARTY_COOKIE = "(document.cookie = 'plain=1; SameSite=None; Secure') && document.cookie.includes('plain')"
LIST = "from core.models import WidgetSite; WidgetSite.objects.create(origin={!r})"
ABOUT_ASHA = f"I'm Asha Rao from {COMPANY_NAME} in Mysuru, India. +91 81234 56789, asha@mail.example"


@contextmanager
def host_site(server, listed=True):
    """To a browser, localhost and the server's 127.0.0.1 are different sites."""

    class Pages(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(HOST_PAGE.format(server=server.url).encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Pages) as site:
        origin = f"http://localhost:{site.server_port}"
        if listed:
            server.manage("shell", "-c", LIST.format(origin)).check_returncode()
        threading.Thread(target=site.serve_forever, daemon=True).start()
        try:
            yield origin
        finally:
            site.shutdown()


@pytest.fixture(scope="module")
def host(server):
    with host_site(server) as origin:
        yield origin


@pytest.fixture
def strict_page(browser, tmp_path):
    """Playwright turns off the storage that browsers give a frame. `has_storage` puts it back."""
    contexts, errors = [], []

    def strict_page(screen=DESKTOP, has_storage=True):
        (tmp_path / "profile/Default").mkdir(parents=True)
        (tmp_path / "profile/Default/Preferences").write_text(json.dumps({"profile": {"cookie_controls_mode": 1}}))
        context = browser.browser_type.launch_persistent_context(
            tmp_path / "profile",
            executable_path=shutil.which("chromium") or shutil.which("chromium-browser"),
            args=[*QUIET, "--disable-features=Translate"] if has_storage else QUIET,
            **screen,
        )
        contexts.append(context)
        context.on("weberror", lambda error: errors.append(error.error.message))
        context.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        return context.pages[0]

    yield strict_page
    for context in contexts:
        context.close()
    assert errors == []


def launcher(page):
    return page.get_by_role("button", name="Chat with us")


def open_chat(page):
    launcher(page).click()
    return loaded_chat(page)


def loaded_chat(page):
    chat = page.locator("iframe").element_handle().content_frame()
    expect(chat.get_by_role("button", name="Send", exact=True)).to_be_enabled()
    return chat


def say(chat, text):
    expect(chat.get_by_role("button", name="Send", exact=True)).to_be_enabled()
    chat.get_by_label("Your message").fill(text)
    chat.get_by_label("Your message").press("Enter")


def in_new_tab(chat, label):
    with chat.page.context.expect_page() as opened:
        chat.get_by_role("link", name=label).last.click()
    return opened.value


@pytest.mark.parametrize(("screen", "has_storage"), [(DESKTOP, True), (PHONE, False)], ids=["desktop", "phone"])
def test_a_founder_is_onboarded_in_the_widget(strict_page, server, host, screen, has_storage):
    page, requests = strict_page(screen, has_storage), []
    page.context.on("request", lambda request: requests.append(request))
    page.goto(host)
    expect(launcher(page)).to_have_css("font-size", "16px")
    expect(launcher(page)).to_be_in_viewport(ratio=1)
    assert [each.url for each in requests if server.url in each.url] == [f"{server.url}/widget.js"]
    assert_usable(page)

    chat = open_chat(page)
    assert not chat.evaluate(KEEPS_A_THIRD_PARTY_COOKIE)
    assert chat.evaluate("() => { try { return !!localStorage } catch { return false } }") == has_storage
    fills_the_screen = page.locator("iframe").bounding_box() == {"x": 0, "y": 0, **screen["viewport"]}
    assert fills_the_screen == (screen is PHONE)
    assert_usable(chat)
    chat.get_by_role("button", name="Set up my company").click()
    see(chat, "What's your name?")
    say(chat, ABOUT_ASHA)
    see(chat, "Nice to meet you, Asha")

    chat.get_by_role("button", name="Close the chat").click()
    page.get_by_role("link", name="Next page").click()
    page.wait_for_url("**/next")
    see(open_chat(page), "Nice to meet you, Asha")
    page.reload()
    chat = open_chat(page)
    with Website() as site:
        say(chat, site.url)
        press(chat, "Yes, that's right")
        see(chat, "How does your profile look?")
    assert_usable(chat)
    assert_usable(page)
    press(chat, "Approve")
    profile = in_new_tab(chat, "View profile")
    expect(profile.get_by_role("heading", level=1)).to_have_text(COMPANY_NAME)
    assert profile.evaluate("opener") is None

    tokens = {each.headers["authorization"].split()[1] for each in requests if "authorization" in each.headers}
    assert tokens
    assert not [each.url for each in requests for token in tokens if token in each.url]
    assert page.evaluate("[heard, document.cookie, localStorage.length, sessionStorage.length]") == [
        [
            "ready",
            {"language": "en", "open": "Chat with us", "close": "Close the chat", "title": "Chat with Vouchdesk"},
        ],
        "",
        0,
        0,
    ]


def test_paying_the_report_and_your_data_open_in_new_tabs(strict_page, host):
    page = strict_page()
    page.goto(host)
    chat = open_chat(page)
    say(chat, "I need a background check")
    press(chat, "Upload PAN card")
    chat.get_by_label("I consent").check()
    chat.get_by_label("is my own").check()
    chat.get_by_label("The front of your card").set_input_files(CARDS / E_PAN)
    chat.get_by_role("dialog").get_by_role("button", name="Upload", exact=True).click()
    expect(chat.get_by_alt_text("The card that you uploaded")).not_to_have_js_property("naturalWidth", 0)
    confirm_details(chat)
    press(chat, "Use sample details")

    payment = in_new_tab(chat, "Pay Now")
    payment.get_by_role("button", name="Pay ₹499").click()
    see(chat, "report is ready")
    expect(in_new_tab(chat, "View Report").get_by_role("link", name="Download PDF")).to_be_visible()
    with page.expect_event("framenavigated", lambda frame: frame == chat):
        chat.get_by_role("button", name="Your conversations").click()
        your_data = in_new_tab(chat, "Your data")
        your_data.get_by_role("link", name=re.compile("Erase")).click()
        your_data.get_by_label("I understand").check()
        your_data.get_by_role("button", name=re.compile("Erase")).click()
    expect(chat.get_by_role("alert")).to_contain_text("no longer here")


def test_an_unlisted_site_gets_no_button_and_cannot_frame_the_chat(browser, server, host):
    with host_site(server, listed=False) as unlisted, browser.new_page() as page:
        with page.expect_console_message(lambda line: "No chat button" in line.text):
            page.goto(unlisted)
        expect(launcher(page)).to_have_count(0)
        for path in (f"/widget/?site={unlisted}", f"/widget/?site={host}", "/"):
            with page.expect_event("requestfailed") as refused:
                page.set_content(f'<iframe src="{server.url}{path}"></iframe>')
            assert refused.value.failure == "net::ERR_BLOCKED_BY_RESPONSE"


def test_googles_suggestions_are_shown_in_the_widget(strict_page, tmp_path):
    with (
        GeminiStandIn() as google,
        Server(tmp_path / "server", GEMINI_API_KEY=API_KEY, GOOGLE_GEMINI_BASE_URL=google.url) as server,
        host_site(server) as host,
    ):
        found = "Kaveri builds cold rooms."
        google.reply(f"1. Company Overview\n{found}", when=searches, cite={found: "news.example"})
        page = strict_page()
        page.goto(host)
        chat = open_chat(page)
        chat.get_by_role("button", name="Set up my company").click()
        see(chat, "What's your name?")
        say(chat, ABOUT_ASHA)
        press(chat, "No website yet")
        press(chat, "Yes, that's right")
        expect(chat.frame_locator("iframe").get_by_text("Search")).to_have_css("color", "rgb(26, 115, 232)")


def test_the_widget_works_by_keyboard_and_hears_only_its_own_frame(strict_page, host):
    page = strict_page()
    page.goto(host)
    expect(launcher(page)).to_be_visible()
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    chat = loaded_chat(page)
    page.keyboard.type("I want to set up my company\n")  # the message box has the focus
    see(chat, "What's your name?")
    expect(chat.get_by_label("Your message")).to_be_focused()

    page.evaluate("postMessage('close', '*')")
    page.wait_for_function("heard.includes('close')")
    expect(page.get_by_role("dialog")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(launcher(page)).to_be_focused()
    page.keyboard.press("Enter")
    expect(chat.get_by_label("Your message")).to_be_focused()
