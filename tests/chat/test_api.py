import json
from datetime import timedelta
from io import StringIO
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.test import Client
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.django import TestCase

from chat.models import Conversation, Message
from tests.dialogue import Person

pytestmark = pytest.mark.django_db


def post(person, body, content_type="application/json"):
    return person.client.post(person.url + "messages/", body, content_type=content_type, headers=person.headers)


def test_a_turn_answers_with_the_persons_message_first():
    answer = Person("onboarding").says("Asha").answer
    assert answer.keys() >= {"id", "agent", "state", "details", "asking", "pending", "messages"}
    assert [message["role"] for message in answer["messages"]] == ["user", "assistant"]
    assert (answer["details"], answer["asking"], answer["pending"]) == ({"first_name": "Asha"}, "last_name", False)


@pytest.mark.parametrize("body", [{"text": "Asha"}, {"text": "I want BGV"}, {"action": "cancel"}])
def test_a_repeated_client_id_stores_nothing_and_gives_the_same_messages(body):
    asha = Person("onboarding")
    first = asha.sends(client_id="once", **body).json()["messages"]
    asha.says("help")
    stored = Message.objects.count(), Conversation.objects.count(), asha.details
    assert asha.sends(client_id="once", **body).json()["messages"] == first
    assert (Message.objects.count(), Conversation.objects.count(), asha.looks().details) == stored


def test_older_messages_are_paged():
    asha = Person("onboarding")
    while asha.messages[-1]["seq"] < 130:
        asha.says("status")
    latest = asha.request("GET", asha.url).json()["messages"]
    older = asha.request("GET", asha.url, params={"before": latest[0]["seq"]}).json()["messages"]
    assert len(latest) == 100
    assert older + latest == asha.messages


def test_a_turn_takes_the_same_few_queries_however_long_the_conversation(django_assert_num_queries):
    asha = Person("onboarding")
    for city in ["Leeds", "London"] * 30:
        with django_assert_num_queries(5):  # read, update and insert, between a savepoint and its release
            asha.says(f"my city is {city}")


