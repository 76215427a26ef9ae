"""From the widget to a phone's camera and another device, and off a shared computer."""

import cv2
import numpy as np
from playwright.sync_api import expect

from tests.bgv.journey import CARDS, E_PAN
from tests.browser.pages import PHONE, arrive_at, assert_usable, click, press, see
from tests.browser.test_devices import emailed
from tests.browser.test_widget import host_site, in_new_tab, open_chat, say, strict_page  # noqa: F401
from tests.live import Server

RAVI = "ravi@mail.example"


def test_a_candidate_at_a_shared_computer_moves_to_their_phone_and_leaves_nothing(strict_page, new_page, tmp_path):  # noqa: F811
    with Server(tmp_path / "server") as server, host_site(server) as host:
        page, phone = strict_page(), new_page(PHONE)
        page.goto(host)
        chat = open_chat(page)
        say(chat, "I need a background check")
        tab = in_new_tab(chat, "Use my phone's camera")
        tab.get_by_label("I consent").check()
        tab.get_by_label("is my own").check()
        click(tab, "Show the QR code")
        picture = cv2.imdecode(np.frombuffer(tab.get_by_alt_text("QR code").screenshot(), np.uint8), cv2.IMREAD_COLOR)
        phone.goto(cv2.QRCodeDetectorAruco().detectAndDecode(picture)[0])
        tab.get_by_label("The number on your phone").fill(phone.inner_text(".pairing-number"))
        click(tab, "Connect my phone")
        phone.get_by_label("The side with your name").set_input_files(CARDS / E_PAN)
        click(phone, "Send the photo")
        see(chat, "Here is what I read")
        address = tab.url

        click(chat, "Progress and details")
        other_tab = in_new_tab(chat, "Continue on another device")
        other_tab.get_by_label("Your email").fill(RAVI)
        click(other_tab, "Email me a code")
        other_tab.get_by_label("Six-digit code").fill(emailed(server.data_dir, r"code is (\d{6})"))
        click(other_tab, "Confirm email")
        phone.goto(emailed(server.data_dir, r"(http\S+/sign-in/\S+)"))
        click(phone, "Continue")
        press(phone, "These are correct")
        see(chat, "Where do you live")

        click(chat, "Your conversations")
        click(chat, "Remove from this device")
        question = chat.get_by_role("dialog", name="Remove from this device")
        expect(question.get_by_role("button", name="Keep them here")).to_be_focused()
        assert_usable(chat)
        click(question, "Remove from this device")
        expect(chat.get_by_role("heading", level=1)).to_contain_text("What would you like to do?")
        arrive_at(tab, "Sign in to continue")  # by itself
        assert other_tab.goto(address).status == 404
        press(phone, "Use sample details")
        see(phone, "Pay Now")


def test_the_welcome_buttons_wait_for_their_script(strict_page, server):  # noqa: F811
    with host_site(server) as host:
        page, held = strict_page(), []
        page.context.route("**/js/welcome.js*", lambda route: held.append(route))
        page.goto(host)
        with page.expect_request("**/js/welcome.js*"):
            click(page, "Chat with us")
        chat = page.frame_locator("iframe")
        expect(chat.locator("button[value=onboarding]")).to_be_attached()
        expect(chat.locator("button[value=onboarding]")).to_be_hidden()
        held[0].continue_()
        click(chat, "Set up my company")
        see(chat, "What's your name?")
