"""Photographing the card with a phone."""

import re
from base64 import b64decode
from datetime import timedelta
from uuid import uuid4

import pytest
from django.test import Client
from django.utils import timezone

from bgv.models.photos import PhotoLink
from bgv.steps.photo import send_photo
from chat.access import move_to_browser
from tests.bgv.journey import AADHAAR_LINES, CARDS, E_PAN, path_of, text_pdf, upload
from tests.console.staff import hire

DECLARED = {"consent": "on", "is_own_card": "on"}


@pytest.fixture(autouse=True)
def readable_qr_codes(monkeypatch):
    """The browser test scans a real one."""
    monkeypatch.setattr("bgv.views.photo.as_qr_code", str)


def at_desk(person, **data):
    return person.client.post(person.link("Use my phone's camera"), data, headers=person.headers, follow=True)


def card():
    return upload((CARDS / E_PAN).read_bytes())


class Phone:
    def __init__(self, url):
        self.client, self.url = Client(), url
        self.page = self.client.post(url, follow=True)

    @property
    def number(self):
        return re.search(r">(\d{4})<", self.page.text)[1]

    def sends(self, file):
        return self.client.post(self.url, {"file": file}, follow=True)


def qr_code(person):
    return path_of(b64decode(re.search(r'base64,([^"]+)', at_desk(person, **DECLARED).text)[1]).decode())


def paired_phone(person):
    phone = Phone(qr_code(person))
    at_desk(person, number=phone.number)
    return phone


def test_a_paired_phone_sends_one_photo_and_reads_nothing(asha):
    phone = paired_phone(asha)
    pages = [phone.page, phone.client.get(phone.url), phone.sends(card())]
    asha.waits().hears("Here is what I read").presses("Upload again")
    pages.append(phone.sends(card()))
    assert asha.task.documents.count() == 1
    assert not any(re.search(f"{asha.id}|{asha.conversation.reference}|ILAKKIYA", page.text) for page in pages)
    assert phone.client.get(asha.url).status_code == 404


def test_there_is_no_qr_code_without_consent(asha):
    assert "only with your consent" in at_desk(asha, is_own_card="on").text
    assert "notice has changed" in at_desk(asha, **DECLARED, notice_version="earlier").text
    assert not PhotoLink.objects.exists()
    assert asha.task.consent is None


def test_nothing_is_taken_before_the_number_and_three_wrong_ones_end_the_code(asha):
    phone = Phone(qr_code(asha))
    phone.sends(card())
    assert ["not the number" in at_desk(asha, number="१२").text for _ in range(3)] == [True, True, False]
    assert "get a new one" in at_desk(asha, number=phone.number).text
    assert phone.sends(card()).status_code == 410
    assert not asha.task.documents.exists()


def test_a_preview_binds_nothing_and_only_the_first_phone_counts(asha):
    url = qr_code(asha)
    Client().get(url)
    first, second = Phone(url), Phone(url)
    at_desk(asha, number=first.number)
    assert [second.page.status_code, second.sends(card()).status_code] == [410, 410]
    assert "Carry on at your computer" in first.sends(card()).text


def test_it_lasts_two_minutes(asha):
    phone = Phone(qr_code(asha))
    assert PhotoLink.objects.get().expires_at <= timezone.now() + timedelta(minutes=2)
    PhotoLink.objects.update(expires_at=timezone.now())
    assert "has expired" in at_desk(asha, number=phone.number).text


def change_hands(person):
    with person.turn() as turn:
        move_to_browser(turn.conversation, uuid4())


def take_over(person):
    with person.turn() as turn:
        turn.conversation.taken_by_id = hire("support").pk


ENDINGS = {
    "expiry": lambda person: PhotoLink.objects.update(expires_at=timezone.now()),
    "a newer code": qr_code,
    "cancelling": lambda person: person.says("cancel").presses("Yes, cancel"),
    "withdrawn consent": lambda person: person.submits("withdraw_consent"),
    "another owner": change_hands,
    "staff": take_over,
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_paired_phone_is_refused_after(asha, ending):
    phone = paired_phone(asha)
    ENDINGS[ending](asha)
    assert phone.sends(card()).status_code == 410
    assert not asha.task.documents.exists()


def test_a_file_that_is_no_photo_can_be_replaced_and_aadhaar_is_screened_out(asha):
    phone = paired_phone(asha)
    assert "Please send a photo" in phone.sends(upload(b"words")).text
    phone.sends(upload(text_pdf(*AADHAAR_LINES)))
    asha.waits().hears("That is an Aadhaar card")


def test_two_photos_that_both_found_the_link_unspent_are_one_upload(asha):
    paired_phone(asha)
    for link in [PhotoLink.objects.get(), PhotoLink.objects.get()]:
        send_photo(link, card(), "192.0.2.1")
    assert asha.task.documents.count() == 1
