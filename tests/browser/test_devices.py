import re
from email import message_from_bytes
from email.policy import default

import cv2
import numpy as np
from playwright.sync_api import expect

from tests.bgv.journey import CARDS, E_PAN
from tests.browser.pages import PHONE, assert_usable, say, see
from tests.live import Server
from tests.processes import eventually

MEERA = "meera@kaveri.example"


def arrive_at(page, heading):
    expect(page.get_by_role("heading", name=heading)).to_be_visible()
    assert_usable(page)


def click(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).last.click()


def emailed(folder, pattern):
    def find():
        bodies = (
            message_from_bytes(each.read_bytes(), policy=default).get_body(["plain"]).get_content()
            for each in folder.glob("emails/*")
        )
        return next(filter(None, (re.search(pattern, body) for body in bodies)), None)

    return eventually(find)[1]


def begin_onboarding(page, server):
    page.goto(server.url)
    click(page, "Set up my company")
    say(page, f"my email is {MEERA}")
    expect(page.locator("#panel")).to_contain_text(MEERA)


def test_a_founder_gets_a_link_on_their_phone_and_both_devices_keep_working(new_page, tmp_path):
    with Server(tmp_path) as server:
        phone, laptop = new_page(PHONE), new_page()
        begin_onboarding(phone, server)
        click(phone, "Progress and details")
        arrive_at(phone, "Progress")
        click(phone, "Continue on another device")
        arrive_at(phone, "Continue on another device")
        expect(phone.get_by_label("Your email")).to_have_value(MEERA)
        click(phone, "Email me a code")
        phone.get_by_label("Six-digit code").fill(emailed(server.data_dir, r"code is (\d{6})"))
        arrive_at(phone, "Continue on another device")
        click(phone, "Confirm email")
        arrive_at(phone, "Check your email")
        click(phone, "Return to the chat")

        laptop.goto(emailed(server.data_dir, r"(http\S+/sign-in/\S+)"))
        click(laptop, "Continue")
        say(laptop, "Meera Rao")
        see(phone, "Meera Rao")
        say(phone, "status")
        see(laptop, "Your reference is")
        click(laptop, "New conversation")
        click(laptop, "Set up my company")
        see(laptop, "reopened it")
        arrive_at(laptop, "Progress")


def test_a_founder_who_opens_their_chat_on_a_laptop_signs_in(new_page, tmp_path):
    with Server(tmp_path) as server:
        phone, laptop = new_page(PHONE), new_page()
        begin_onboarding(phone, server)
        laptop.goto(phone.url)
        arrive_at(laptop, "Sign in to continue")
        click(laptop, "Sign in")
        laptop.get_by_label("Your email").fill(MEERA)
        click(laptop, "Email me a link")
        laptop.goto(emailed(server.data_dir, r"(http\S+/sign-in/\S+)"))
        click(laptop, "Continue")
        see(laptop, MEERA)


def test_someone_at_a_desk_photographs_their_card_with_a_phone(server, new_page):
    desk, phone = new_page(), new_page(PHONE)
    desk.goto(server.url)
    click(desk, "Background verification")
    arrive_at(desk, "Progress")
    click(desk, "Use my phone's camera")
    arrive_at(desk, "Use your phone's camera")
    desk.get_by_label("I consent").check()
    desk.get_by_label("is my own").check()
    click(desk, "Show the QR code")
    picture = cv2.imdecode(np.frombuffer(desk.get_by_alt_text("QR code").screenshot(), np.uint8), cv2.IMREAD_COLOR)
    arrive_at(desk, "Use your phone's camera")

    phone.goto(cv2.QRCodeDetectorAruco().detectAndDecode(picture)[0])
    arrive_at(phone, "Enter this number on your computer")
    desk.get_by_label("The number on your phone").fill(phone.inner_text(".pairing-number"))
    click(desk, "Connect my phone")
    see(desk, "Your phone is connected")
    phone.get_by_label("The side with your name").set_input_files(CARDS / E_PAN)
    arrive_at(phone, "Photograph your card")
    click(phone, "Send the photo")
    arrive_at(phone, "Carry on at your computer")
    see(desk, "Here is what I read")
    arrive_at(desk, "Progress")
