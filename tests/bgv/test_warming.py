from pathlib import Path

import pytest

from bgv.cards import warming
from tests.dialogue import Person
from tests.live import RemotePerson, Server, eventually
from tests.production.journeys import upload_card


def children_of(server):
    lists = Path(f"/proc/{server.process.pid}/task").glob("*/children")
    return [pid for each in lists for pid in each.read_text().split()]


def test_the_reader_starts_when_a_verification_opens_and_then_reads_the_card(tmp_path):
    with Server(tmp_path) as server:
        RemotePerson(server, "onboarding").says("Asha")
        assert children_of(server) == []
        RemotePerson(server, "bgv")
        [reader] = eventually(lambda: children_of(server))
        eventually(lambda: "onnxruntime" in Path(f"/proc/{reader}/maps").read_text())
        upload_card(server)
        assert children_of(server) == [reader]
    assert "ERROR" not in server.log.read_text()


@pytest.mark.django_db
def test_many_openings_in_a_minute_send_one_hint_after_the_commit(monkeypatch, django_capture_on_commit_callbacks):
    hints = []
    monkeypatch.setattr(warming.time, "time", lambda: 1_800_000_000)
    monkeypatch.setattr(warming.warm_reader, "apply_async", lambda queue: hints.append(queue))
    with django_capture_on_commit_callbacks(execute=True):
        for _ in range(3):
            Person("bgv")
        assert hints == []
    assert hints == ["documents"]
