"""Situations that break chat pages."""

import threading

import pytest
from playwright.sync_api import expect

from tests.browser.pages import DESKTOP, PHONE, assert_usable, press, say, see
from tests.live import Server
from tests.standins.gemini import API_KEY, GeminiStandIn, searches

EVERYTHING = "I'm Asha Rao from Kaveri Coldchain in Mysuru, India. +91 81234 56789, asha@mail.example. No website."


def onboarding(page, server):
    page.goto(server.url)
    page.get_by_role("button", name="Set up my company").click()
    expect(page.get_by_role("status")).to_have_text("Connected")
    return page


def said(page):
    return page.locator("#messages .bubble").all_inner_texts()


def test_enter_that_confirms_an_input_method_sends_nothing(new_page, server):
    page = onboarding(new_page(), server)
    box, keyboard = page.get_by_label("Your message"), page.context.new_cdp_session(page)
    box.focus()
    keyboard.send("Input.imeSetComposition", {"text": "आशा", "selectionStart": 3, "selectionEnd": 3})
    keyboard.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229})
    keyboard.send("Input.insertText", {"text": "आशा"})
    expect(box).to_have_value("आशा")
    expect(page.locator(".from-user")).to_have_count(0)
    page.keyboard.press("Enter")
    see(page, "Nice to meet you, आशा")


def test_a_restart_and_a_reload_keep_the_same_history(new_page, tmp_path):
    with Server(tmp_path) as server:
        page = onboarding(new_page(), server)
        say(page, "Asha")
        say(page, "Rao")
        see(page, "phone number")
        history = said(page)
        server.kill()
        expect(page.get_by_role("status")).to_have_text("Reconnecting…")
        say(page, "+91 81234 56789")
        server.start()
        see(page, "email address")
        expect(page.get_by_role("status")).to_have_text("Connected")
        live = said(page)
        page.goto(server.url)
        assert said(page) == live == [*history, "+91 81234 56789", live[-1]]


def test_a_lost_answer_is_asked_for_again_and_shown_once(new_page, server):
    page, sent = onboarding(new_page(), server), []

    def lose_the_first_answer(route):
        sent.append(route.request.post_data)
        answer = route.fetch()
        route.abort() if len(sent) == 1 else route.fulfill(response=answer)

    page.route("**/messages/", lose_the_first_answer)
    with page.expect_response("**/messages/"):
        say(page, "Asha")
    see(page, "last name")
    assert sent[0] == sent[1]
    assert len(said(page)) == 3


def test_a_second_tab_follows_the_first_and_its_old_button_changes_nothing(new_page, server):
    page = onboarding(new_page(), server)
    say(page, EVERYTHING)
    see(page, "all correct")
    cut_off = page.context.new_page()
    cut_off.route("**/events/*", lambda route: route.abort())
    cut_off.goto(page.url)
    expect(cut_off.get_by_role("status")).to_have_text("Reconnecting…")

    say(page, "my city is Pune")
    see(page, "updated your city to Pune")
    press(cut_off, "Yes, that's right")
    for tab in (page, cut_off):
        see(tab, "nothing has changed")
        expect(tab.locator(".heading")).to_contain_text("Confirm your details")


def test_streamed_text_leaves_the_readers_place_and_selection_alone(new_page, tmp_path):
    more, end = threading.Event(), threading.Event()
    with (
        GeminiStandIn() as google,
        Server(tmp_path, GEMINI_API_KEY=API_KEY, GOOGLE_GEMINI_BASE_URL=google.url) as server,
    ):
        google.reply("🌞 Cold rooms.\n" * 60, more, "Later news.\n" * 20, end, "Never.", when=searches)
        page = onboarding(new_page(), server)
        say(page, EVERYTHING)
        press(page, "Yes, that's right")
        live, scroller = page.locator("#live"), page.locator("#scroller")
        expect(live).to_contain_text("Cold rooms")

        page.mouse.move(600, 300)
        page.mouse.wheel(0, -5000)
        page.wait_for_function("() => document.getElementById('scroller').scrollTop === 0")
        live.evaluate("live => getSelection().setBaseAndExtent(live.firstChild, 3, live.firstChild, 13)")
        more.set()
        expect(live).to_contain_text("Later news")
        assert (scroller.evaluate("e => e.scrollTop"), page.evaluate("String(getSelection())")) == (0, "Cold rooms")

        page.reload()
        expect(page.get_by_role("status")).to_have_text("Connected")
        assert live.text_content() == "🌞 Cold rooms.\n" * 60 + "Later news.\n" * 20
        page.get_by_role("button", name="Stop").click()
        see(page, "Stopped")
        expect(live).to_be_hidden()
        end.set()


