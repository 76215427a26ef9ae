"""What a person has typed outlasts a lost connection, a reload, a takeover and a second tab."""

import re

import pytest
from playwright.sync_api import expect

from tests.bgv.journey import E_PAN
from tests.browser.pages import DESKTOP, PHONE, assert_usable, press, say, see
from tests.browser.test_chat import EVERYTHING, onboarding, said
from tests.browser.test_verification import choose_card
from tests.standins.website import COMPANY_NAME, Website

SCREENS = pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
STEP = """
from chat.handover import hand_back, take_over
from chat.replies import buttons, postback
from chat.turns import open_turn
from core.models import User
staff = User.objects.get(username="admin")
with open_turn({id!r}) as turn:
    {step}
"""


def on_server(server, page, step):
    result = server.manage("shell", "-c", STEP.format(id=page.url.split("/")[-2], step=step))
    assert result.returncode == 0, result.stderr
    page.evaluate("dispatchEvent(new Event('online'))")  # another process cannot wake the stream


def second_tab(page):
    tab = page.context.new_page()
    tab.goto(page.url)
    return tab


def kept_by(page):
    return page.evaluate("JSON.stringify({...sessionStorage, ...localStorage})")


@SCREENS
def test_messages_that_cannot_be_sent_say_so_outlast_a_reload_and_go_once(new_page, server, screen):
    page = onboarding(new_page(screen), server)
    page.on("dialog", lambda warning: warning.accept())
    page.route("**/messages/", lambda route: route.abort())
    say(page, "Asha")
    say(page, "Rao")
    page.get_by_label("Your message").fill("+91 812")
    page.reload()
    expect(page.locator(".unsent")).to_have_text([re.compile("AshaNot sent yet"), re.compile("RaoNot sent yet")])
    expect(page.get_by_text("Not sent yet").last).to_be_visible()
    expect(page.get_by_label("Your message")).to_have_value("+91 812")
    assert_usable(page)

    page.unroute("**/messages/")
    see(page, "Rao")
    expect(page.locator(".unsent")).to_have_count(0)
    page.get_by_label("Your message").fill("")
    page.wait_for_function("() => sessionStorage.length === 0")
    page.reload()
    assert page.locator(".from-user .bubble").all_inner_texts() == ["Asha", "Rao"]


def test_a_message_whose_answer_was_lost_before_a_reload_is_shown_once(new_page, server):
    page = onboarding(new_page(), server)
    page.on("dialog", lambda warning: warning.accept())
    page.route("**/messages/", lambda route: (route.fetch(), route.abort()))
    say(page, "Asha")
    see(page, "last name")
    page.reload()
    page.unroute_all(behavior="ignoreErrors")
    page.wait_for_function("() => sessionStorage.length === 0")
    expect(page.locator(".from-user")).to_have_count(1)


def test_first_words_wait_on_the_welcome_page_until_there_is_a_connection(new_page, server):
    page = new_page(PHONE)
    page.goto(server.url)
    page.get_by_label("Your message").fill("set up my company")
    page.reload()
    expect(page.get_by_label("Your message")).to_have_value("set up my company")
    page.context.set_offline(True)
    page.get_by_role("button", name="Send").dblclick()
    expect(page.get_by_role("alert")).to_contain_text("Not sent yet")
    page.context.set_offline(False)
    see(page, "your name")
    expect(page.locator(".conversations li")).to_have_count(1)
    assert kept_by(page) == "{}"


def sign_out(page):
    page.evaluate("""async () => {
        const body = new FormData(document.getElementById("composer"));
        await fetch("/sign-out/", { method: "POST", body });
    }""")


def erase(page):
    page.get_by_role("link", name="Your data").click()
    page.get_by_role("link", name="Erase my data").click()
    page.get_by_label("I understand").check()
    page.get_by_role("button", name="Erase my data").click()
    expect(page.get_by_role("status")).to_contain_text("Your data is erased")


@pytest.mark.parametrize("leave", [sign_out, erase])
def test_a_shared_computer_keeps_nothing_in_any_tab(new_page, server, leave):
    page = onboarding(new_page(), server)
    press(page, "Fill in a form instead")
    page.get_by_label("City").fill("Mysuru")
    other = second_tab(page)
    for tab in (page, other):
        tab.get_by_label("Your message").fill("ABCPV1234D")
        assert ("ABCPV1234D" in kept_by(tab), "Mysuru" in kept_by(tab)) == (True, False)
    other.get_by_role("link", name="Privacy").click()

    leave(page)
    for tab in (page, other):
        tab.wait_for_function("() => sessionStorage.length + localStorage.length === 0")


