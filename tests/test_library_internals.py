"""The private or undocumented parts of libraries that Vouchdesk relies on. pyproject.toml bounds each library.

If one of these fails after an upgrade, adapt the module that it names before widening the bound.
"""

import asyncio
import inspect
import re
from io import BytesIO, StringIO
from queue import Queue

import pycountry
import pytest
import uvicorn
from a2wsgi.wsgi import build_environ
from celery.worker import WorkController
from django.contrib import admin
from django.contrib.admin.utils import label_for_field, lookup_field
from django.core.handlers.asgi import ASGIHandler
from django.db import connection, transaction
from django_eventstream import send_event
from django_eventstream.utils import sse_encode_event
from django_eventstream.views import Listener, RedisListener, get_listener_manager
from dotenv.parser import parse_stream
from kombu import Connection
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

from config.backends.broker import Transport
from config.serving.joining import JoiningTransport
from config.serving.protocol import BoundedProtocol
from core import outbound
from core.models import Job
from core.subdivisions import subdivisions_of


def names_used_in(function):
    return set(function.__code__.co_names)


def test_django_handles_an_asgi_request_without_a_thread_of_its_own():
    assert list(inspect.signature(ASGIHandler.handle).parameters)[1:] == ["scope", "receive", "send"], "config/asgi.py"
    assert "ThreadSensitiveContext" not in names_used_in(ASGIHandler.handle), "config/asgi.py"


@pytest.mark.django_db(transaction=True)
def test_django_brackets_a_transaction_with_set_autocommit():
    held, is_sqlite = [], connection.vendor == "sqlite"

    def note():
        held.append(is_sqlite and connection.holds_lock)

    with transaction.atomic():
        note()
        transaction.on_commit(note)
    with transaction.atomic():
        transaction.set_rollback(True)
    note()
    assert held == [is_sqlite, False, False], "config/backends/sqlite/base.py"


def test_djangos_admin_looks_up_a_columns_value_and_label():
    model_admin = admin.site.get_model_admin(Job)
    field, _attribute, value = lookup_field("attempts", Job(attempts=2), model_admin)
    label = label_for_field("attempts", Job, model_admin)
    assert (field.name, value, label) == ("attempts", 2, "attempts"), "core/admin/steps.py"


def test_kombu_reads_its_memory_queue_through_our_blocking_get(monkeypatch):
    waits = []
    monkeypatch.setattr(Queue, "get", lambda self, block=True, timeout=None: waits.append(block) or self.queue.pop())
    with Connection(transport=Transport) as broker, broker.SimpleQueue("internals") as queue:
        queue.put("job")
        assert queue.get(timeout=60).payload == "job"
    assert waits == [True], "config/backends/broker.py"


def test_celerys_worker_can_run_without_the_global_event_loop():
    options = inspect.signature(WorkController.setup_instance).parameters
    assert {"queues", "use_eventloop"} <= options.keys(), "config/serving/workers.py"
    assert hasattr(WorkController, "exitcode"), "config/celery.py"


def test_uvicorn_has_the_protocol_hooks_and_state_that_we_use():
    hooks = {name for name in vars(BoundedProtocol) if not name.startswith("_") and "await" not in name}
    assert hooks | {"send_400_response"} <= vars(HttpToolsProtocol).keys(), "config/serving/protocol.py"
    state = {"client", "cycle", "headers", "loop", "transport"}
    assert state <= names_used_in(HttpToolsProtocol.__init__), "config/serving/protocol.py"
    state = {"body", "keep_alive", "response_complete", "transport"}
    assert state <= names_used_in(RequestResponseCycle.__init__), "config/serving/protocol.py"


def test_a_uvicorn_response_only_writes_to_its_transport_and_closes_it():
    used = set(re.findall(r"transport\.(\w+)", inspect.getsource(RequestResponseCycle)))
    assert used <= vars(JoiningTransport).keys(), "config/serving/joining.py"


def test_uvicorn_stops_through_the_methods_that_we_use():
    assert {"handle_exit", "shutdown"} <= vars(uvicorn.Server).keys(), "config/management/commands/serve.py"


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_urllib3_opens_every_socket_through_our_address_check(scheme, receiver, settings):
    settings.OUTBOUND_ALLOW_LOOPBACK = False
    with pytest.raises(outbound.PrivateAddress):  # otherwise core/outbound.py guards nothing
        outbound.send(receiver.url.replace("http", scheme, 1), seconds=5)


def test_a2wsgi_builds_a_wsgi_environment():
    scope = {"method": "GET", "path": "/a/", "query_string": b"b", "http_version": "1.1", "headers": [(b"x-c", b"d")]}
    body = BytesIO()
    environ = build_environ(scope | {"client": ("127.0.0.1", 1)}, body)
    found = [environ[name] for name in ("PATH_INFO", "QUERY_STRING", "HTTP_X_C", "REMOTE_ADDR", "wsgi.input")]
    assert found == ["/a/", "b", "d", "127.0.0.1", body], "config/serving/bridge.py"


def test_pycountry_keeps_its_subdivisions_where_we_read_them():
    expected = {each.code: each.name for each in pycountry.subdivisions.get(country_code="IN")}
    assert subdivisions_of("IN") == expected, "core/subdivisions.py"


def test_dotenvs_parser_reports_a_broken_line():
    lines = parse_stream(StringIO("A=1\nB='2\n"))
    found = [(name, value, original.line, is_broken) for name, value, original, is_broken in lines]
    assert found == [("A", "1", 1, False), (None, None, 2, True)], "config/environment.py"


def test_eventstream_wakes_and_kicks_a_listener_that_we_add():
    async def listen():
        listeners, listener = get_listener_manager(), Listener()
        listener.channels = {"internals"}
        listener.assign_loop()
        listeners.add_listener(listener)
        assert listeners.listeners_by_channel["internals"] == {listener}
        await asyncio.to_thread(send_event, "internals", "changed", "", json_encode=False)
        await asyncio.wait_for(listener.aevent.wait(), 60)
        listeners.kick("", "internals")
        listeners.remove_listener(listener)
        return list(listener.channel_items), bool(listener.error)

    assert asyncio.run(listen()) == (["internals"], True), "chat/listeners.py and chat/stream.py"


def test_eventstream_subscribes_to_redis_as_we_expect():
    assert {"redis_listener", "redis_listener_started", "start_redis_listener"} <= {*dir(get_listener_manager())}
    assert "pubsub" in names_used_in(RedisListener.listen), "chat/listeners.py"
    assert "events_channel" in RedisListener.listen.__code__.co_consts, "chat/listeners.py"


def test_eventstream_encodes_an_event():
    encoded = sse_encode_event("message", {"a": 1}, event_id=7, json_encode=True)
    assert encoded == 'event: message\nid: 7\ndata: {"a": 1}\n\n', "chat/stream.py"
