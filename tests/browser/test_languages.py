"""The language switch, in a tab and in the widget."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import DESKTOP, PHONE, assert_usable, say, see
from tests.browser.test_verification import choose_card
from tests.browser.test_widget import host, in_new_tab, open_chat, strict_page  # noqa: F401


def switch(page, name):
    page.locator("#language").get_by_role("button", name=name).click()


def english_around_the_messages(page):
    words = page.evaluate("""() => {
        const app = document.querySelector(".app").cloneNode(true);
        app.querySelectorAll("#messages, #language, .brand, .known dd").forEach((each) => each.remove());
        const labels = [...app.querySelectorAll("*")].flatMap((each) => [each.ariaLabel, each.placeholder]);
        return [app.textContent, ...labels].join(" ");
    }""")
    return re.findall("[a-z]{2,}", words)


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_the_page_changes_language_in_place_and_keeps_what_was_entered(server, new_page, screen):
    page = new_page(screen)
    choose_card(page, server, "001.png")
    page.get_by_role("dialog").get_by_role("button", name="Close").click()
    page.get_by_label("Your message").fill("half a thought")
    switch(page, "हिंदी")
    see(page, "हम हिंदी में बात करेंगे")
    expect(page.get_by_label("आपका मैसेज")).to_have_value("half a thought")
    assert (page.locator("html").get_attribute("lang"), english_around_the_messages(page)) == ("hi", [])
    assert_usable(page)

    page.locator(".opens-form").click()
    form = page.get_by_role("dialog").locator("[data-form]")
    expect(form).to_have_attribute("lang", "hi")
    expect(form).to_contain_text("001.png")
    for box in form.get_by_role("checkbox").all():
        expect(box).not_to_be_checked()  # consent is given to the words that are shown
        box.check()
    form.locator(".primary").click()
    expect(page.locator('[name="pan"]')).to_have_value("XDAPO6777L")

    page.locator('[name="email"]').fill("half@typed")
    switch(page, "English")
    expect(page.get_by_label("Email")).to_have_value("half@typed")
    switch(page, "हिंदी")
    expect(page.locator('[lang="hi"][data-form] [name="email"]')).to_have_value("half@typed")
    expect(page.locator("[data-form]")).to_have_count(1)

    page.goto(f"{server.url}/your-data/")
    expect(page.get_by_role("heading", level=1)).to_have_text("आपका डेटा")
    assert_usable(page)
    switch(page, "English")
    expect(page.locator("html")).to_have_attribute("lang", "en")


def test_another_tab_follows_with_its_form_still_open(server, new_page):
    page = new_page()
    choose_card(page, server, "001.png")
    other = page.context.new_page()
    other.goto(page.url)
    say(other, "Hindi me baat karo")
    page.bring_to_front()
    expect(page.get_by_role("dialog").locator('[data-form][lang="hi"]')).to_contain_text("001.png")
    assert english_around_the_messages(page) == []


@pytest.mark.parametrize("has_storage", [True, False], ids=["storage", "partitioned cookie"])
def test_the_widget_keeps_the_choice_without_cookies(strict_page, host, has_storage):  # noqa: F811
    page = strict_page(PHONE, has_storage)
    page.goto(host)
    chat = open_chat(page)
    chat.get_by_label("Your message").fill("मुझे कंपनी की प्रोफ़ाइल बनानी है")
    switch(chat, "हिंदी")
    expect(chat.get_by_label("आपका मैसेज")).to_have_value("मुझे कंपनी की प्रोफ़ाइल बनानी है")
    expect(chat.locator("#send")).to_be_enabled()
    chat.locator("#send").click()
    see(chat, "नाम")
    assert english_around_the_messages(chat) == []
    assert_usable(chat)

    chat.locator("#open-sidebar").click()
    expect(in_new_tab(chat, "आपका डेटा").get_by_role("heading", level=1)).to_have_text("आपका डेटा")
    chat.get_by_role("button", name="चैट बंद करें").click()
    page.get_by_role("button", name="हमसे चैट करें").click()

    switch(chat, "English")
    chat.get_by_role("button", name="Close the chat").click()
    page.reload()
    see(open_chat(page), "we'll talk in English")


def test_an_upload_that_is_too_large_is_refused_in_the_browsers_language(server, new_page):
    page = new_page()
    refusal = page.request.post(
        f"{server.url}/api/conversations/", data={"text": "x" * 300_000}, headers={"Cookie": "django_language=hi"}
    )
    assert (refusal.status, "बहुत बड़ा" in refusal.json()["detail"]) == (413, True)
