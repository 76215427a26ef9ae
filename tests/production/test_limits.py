"""The limits of docs/limits.md, just below and far above, on a server whose memory is capped."""

import json
import resource
import socket
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from io import BytesIO
from pathlib import Path
from uuid import uuid4

import pytest
import requests
from django.contrib.staticfiles import finders
from PIL import Image

from core.limits import network_of
from employers.lists.tables import LARGEST_FILE
from tests.live import RemotePerson
from tests.onboarding.founders import details_for
from tests.processes import PATIENCE_S, Server, eventually
from tests.production.journeys import send_card
from tests.standins.website import Drip, Reply, Website

KB, MB = 2**10, 2**20
JSON = {"Content-Type": "application/json"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """The real limits. It trusts this machine as a proxy, so that each test can be a client of its own."""
    settings = {"RATE_LIMIT_SCALE": "1", "TRUSTED_PROXIES": "127.0.0.1"}
    with Server(tmp_path_factory.mktemp("limits"), **settings, SANDBOX="true") as server:
        resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (1024 * MB, resource.RLIM_INFINITY))
        yield server


@pytest.fixture(autouse=True)
def still_serving_in_little_memory(server):
    yield
    assert RemotePerson(server).says("hello").latest
    assert memory_of(server, "VmHWM") < 450 * MB


def memory_of(server, kind="VmRSS"):
    status = dict(line.split(":") for line in Path(f"/proc/{server.process.pid}/status").read_text().splitlines())
    return int(status[kind].split()[0]) * KB


@pytest.fixture(scope="module", autouse=True)
def many_sockets():
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


def start(server, body="{}", client="127.0.0.1"):
    headers = JSON | {"X-Forwarded-For": client}
    return requests.post(f"{server.url}/api/conversations/", body, headers=headers, timeout=PATIENCE_S)


def connect(server, first_bytes=""):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=PATIENCE_S)
    connection.sendall(first_bytes.encode())
    return connection


def head(target, **headers):
    lines = "".join(f"{name.replace('_', '-')}: {value}\r\n" for name, value in headers.items())
    return f"{target} HTTP/1.1\r\nHost: localhost\r\n{lines}\r\n"


def status_on(connection):
    return int(connection.recv(4096).split()[1])


def test_message_length(server):
    asha = RemotePerson(server, "onboarding")
    assert [asha.sends(text="a b " * n).status_code for n in (1000, 60_000)] == [200, 400]


@pytest.mark.parametrize("send", [bytes, lambda body: iter([body])], ids=["with a length", "chunked"])
def test_body_size(server, send):
    assert start(server, send(b"{}".ljust(256 * KB))).status_code == 201
    assert start(server, send(b"{}".ljust(64 * MB))).status_code == 413


def test_a_body_that_says_it_is_too_large_is_refused_before_it_is_sent(server):
    with connect(server, head("POST /api/conversations/", Content_Length=10**12)) as connection:
        assert status_on(connection) == 413


def test_header_size(server):
    assert requests.get(f"{server.url}/healthz", headers={"X-Padding": "a" * 60 * KB}).status_code == 200
    with connect(server, "GET / HTTP/1.1\r\nX-Padding: ") as connection, pytest.raises(ConnectionError):
        connection.sendall(b"a" * 64 * MB)


@pytest.mark.parametrize(("count", "status"), [(90, 200), (5000, 400)])
def test_number_of_headers(server, count, status):
    with connect(server, head("GET /healthz", **{f"X_{n}": "a" for n in range(count)})) as connection:
        assert status_on(connection) == status


@pytest.mark.parametrize("depth", [20, 300, 900, 100_000])
def test_json_nesting(server, depth):
    asha, nested = RemotePerson(server, "onboarding"), "[" * depth + "]" * depth
    body = json.dumps({"client_id": "1", "action": "cancel", "data": {"extra": None}}).replace("null", nested)
    response = requests.post(f"{server.url}{asha.url}messages/", body, headers=asha.headers | JSON)
    assert response.status_code in ({400} if depth > 1000 else {200, 400})
    assert start(server, f'{{"agent": "onboarding", "details": {{"city": {nested}}}}}').status_code == 400


def test_upload_size(server):
    sizes = [15 * MB, 15 * MB + 1, 100 * MB]
    answers = [send_card(RemotePerson(server, "bgv"), b"%PDF-1.7".ljust(size)) for size in sizes]
    assert [answer.status_code for answer in answers] == [200, 400, 413]


def test_uploads_at_once_from_one_address_leave_room_for_others(server):
    upload = {"Content_Type": "multipart/form-data; boundary=x", "Content_Length": 16 * MB}
    with ExitStack() as stack:
        for _ in range(12):
            connection = stack.enter_context(connect(server, head("POST /", X_Forwarded_For="192.0.2.1", **upload)))
            connection.sendall(bytes(15 * MB))
        assert status_on(connection) == 503
        assert send_card(RemotePerson(server, "bgv"), b"%PDF-1.7".ljust(MB)).status_code == 200


