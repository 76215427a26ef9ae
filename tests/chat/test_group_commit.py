"""Messages that wait together on SQLite share a commit, and nothing shows before it."""

import asyncio
import json
import sqlite3
from contextlib import closing

import pytest
from django.core.handlers.wsgi import WSGIHandler
from django.db import OperationalError, connection

from chat import base
from chat.models import Message
from config.serving.group_commit import GroupCommitBridge, Waiting
from core.jobs import queue
from core.models import EmailCode
from tests.bgv.journey import EMAIL, IDENTITY, Candidate
from tests.dialogue import Person
from tests.hindi import DEVANAGARI
from tests.onboarding.founders import details_for

__test__ = connection.vendor == "sqlite"  # PostgreSQL has no groups
pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(scope="module")
def bridge():
    return GroupCommitBridge(WSGIHandler())


@pytest.fixture
def send_together(bridge):
    """Takes (person, client_id, text), and gives each status and answer. It runs here, on the test's connection."""
    with closing(asyncio.new_event_loop()) as loop:

        def send(*messages):
            group = [Waiting(*request_for(*message), loop.create_future()) for message in messages]
            bridge.answer_group(group)
            responses = [loop.run_until_complete(each.response) for each in group]
            return [response.status for response in responses], [json.loads(each.piece) for each in responses]

        yield send


def request_for(person, client_id, text):
    headers = {"host": "localhost", "content-type": "application/json", **person.headers}
    scope = {"method": "POST", "path": person.url + "messages/", "query_string": b"", "http_version": "1.1"}
    scope |= {"client": ("127.0.0.1", 1), "headers": [(k.lower().encode(), v.encode()) for k, v in headers.items()]}
    return scope, json.dumps({"client_id": client_id, "text": text}).encode()


def committed():
    """The messages that another connection can see."""
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as other:
        return [
            each for (each,) in other.execute("SELECT client_id FROM chat_message WHERE client_id > '' ORDER BY id")
        ]


@pytest.fixture
def signs(monkeypatch):
    """What was committed each time that a stream was woken or a job announced."""
    seen = []
    monkeypatch.setattr(base, "notify", lambda conversation_id: seen.append(("woken", committed())))
    monkeypatch.setattr(queue, "announce", lambda job: seen.append(("announced", committed())))
    return seen


def test_wake_ups_and_jobs_wait_for_the_one_commit(send_together, signs):
    asha, ravi = Person("onboarding", details_for()), Person("onboarding")
    signs.clear()
    statuses, _ = send_together((asha, "a", "yes"), (ravi, "b", "Ravi"), (ravi, "c", "Rao"))
    assert statuses == [200] * 3
    assert signs == [(sign, ["a", "b", "c"]) for sign in ("announced", "woken", "woken", "woken")]
    assert ravi.looks().details["last_name"] == "Rao"


def test_a_repeat_and_a_refusal_undo_nothing_of_the_others(send_together, signs, caplog):
    asha, stranger = Person("onboarding"), Person("onboarding")
    stranger.url = asha.url
    signs.clear()
    statuses, answers = send_together(
        (asha, "a", "Asha"), (asha, "a", "Asha"), (stranger, "b", "Ravi"), (asha, "c", " "), (asha, "d", "Rao")
    )
    assert statuses == [200, 200, 404, 400, 200]
    assert answers[1] == answers[0]
    assert signs == [("woken", ["a", "d"])] * 2
    assert "tried alone" not in caplog.text


def test_no_language_passes_from_one_message_to_the_next(send_together):
    asha, ravi = Person("onboarding"), Person("onboarding")
    _, answers = send_together(
        (asha, "a", "Hindi me baat karo"), (ravi, "b", " "), (asha, "c", "Asha"), (ravi, "d", "Ravi")
    )
    in_hindi = [bool(DEVANAGARI.search(str(answer))) for answer in answers]
    assert in_hindi == [True, False, True, False]


def fail_next_commit(monkeypatch):
    commit, failures = connection.commit, [OperationalError("disk I/O error")]

    def fail_once():
        if failures:
            raise failures.pop()
        commit()

    monkeypatch.setattr(connection, "commit", fail_once)


def test_if_the_commit_fails_each_is_stored_alone(send_together, signs, monkeypatch):
    asha = Person("onboarding")
    signs.clear()
    fail_next_commit(monkeypatch)
    statuses, answers = send_together((asha, "a", "Asha"), (asha, "a", "Asha"), (asha, "b", "Rao"))
    assert statuses == [200] * 3
    assert signs == [("woken", ["a"]), ("woken", ["a", "b"])]
    assert answers[0]["messages"] + answers[2]["messages"] == asha.looks().messages[-4:]


def test_trying_again_neither_counts_a_wrong_code_twice_nor_spends_a_right_one(send_together, monkeypatch, caplog):
    asha, ravi = (Candidate().types_the_card().submits("identity", **IDENTITY, email=x + EMAIL) for x in "ab")
    fail_next_commit(monkeypatch)
    send_together((asha, "a", asha.code), (ravi, "b", "111111" if ravi.code == "000000" else "000000"))
    assert "tried alone" in caplog.text
    assert asha.task.email == "a" + EMAIL
    assert EmailCode.objects.get(pk=ravi.id).tries == 1


def test_one_that_fills_the_database_fails_alone(send_together):
    asha, ravi = Person("onboarding"), Person("onboarding")
    database = connection.connection
    database.executescript("VACUUM; PRAGMA max_page_count = 1")  # it is raised to the present size
    try:
        statuses, _ = send_together((asha, "a", "Asha"), (ravi, "b", "आ" * 4000), (asha, "c", "Rao"))
    finally:
        database.execute("PRAGMA max_page_count = 1000000000")
    assert statuses == [200, 503, 200]
    assert committed() == ["a", "c"]
    assert not Message.objects.filter(conversation=ravi.id, role="user").exists()
