"""What one address can store, however many conversations it spreads that over."""

from dataclasses import replace
from itertools import cycle, islice
from types import SimpleNamespace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from chat import incoming
from chat.models import Message
from tests.dialogue import Person

pytestmark = pytest.mark.django_db

ALLOWED = 50_000


@pytest.fixture
def office(monkeypatch, settings):
    settings.RATE_LIMIT_SCALE = 1
    monkeypatch.setattr("core.limits.time", SimpleNamespace(time=lambda: 600))  # ten minutes into the hour
    for name in ("STORED_BYTES", "UPLOADED_BYTES"):
        monkeypatch.setattr(incoming, name, replace(getattr(incoming, name), allowed=ALLOWED))
    return [Person() for _ in range(3)]


def first_refusal(people, **body):
    answers = (each.sends(**body) for each in islice(cycle(people), 300))
    return next(answer for answer in answers if answer.status_code != 200)


@pytest.mark.parametrize("text", ["zq " * 1333, "🌞" * 4000, "help"], ids=["long", "wide", "longer reply"])
def test_messages_and_their_replies_count_by_their_size(office, text):
    refusal = first_refusal(office, text=text)
    assert (refusal.status_code, refusal["Retry-After"]) == (429, "3000")
    stored = sum(len(message.text.encode()) for message in Message.objects.all())
    assert ALLOWED / 5 < stored < ALLOWED + len(text.encode()) + 1000


def test_form_data_counts_and_another_address_goes_on(office):
    assert first_refusal(office, action="help", data={"note": "a" * 20_000}).status_code == 429
    assert Message.objects.filter(role="user").count() == 2
    office[0].client = Client(REMOTE_ADDR="192.0.2.7")
    office[0].says("status").hears("Your reference")


def test_uploads_count_by_their_size_and_typing_goes_on(office):
    answers = [each.sends(action="help", files={"file": SimpleUploadedFile("a.jpg", b"a" * 20_000)}) for each in office]
    assert [answer.status_code for answer in answers] == [200, 200, 429]
    office[-1].says("status").hears("Your reference")