def test_a_list_too_large_to_take_in_gets_a_page_that_names_its_own_limit(server):
    answer = requests.post(f"{server.url}/organisations/{uuid4()}/invite/", files={"file": bytes(17 * MB)})

    assert (answer.status_code, answer.headers["Content-Type"]) == (413, "text/html; charset=utf-8")
    assert f"a list can be {LARGEST_FILE // MB} MB at most" in answer.text


@pytest.mark.parametrize(
    ("addresses", "length"), [(1, 256 * KB), (100, 256 * KB), (1, MB)], ids=["one address", "many", "refused at once"]
)
def test_half_sent_bodies_take_little_memory_and_leave_room_for_others(server, addresses, length):
    before = memory_of(server)
    with ExitStack() as stack:
        for n in range(3000):
            request = head(
                "POST /api/conversations/", X_Forwarded_For=f"198.51.100.{n % addresses}", Content_Length=length
            )
            connection = stack.enter_context(connect(server, request + " " * 255 * KB))
        assert status_on(connection) in (413, 503)
        assert RemotePerson(server).says("नमस्ते " * 500).latest
        assert memory_of(server) - before < 150 * MB
    eventually(lambda: start(server, "{}".ljust(256 * KB), client="198.51.100.0").status_code == 201)


def test_requests_sent_ahead_of_an_answer_are_not_queued(server):
    request = head("POST /api/conversations/", Content_Type="application/json", Content_Length=2) + "{}"
    with connect(server, request * 50) as connection:
        answers = connection.makefile("rb").read()
    assert (answers[:12], answers.count(b"HTTP/1.1"), b"connection: close" in answers) == (b"HTTP/1.1 201", 1, True)


def test_half_sent_heads_count_against_their_address(server):
    with ExitStack() as stack:
        unfinished = "GET /healthz HTTP/1.1\r\nHost: localhost\r\nX-Padding: " + "a" * 60 * KB
        connections = [stack.enter_context(connect(server, unfinished)) for _ in range(300)]
        assert start(server, client="192.0.2.7").status_code == 201
        assert 100 < sum(map(is_answered_once_finished, connections)) < 300


def is_answered_once_finished(connection):
    with suppress(ConnectionError):
        connection.sendall(b"\r\n\r\n")
        return bool(connection.recv(1))
    return False


@pytest.mark.parametrize("encoding", ["identity", "gzip"])
def test_a_large_static_file_arrives_whole_and_leaves_the_connection_ready(server, encoding):
    name = "drf_spectacular_sidecar/swagger-ui-dist/swagger-ui-bundle.js"
    with requests.Session() as browser:
        browser.headers["Accept-Encoding"] = encoding
        copies = {browser.get(f"{server.url}/static/{name}", timeout=PATIENCE_S).content for _ in range(20)}
    assert copies == {Path(finders.find(name)).read_bytes()}


FILL_A_VERIFICATION = """
import os
from bgv.models import Task
from chat.models import Message
from core.files import store_file

task = Task.objects.get(conversation="{id}")
task.documents.create(kind="address", status="screened", pages=[store_file(os.urandom(2 * 2**20))] * 100)
said = (Message(conversation=task.conversation, seq=n, role="user", text="a" * 4000) for n in range(100, 5100))
Message.objects.bulk_create(said)
"""


@pytest.fixture(scope="module")
def download(server):
    """Begins to download 200 MB of documents and 20 MB of messages, and reads none of it yet."""
    browser = requests.Session()
    form = {"csrfmiddlewaretoken": browser.get(f"{server.url}/sign-in/").cookies["csrftoken"]}
    chat = browser.post(f"{server.url}/start/", form | {"agent": "bgv"}).url
    filled = server.manage("shell", "-c", FILL_A_VERIFICATION.format(id=chat.split("/")[-2]))
    assert filled.returncode == 0, filled.stderr
    return lambda: browser.post(f"{server.url}/your-data/download/", form, stream=True, timeout=PATIENCE_S)


def test_a_large_export_arrives_whole_and_is_never_held_whole(server, download):
    before, peak, archive = memory_of(server), 0, BytesIO()
    for piece in download().iter_content(MB):
        archive.write(piece)
        peak = max(peak, memory_of(server))

    assert peak - before < 50 * MB
    with zipfile.ZipFile(archive) as files:
        assert (files.testzip(), sum(name.endswith(".jpg") for name in files.namelist())) == (None, 100)
        records = json.loads(files.read(next(name for name in files.namelist() if name.endswith("records.json"))))
        assert [row["seq"] for row in records["chat.message"][-5000:]] == list(range(100, 5100))


def test_downloads_that_nobody_reads_hold_no_thread_and_are_limited(server, download):
    with ExitStack() as stack:
        answers = [stack.enter_context(download()) for _ in range(9)]
        assert [answer.status_code for answer in answers] == [200] * 8 + [503]
        assert RemotePerson(server).says("hello").latest
        assert requests.get(f"{server.url}/sign-in/", timeout=PATIENCE_S).ok


