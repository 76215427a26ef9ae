"""Many people at once, so that their turns share commits, while the server is killed or its disk fills."""

import resource
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import count

import pytest
import requests

from tests.live import RemotePerson
from tests.processes import Server, eventually
from tests.production.test_one_machine import query


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path) as server:
        yield server


@contextmanager
def crowd(server):
    """Two clients send each message of twelve people. Yields the responses so far, with whom and what each answers."""
    people, responses, done = [RemotePerson(server, "onboarding") for _ in range(12)], [], threading.Event()

    def talk(person):
        with suppress(requests.RequestException):
            for number in count():
                if done.is_set():
                    return
                response = person.sends(client_id=str(number), text=f"my city is {('Pune', 'Kochi')[number % 2]}")
                responses.append((person.id.replace("-", ""), str(number), response))

    with ThreadPoolExecutor(2 * len(people)) as pool:
        talks = pool.map(talk, people * 2)
        try:
            yield responses
        finally:
            done.set()
        list(talks)


def assert_all_that_was_acknowledged_is_stored(server, responses):
    stored = set(query(server, "SELECT conversation_id, seq, text FROM chat_message"))
    answers = [(person, response.json()) for person, _, response in responses if response.ok]
    assert {(person, each["seq"], each["text"]) for person, answer in answers for each in answer["messages"]} <= stored
    counts = "SELECT last_seq, count(*), max(seq) FROM chat_conversation c JOIN chat_message ON conversation_id = c.id"
    assert all(len(set(row)) == 1 for row in query(server, counts + " GROUP BY c.id"))
    assert query(server, "PRAGMA integrity_check") == [("ok",)]


def test_killing_the_server_loses_nothing_that_was_acknowledged(server):
    for _ in range(2):
        with crowd(server) as responses:
            eventually(lambda: len(responses) > 200)
            server.kill()
        server.start()
        assert {response.status_code for *_, response in responses} == {200}
        assert_all_that_was_acknowledged_is_stored(server, responses)


def test_on_a_full_disk_just_what_is_acknowledged_is_stored(server):
    with crowd(server) as responses:
        eventually(lambda: len(responses) > 50)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (2**20, resource.RLIM_INFINITY))
        eventually(lambda: sum(not response.ok for *_, response in responses) > 50)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        eventually(lambda: all(response.ok for *_, response in responses[-50:]))
    server.kill()
    assert "each is tried alone" in server.log.read_text()
    assert {response.status_code for *_, response in responses} == {200, 503}
    assert_all_that_was_acknowledged_is_stored(server, responses)
    sent = set(query(server, "SELECT conversation_id, client_id FROM chat_message WHERE role = 'user'"))
    assert sent == {(person, client_id) for person, client_id, response in responses if response.ok}
