"""What only a real server shows: concurrency, the stream, bodies on the wire, starting and stopping."""

import re
import signal
import stat
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import islice
from pathlib import Path

import pytest
import requests

from tests import processes
from tests.live import ROOT, RemotePerson, Server
from tests.onboarding.founders import details_for
from tests.standins.gemini import API_KEY, GeminiStandIn, searches


def ids(events, count):
    return [event_id for _, event_id, _ in islice(events, count)]


def test_messages_sent_at_once_are_each_stored_and_answered_once_in_order(server):
    asha = RemotePerson(server, "onboarding")
    start = asha.messages[-1]["seq"]
    with asha.listens() as events, ThreadPoolExecutor(20) as pool:
        sent = pool.map(lambda n: asha.sends(client_id=str(n), text="my city is Pune"), [*range(10)] * 2)
        assert {response.status_code for response in sent} == {200}
        assert ids(events, start + 20) == [*range(1, start + 21)]
    messages = asha.looks().latest
    assert sorted(int(message["client_id"]) for message in messages[::2]) == [*range(10)]
    assert [reply["reply_to"] for reply in messages[1::2]] == [message["seq"] for message in messages[::2]]


def test_a_stream_resumes_with_no_gap_or_repeat(server):
    asha = RemotePerson(server, "onboarding")
    for _ in range(40):
        asha.says("status")
    last = asha.messages[-1]["seq"]
    with asha.listens("?after=3") as from_query, asha.listens("?after=3", **{"Last-Event-ID": "5"}) as from_header:
        asha.says("Asha")
        assert ids(from_query, last - 1) == [*range(4, last + 3)]
        assert [data for _, _, data in islice(from_header, last - 3)] == asha.messages[5:]


@pytest.mark.parametrize("last_event_id", ["abc", "-1", "chat:3"])
def test_a_garbled_event_id_is_refused_before_the_stream_starts(server, last_event_id):
    asha = RemotePerson(server)
    headers = asha.headers | {"Last-Event-ID": last_event_id}
    assert requests.get(f"{server.url}{asha.url}events/", headers=headers).status_code == 400


def test_revoking_a_token_ends_its_stream(server):
    asha = RemotePerson(server)
    with asha.listens() as events:
        next(events)
        asha.request("DELETE", asha.url + "token/")
        assert list(events) == []


def test_a_message_that_nobody_announced_still_reaches_the_stream(server):
    asha = RemotePerson(server)
    with asha.listens() as events:
        next(events)
        write_silently = (
            "Message.objects.create(conversation_id='{0}', seq=2, role='staff', text='Psst');"
            "Conversation.objects.filter(pk='{0}').update(last_seq=2)"
        )
        command = [sys.executable, ROOT / "manage.py", "shell", "-c", write_silently.format(asha.id)]
        subprocess.run(command, env=server.environment, check=True, capture_output=True)
        assert next(events)[2]["text"] == "Psst"


def test_idle_streams_hold_no_thread_and_no_connection(server):
    def held():
        process = Path(f"/proc/{server.process.pid}")
        return len([*(process / "task").iterdir()]) + sum(
            "sqlite" in str(fd.resolve()) for fd in (process / "fd").iterdir()
        )

    asha = RemotePerson(server)
    with ExitStack() as streams:
        next(streams.enter_context(asha.listens()))
        before = held()
        for _ in range(100):
            next(streams.enter_context(asha.listens()))
        assert held() < before + 10


def test_a_chunked_body_arrives_whole(server):
    body = iter([b'{"agent": ', b'"onboarding"}'])
    response = requests.post(f"{server.url}/api/conversations/", body, headers={"Content-Type": "application/json"})
    assert response.json()["agent"] == "onboarding"


@pytest.mark.parametrize(("content_type", "advice"), [("application/json", "256 KB"), ("multipart/form-data", "15 MB")])
def test_an_oversized_body_is_refused(server, content_type, advice):
    body = (b" " * 2**20 for _ in range(17))
    response = requests.post(f"{server.url}/api/conversations/", body, headers={"Content-Type": content_type})
    assert response.status_code == 413
    assert advice in response.json()["detail"]


def test_the_first_start_makes_private_secrets_and_shows_a_staff_password_once(tmp_path):
    with processes.Server(tmp_path) as server:
        asha = RemotePerson(server, "onboarding").says("Asha").says("Rao")
        history, question = asha.messages, asha.asking
        server.kill()
        server.start()
        assert (asha.join(asha.id, asha.token).messages, asha.asking) == (history, question)

        [password] = re.findall(r"password: (\S+)", server.log.read_text())
        staff = requests.Session()
        staff.get(f"{server.url}/admin/login/")
        form = {"username": "admin", "password": password, "csrfmiddlewaretoken": staff.cookies["csrftoken"]}
        staff.post(f"{server.url}/admin/login/?next=/admin/", form)
        assert "Rao" in staff.get(f"{server.url}/admin/chat/conversation/{asha.id}/change/").text

    assert {stat.S_IMODE(path.stat().st_mode) & 0o077 for path in [server.data_dir, *server.data_dir.iterdir()]} == {0}


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_the_server_cleanly_with_a_stream_open(tmp_path, stop):
    with Server(tmp_path) as server, RemotePerson(server).listens() as events:
        next(events)
        server.process.send_signal(stop)
        assert list(events) == []
        assert server.process.wait(60) == 0
    assert not re.search("Traceback|ERROR|WARNING", server.log.read_text())


def test_joining_streamed_text_gives_the_text_so_far_and_then_the_rest(tmp_path):
    more, end = threading.Event(), threading.Event()
    with (
        GeminiStandIn() as google,
        Server(tmp_path, GEMINI_API_KEY=API_KEY, GOOGLE_GEMINI_BASE_URL=google.url) as server,
    ):
        google.reply("🌞 Cold rooms.", more, " For farmers.", end, when=searches)
        asha = RemotePerson(server, "onboarding", details_for()).says("yes")
        after = f"?after={asha.messages[-1]['seq']}"
        with asha.listens(after) as events:
            assert next(events) == ("research_chunk", None, {"offset": 0, "text": "🌞 Cold rooms."})
        with asha.listens(after) as events:
            assert next(events) == ("research_chunk", None, {"offset": 0, "text": "🌞 Cold rooms."})
            more.set()
            assert next(events) == ("research_chunk", None, {"offset": 13, "text": " For farmers."})
            end.set()
            (name, _, ending), (_, _, message) = islice((event for event in events if "chunk" not in event[0]), 2)
    assert (name, ending["text"]) == ("research_complete", message["text"])
    assert "🌞 Cold rooms. For farmers." in message["text"]
    assert len([request for request in google.requests if searches(request)]) == 1