def blank(size, kind, pages=1):
    picture, file = Image.new("1", size), BytesIO()
    picture.save(file, kind, **({"save_all": True, "append_images": [picture] * (pages - 1)} if pages > 1 else {}))
    return file.getvalue()


@pytest.mark.parametrize(
    ("picture", "is_refused"),
    [
        (((8192, 6144), "PNG"), False),
        (((20_000, 20_000), "PNG"), True),
        (((60, 40), "PDF", 10), False),
        (((60, 40), "PDF", 300), True),
    ],
)
def test_pixels_and_pages(server, picture, is_refused):
    person = RemotePerson(server, "bgv")
    send_card(person, blank(*picture))
    person.waits_until(lambda answer: answer["messages"][-1]["type"] == "open_modal")
    assert ("too large" in person.looks().heard) == is_refused, person.heard


@pytest.mark.parametrize(
    ("padding", "state"), [(2_900_000, "REVIEWING"), (200_000_000, "INTERVIEWING")], ids=["just below", "far above"]
)
def test_website_size(server, padding, state):
    with Website() as site:
        site.pages["/"] = Reply(site.pages["/"].encode() + b" " * padding)
        RemotePerson(server, "onboarding", details_for(site)).says("yes").waits_for(state)


def test_slow_clients_and_websites_starve_nobody_and_are_dropped(server):
    with ExitStack() as stack:
        site = stack.enter_context(Website({"/": Drip(b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n")}))
        founder = RemotePerson(server, "onboarding", details_for(site)).says("yes")
        beginnings = ["", "GET / HTTP/1.1\r\nHost: loc", head("POST /api/conversations/", Content_Length=1000) + "{"]
        silent, mid_head, mid_body = (
            [stack.enter_context(connect(server, beginning)) for _ in range(100)] for beginning in beginnings
        )
        assert RemotePerson(server).says("hello").latest
        for _ in range(5):  # a byte now and then buys no time
            time.sleep(3)
            mid_head[0].sendall(b"a")
            mid_body[0].sendall(b" ")
        assert {connection.recv(1) for connection in silent + mid_head} == {b""}
        assert {status_on(connection) for connection in mid_body} == {408}
        founder.waits_for("INTERVIEWING")


def assert_allows(limit, use):
    hour = time.time() // 3600
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: use(), range(limit + 20)))
    allowed = sum(answer.ok for answer in answers)
    assert allowed == limit or (allowed > limit and time.time() // 3600 > hour)  # counts begin again on the hour
    assert all(answer.ok or int(answer.headers["Retry-After"]) > 0 for answer in answers)


def test_an_office_starts_600_conversations_an_hour_and_holds_up_no_other(server):
    assert_allows(600, lambda: start(server, client="192.0.2.2"))
    assert start(server, client="192.0.2.3").status_code == 201


def test_uploads_for_a_verification(server):
    person = RemotePerson(server, "bgv")
    assert_allows(40, lambda: send_card(person, b"%PDF-1.7 damaged"))


def test_sign_in_emails_for_an_address(server):
    browser = requests.Session()
    browser.headers["X-Forwarded-For"] = "192.0.2.4"
    form = {"csrfmiddlewaretoken": browser.get(f"{server.url}/sign-in/").cookies["csrftoken"]}
    people = iter(range(1000))

    def ask():
        return browser.post(f"{server.url}/sign-in/", form | {"email": f"person{next(people)}@example.com"})

    assert_allows(200, ask)


def test_an_office_holds_1000_streams_and_a_closed_one_makes_room(server):
    asha = RemotePerson(server)
    with ExitStack() as stack:

        def open_stream(client="192.0.2.5"):
            request = head(f"GET {asha.url}events/", X_Forwarded_For=client, **asha.headers)
            return stack.enter_context(connect(server, request))

        streams = []
        for _ in range(10):
            streams += [open_stream() for _ in range(100)]
            assert {status_on(stream) for stream in streams[-100:]} == {200}
        assert {status_on(stream) for stream in [open_stream() for _ in range(100)]} == {429}
        assert status_on(open_stream("192.0.2.6")) == 200
        streams[0].close()
        eventually(lambda: status_on(open_stream()) == 200)


def test_a_forwarding_header_counts_for_nothing_unless_a_trusted_proxy_sent_it(tmp_path):
    with Server(tmp_path, RATE_LIMIT_SCALE="0.01", SANDBOX="false") as server:
        assert any(start(server, client=f"192.0.2.{n}").status_code == 429 for n in range(14))


def test_an_ipv6_subscriber_counts_as_one_client():
    assert network_of("2001:db8:0:1::1") == network_of("2001:db8:0:1:ffff::2") != network_of("2001:db8:0:2::1")
    assert network_of("::ffff:192.0.2.1") == network_of("192.0.2.1") != network_of("::ffff:192.0.2.2")
