"""The child process in which uploads are read."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from core.isolation import ChildFailed, ChildProcess


@pytest.fixture
def child():
    child = ChildProcess(seconds=30, megabytes=200)
    yield child
    child.stop()


def test_one_child_serves_every_call_at_low_priority(child):
    assert child.call("os:getpid") == child.call("os:getpid") != os.getpid()
    assert child.call("os:nice", 0) >= 10


def test_each_thread_gets_its_own_answer(child):
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(lambda number: child.call("operator:neg", -number), range(50))) == list(range(50))


def test_a_crashed_child_is_replaced(child):
    with pytest.raises(ChildFailed, match="crashed"):
        child.call("os:abort")
    assert child.call("operator:add", 1, 2) == 3


def test_a_child_that_hangs_is_replaced(child):
    stuck = child.call("os:getpid")
    child.seconds = 0.05
    with pytest.raises(ChildFailed, match="took more than"):
        child.call("time:sleep", 60)
    child.seconds = 30
    assert child.call("os:getpid") != stuck


@pytest.mark.skipif(sys.platform != "linux", reason="memory is limited on Linux only")
def test_memory_is_limited(child):
    with pytest.raises(ChildFailed, match="MemoryError"):
        child.call("builtins:bytearray", 300 << 20)


def test_a_failure_does_not_quote_the_input(child):
    with pytest.raises(ChildFailed, match="ValueError") as failure:
        child.call("builtins:int", "BKQPN4821L")
    assert "BKQPN4821L" not in str(failure.value)


def test_the_child_sees_none_of_the_servers_settings(child, monkeypatch):
    monkeypatch.setenv("GEMINI_API_KEY", "made-up")
    assert child.call("os:getenv", "GEMINI_API_KEY") is None


def test_a_busy_child_ends_when_its_parent_is_killed():
    work = "import os, time; os.write(2, b'busy'); time.sleep(60)"
    script = f"import core.isolation as i; i.ChildProcess(seconds=90, megabytes=200).call('builtins:exec', {work!r})"
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE) as parent:
        assert parent.stderr.read(4) == b"busy"
        parent.kill()
        assert parent.communicate(timeout=10) == (None, b"")  # the child shares this pipe, so it ends only with it