def test_an_open_tab_leaves_a_conversation_that_is_no_longer_its_own(new_page, server):
    page = onboarding(new_page(), server)
    page.get_by_label("Your message").fill("ABCPV1234D")
    on_server(server, page, "turn.conversation.visitor = turn.conversation.pk")
    expect(page.get_by_role("log")).to_have_count(0)
    page.wait_for_function("() => sessionStorage.length === 0")


@SCREENS
def test_an_upload_outlasts_a_takeover_and_is_sent_after_it(new_page, server, screen):
    page = new_page(screen)
    choose_card(page, server, E_PAN)
    dialog = page.get_by_role("dialog")

    on_server(server, page, "take_over(turn, staff)")
    expect(dialog).to_contain_text("is not saved yet")
    dialog.get_by_role("button", name="Upload", exact=True).click()
    expect(dialog.get_by_role("alert")).to_contain_text("you are talking to our team")
    assert_usable(page)

    on_server(server, page, "hand_back(turn, staff)")
    expect(dialog).not_to_contain_text("not saved")
    dialog.get_by_role("button", name="Upload", exact=True).click()
    see(page, "Here is what I read")
    expect(page.locator("[data-form=pan_upload_modal]")).to_have_count(0)


@SCREENS
def test_a_section_editor_outlasts_a_takeover_and_a_second_tab(new_page, server, screen):
    page = onboarding(new_page(screen), server)
    with Website() as site:
        say(page, EVERYTHING.replace("Kaveri Coldchain", COMPANY_NAME).replace("No website.", site.url))
        press(page, "Yes, that's right")
        see(page, "How does your profile look?")
    say(page, "fix the awards")
    editor = page.get_by_label("What this section says")
    editor.fill("Green Cup, ")

    on_server(server, page, "take_over(turn, staff)")
    see(page, "has joined")
    on_server(server, page, "hand_back(turn, staff)")
    say(second_tab(page), "status")
    see(page, "Your reference")
    page.keyboard.type("2026")
    expect(editor).to_have_value("Green Cup, 2026")
    expect(editor).to_be_in_viewport()
    expect(page.get_by_role("button", name="Leave it as it is")).to_have_count(0)
    assert_usable(page)

    press(page, "Save section")
    see(page, "I've changed Awards & Recognition")
    expect(editor).to_have_count(0)


def test_a_form_that_a_second_tab_overtook_stays_until_it_is_discarded(new_page, server):
    page = onboarding(new_page(), server)
    press(page, "Fill in a form instead")
    page.get_by_label("City").fill("Pune")
    other = second_tab(page)
    say(other, EVERYTHING)
    press(other, "Change something")
    expect(page.get_by_label("City")).to_have_count(2)
    assert [each.input_value() for each in page.get_by_label("City").all()] == ["Pune", "Mysuru"]
    assert_usable(page)

    say(other, "status")
    see(other, "Your reference")
    press(other, "Yes, that's right")
    see(page, "what does your company do")
    press(page, "Save details")
    expect(page.locator("[data-form=details]").get_by_role("alert")).to_contain_text("another step")
    expect(page.get_by_label("City")).to_have_value("Pune")
    press(page, "Discard it")
    expect(page.get_by_label("City")).to_have_count(0)
    expect(page.get_by_label("Your message")).to_be_focused()


@SCREENS
def test_a_button_with_a_question_asks_before_it_is_sent(new_page, server, screen):
    page = onboarding(new_page(screen), server)
    on_server(server, page, "turn.offer(buttons('Well?', postback('Tell me', 'status', confirm='Are you ready?')))")
    question = page.get_by_role("alertdialog", name="Are you ready?")
    press(page, "Tell me")
    expect(question.get_by_role("button", name="Go back")).to_be_focused()
    assert_usable(page)
    page.keyboard.press("Enter")
    expect(question).to_be_hidden()

    press(page, "Tell me")
    question.get_by_role("button", name="Tell me").click()
    see(page, "Your reference")
    expect(question).to_be_hidden()
    assert said(page).count("Tell me") == 1