@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        (b'{"client_id": "a", ', "JSON parse error"),
        (b"\xff\xfe", "JSON parse error"),
        (b"[" * 100_000, "nested too deeply"),
        (b"[]", "Expected a dictionary"),
        (b"null", "No data"),
        (b'{"client_id": "a", "text": "\\ud800"}', "Surrogate"),
        ({"text": "hi"}, "required"),
        ({"client_id": "a"}, "either text or an action"),
        ({"client_id": "a", "text": "hi", "action": "help"}, "either text or an action"),
        ({"client_id": "a" * 65, "text": "hi"}, "64 characters"),
        ({"client_id": 7, "text": "hi"}, "Not a valid string"),
        ({"client_id": "a", "text": 7}, "Not a valid string"),
        ({"client_id": "a", "text": ["hi"]}, "Not a valid string"),
        ({"client_id": "a", "text": " \n"}, "type a message"),
        ({"client_id": "a", "text": "a\x00b"}, "Null characters"),
        ({"client_id": "a", "text": "a" * 4001}, "4000 characters"),
        ({"client_id": "a", "action": "dance"}, "you can use: cancel"),
        ({"client_id": "a", "action": "start", "data": []}, "Expected a dictionary"),
        ({"client_id": "a", "action": "start", "data": {"agent": {}}}, "Not a valid string"),
        ({"client_id": "a", "action": "start", "data": {"agent": "butler"}}, "valid choice"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_message_is_refused_with_the_reason_and_nothing_is_stored(body, complaint):
    asha = Person("onboarding")
    response = post(asha, body if isinstance(body, bytes) else json.dumps(body))
    assert response.status_code == 400
    assert complaint in response.text
    assert asha.looks().latest == []


def test_another_content_type_is_refused():
    assert post(Person(), "hello", "text/plain").status_code == 415


@pytest.mark.parametrize(
    "body",
    [
        {"agent": "butler"},
        {"agent": ["bgv"]},
        {"details": {"city": "Pune"}},
        {"agent": "bgv", "details": {"city": "Pune"}},
        {"agent": "onboarding", "details": {"email_id": "asha@"}},
        {"agent": "onboarding", "details": {"first_name": True}},
        {"agent": "onboarding", "details": "Asha"},
    ],
)
def test_a_bad_new_conversation_is_refused(client, body):
    assert client.post("/api/conversations/", body, content_type="application/json").status_code == 400
    assert not Conversation.objects.exists()


class TestAnyBody(TestCase):
    values = st.recursive(
        st.none() | st.booleans() | st.integers() | st.text(),
        lambda v: st.lists(v) | st.dictionaries(st.text(), v),
        max_leaves=4,
    )

    @given(
        agent=st.sampled_from([None, "onboarding", "bgv"]),
        body=st.fixed_dictionaries(
            {"client_id": st.text(min_size=1, max_size=5)},
            optional={
                "text": values,
                "action": st.sampled_from(["start", "stop", "confirm"]),
                "data": values,
                "reply_to": values,
            },
        ),
    )
    def test_is_answered_or_refused(self, agent, body):
        response = post(Person(agent), json.dumps(body))
        assert response.status_code == 400 or response.json()["messages"][-1]["role"] == "assistant"


@pytest.mark.parametrize("path", ["", "events/", "forms/start/", "messages/", "token/"])
def test_only_the_owner_finds_a_conversation(path, admin_client):
    asha, ravi = Person("onboarding"), Person("onboarding")
    method = {"messages/": "POST", "token/": "DELETE"}.get(path, "GET")
    body = json.dumps({"client_id": "a", "text": "hi"}) if method == "POST" else ""
    callers = [
        (Client(), {}),
        (Client(), ravi.headers),
        (Client(), {"Authorization": "Bearer é.x"}),
        (admin_client, {}),
    ]
    answers = [
        client.generic(method, url + path, body, "application/json", headers=headers)
        for client, headers in callers
        for url in (asha.url, f"/api/conversations/{uuid4()}/")
    ]
    assert {(answer.status_code, answer.text) for answer in answers} == {(404, answers[0].text)}
    assert asha.looks().latest == []


def test_a_token_can_be_revoked():
    asha = Person()
    assert asha.client.delete(asha.url + "token/", headers=asha.headers).status_code == 204
    assert asha.sends(text="hi").status_code == 404


def test_a_token_expires(monkeypatch):
    asha = Person()
    monkeypatch.setattr("chat.access.TOKEN_LIFETIME", timedelta(seconds=-1))
    assert asha.sends(text="hi").status_code == 404


def test_a_browser_needs_its_cookie_and_the_csrf_token():
    browser = Client(enforce_csrf_checks=True)
    csrf = {"X-CSRFToken": str(browser.get("/").context["csrf_token"])}
    page = browser.post("/start/", {"agent": "onboarding"}, headers=csrf).url
    assert browser.cookies["visitor"]["httponly"]
    assert (browser.get(page).status_code, Client().get(page).status_code) == (200, 404)

    url, body = page.replace("/c/", "/api/conversations/") + "messages/", {"client_id": "a", "text": "Asha"}
    assert browser.post(url, body, content_type="application/json").status_code == 403
    assert browser.post(url, body, content_type="application/json", headers=csrf).status_code == 200


def test_a_flood_of_messages_is_told_when_to_come_back(settings):
    asha = Person()
    settings.RATE_LIMIT_SCALE = 1 / 120
    refusal = next(answer for _ in range(4) if (answer := asha.sends(text="hi")).status_code != 200)
    assert refusal.status_code == 429
    assert 0 < int(refusal["Retry-After"]) <= 60


def test_uploads_are_limited_for_a_whole_address_and_typing_goes_on(settings):
    office = [Person() for _ in range(21)]
    settings.RATE_LIMIT_SCALE = 10 / 600
    answers = [each.sends(text="hi", files={"file": SimpleUploadedFile("card.jpg", b"card")}) for each in office]
    refused = [answer.status_code == 429 for answer in answers]
    assert (any(refused[:10]), any(refused[10:])) == (False, True)  # the hour may turn once
    assert office[-1].sends(text="hi").status_code == 200


def test_the_schema_is_valid_and_can_be_browsed(client):
    call_command("spectacular", "--validate", "--fail-on-warn", stdout=StringIO())
    assert "/api/conversations/{conversation_id}/messages/" in client.get("/api/schema/").text
    assert "https://" not in client.get("/api/docs/").text