def test_a_form_works_by_keyboard_shows_its_errors_and_survives_a_question(new_page, server):
    page = onboarding(new_page(), server)
    page.get_by_role("button", name="Fill in a form instead").press("Enter")
    page.get_by_label("First name").fill("Asha")
    page.get_by_label("Phone").fill("+91 12")
    page.keyboard.press("Enter")
    expect(page.locator("[data-form=details]")).to_contain_text("doesn't look right")
    expect(page.get_by_label("Phone")).to_be_focused()
    assert_usable(page)

    say(page, "status")
    see(page, "Your reference")
    press(page, "Fill in a form instead")
    expect(page.locator(".message").last.get_by_label("First name")).to_have_value("Asha")
    page.get_by_label("Phone").fill("+91 81234 56789")
    page.keyboard.press("Enter")
    expect(page.get_by_role("complementary")).to_contain_text("+91 81234 56789")
    expect(page.get_by_label("Your message")).to_be_focused()


def test_a_form_that_is_offered_again_keeps_the_cursor_where_it_was(new_page, server):
    page = onboarding(new_page(), server)
    press(page, "Fill in a form instead")
    page.get_by_label("City").fill("Mys")
    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    say(other_tab, "show me the form")

    expect(page.get_by_text("Use this form")).to_have_count(2)
    page.keyboard.type("uru")
    expect(page.get_by_label("City")).to_have_value("Mysuru")


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_visitor_moves_between_their_conversations(new_page, server, screen):
    page = new_page(screen)
    page.goto(server.url)
    assert_usable(page)
    say(page, "set up my company")
    see(page, "your name")
    say(page, "My company is <img src=x onerror=alert(1)> Ltd")
    say(page, "I need a background check")
    expect(page.get_by_role("heading", level=1)).to_have_text("Background verification")

    if screen is PHONE:
        page.get_by_role("button", name="Your conversations").click()
    assert_usable(page)
    page.get_by_role("navigation").get_by_role("listitem").last.click()
    see(page, "<img src=x onerror=alert(1)> Ltd")


def test_an_overlong_message_stays_in_the_box_and_earlier_ones_load(new_page, server):
    page = onboarding(new_page(), server)
    say(page, "a" * 4001)
    expect(page.locator("#composer")).to_contain_text("too long")
    expect(page.get_by_label("Your message")).to_have_value("a" * 4001)
    for _ in range(36):
        say(page, "status")
    expect(page.locator("#messages .message")).to_have_count(109)
    page.reload()
    expect(page.locator("#messages .message")).to_have_count(100)
    page.get_by_role("button", name="Show earlier messages").click()
    expect(page.locator("#messages .message")).to_have_count(109)


@pytest.mark.parametrize("title", ["Sign in", "Your data", "Privacy"])
def test_a_page_beside_the_chat_leads_back_to_the_conversation(new_page, server, title):
    page = onboarding(new_page(), server)
    page.get_by_role("link", name=title).click()
    expect(page.get_by_role("heading", level=1)).to_have_text(title)
    assert_usable(page)
    page.get_by_role("link", name="Chat", exact=True).click()
    see(page, "your name")


def test_the_api_reference_draws_itself(new_page, server):
    page = new_page()
    page.goto(f"{server.url}/api/docs/")
    expect(page.get_by_text("Start a conversation")).to_be_visible()
