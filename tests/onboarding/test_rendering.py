"""Sites built in JavaScript, in a real Chromium. A second port on loopback stands for another site."""

import os
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack
from select import select
from urllib.parse import urlsplit

import pytest

from onboarding.rendering import SiteRenderer, chromium, pages
from tests.onboarding.brochures import ABOUT
from tests.onboarding.founders import claims, researched
from tests.standins.website import Reply, Website, redirect

pytestmark = pytest.mark.skipif(not chromium.find_chromium(), reason="Chromium is not on PATH.")

IS_ROOT = os.geteuid() == 0
WRITE = "const write = text => document.querySelector('main').append(text);"


@pytest.fixture(autouse=True)
def renderer_settings(settings):
    settings.OUTBOUND_ALLOW_LOOPBACK = True
    settings.SITE_RENDERER = "unsandboxed" if IS_ROOT else "auto"


def script(code):
    return Reply((WRITE + code).encode(), headers={"Content-Type": "text/javascript"})


def render(site, code, seconds=30, renderer=None, html=""):
    site.pages["/app.js"] = script(code)
    page = f"<main></main>{html}<script type=module src=/app.js></script>"
    return (renderer or SiteRenderer())(site.url + "/", page.encode(), seconds)


@pytest.fixture
def site():
    with Website({}) as site:
        yield site


@pytest.fixture
def elsewhere():
    """A TCP port and a UDP port. `reached()` gives those that anything has arrived at."""
    with socket.create_server(("127.0.0.1", 0)) as tcp, socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.bind(("127.0.0.1", 0))
        yield tcp.getsockname()[1], udp.getsockname()[1], lambda: select([tcp, udp], [], [], 0)[0]


def test_text_that_is_fetched_or_shown_late_is_rendered(site):
    site.pages |= {"/old": redirect("/about.txt"), "/about.txt": "हम बर्फ बनाते हैं"}
    code = "alert('Hi'); write(await (await fetch('/old')).text()); setTimeout(() => write(' since 2014'), 3000)"
    assert "<main>हम बर्फ बनाते हैं since 2014</main>" in render(site, code)


@pytest.mark.django_db
def test_a_javascript_site_becomes_a_profile(site):
    site.pages = {"/": "<main></main><script src=/app.js></script>", "/app.js": script(f"write('{ABOUT}')")}
    assert claims(researched(site), "research")[1] == {ABOUT: f"{site.url}/"}


@pytest.mark.django_db
def test_with_no_browser_the_other_ways_are_offered(site, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    site.pages["/"] = "<main></main><script src=/app.js></script>"
    researched(site).hears("needs JavaScript", "a few questions").presses("Add a PDF, link or text")


def test_only_gets_are_passed_on_and_without_the_pages_headers(site):
    code = """document.cookie = 'a=b'; navigator.sendBeacon('/beacon');
        await Promise.allSettled([fetch('/post', {method: 'POST'}), fetch('/get', {headers: {'X-Own': '1'}})]);
        write('done')"""
    assert "done" in render(site, code, html="<img src=/a.png><link rel=stylesheet href=/a.css>")
    assert [(each.method, each.path) for each in site.requests] == [("GET", "/app.js"), ("GET", "/get")]
    assert {"Cookie", "X-Own"}.isdisjoint(site.requests[1].headers)


def test_a_page_reaches_no_other_site(site, elsewhere):
    tcp, udp, reached = elsewhere
    other = f"http://127.0.0.1:{tcp}"
    site.pages |= {"/away": redirect(other), "/worker.js": script(f"fetch('{other}')"), "/slow": "ok"}
    site.delay = 0.3  # the page's own clock is wound on, and connections need real time
    html = f"""<script src={other}></script><iframe src={other}></iframe><img src={other}><object data={other}></object>
        <link rel=preconnect href={other}><link rel=preconnect href=http://localhost:{tcp}>
        <link rel=prefetch href={other}>
        <script type=speculationrules>{{"prefetch": [{{"urls": ["{other}/next"]}}]}}</script>
        <form action={other}></form>"""
    code = f"""for (const attempt of [
            () => fetch('{other}'), () => fetch('/away'), () => fetch('http://localhost:{tcp}'),
            () => new WebSocket('ws://127.0.0.1:{tcp}'), () => new WebSocket('ws://{urlsplit(site.url).netloc}/ws'),
            () => new EventSource('{other}'), () => new WebTransport('https://127.0.0.1:{udp}'),
            () => new Worker('/worker.js'), () => navigator.serviceWorker.register('/worker.js'),
            () => open('{other}'), () => document.forms[0].submit(),
        ]) (async () => attempt())().catch(() => {{}});
        const urls = ['stun:127.0.0.1:{udp}', 'turn:127.0.0.1:{udp}', 'turn:127.0.0.1:{tcp}?transport=tcp'];
        const call = new RTCPeerConnection({{iceServers: [{{urls, username: 'a', credential: 'b'}}]}});
        call.createDataChannel('a'); call.setLocalDescription();
        for (const n of [1, 2, 3, 4]) await fetch('/slow?' + n).catch(() => {{}});
        write('done')"""
    assert "<main>done" in render(site, code, html=html)
    assert not reached()
    assert "/ws" not in site.paths


def test_a_page_that_leaves_for_another_site_stays_as_it_was(site, elsewhere):
    tcp, _udp, reached = elsewhere
    assert "<main>here" in render(site, f"write('here'); location = 'http://127.0.0.1:{tcp}'")
    assert not reached()


def test_a_page_reads_no_file_and_downloads_none(site, tmp_path):
    (file := tmp_path / "note.js").write_text("document.title = 'private'")
    code = f"""write(await fetch('{file.as_uri()}').then(each => each.text(), () => 'refused'));
        document.querySelector('a').click()"""
    html = render(site, code, html=f"<script src={file.as_uri()}></script><a href=/a.zip download>Get</a>")
    assert "<main>refused" in html
    assert "private" not in html
    assert site.paths == ["/app.js"]


def test_the_sites_own_files_pass_the_guarded_client(site, settings):
    settings.OUTBOUND_ALLOW_LOOPBACK = False
    assert "<main></main>" in render(site, "write('ran')")
    assert site.requests == []


def test_pages_share_their_files_and_nothing_else(site):
    renderer, code = SiteRenderer(), "write(localStorage.seen || 'new'); localStorage.seen = 'seen'"
    assert all("<main>new" in render(site, code, renderer=renderer) for _ in range(2))
    assert site.paths == ["/app.js"]


def test_a_site_gets_only_so_many_files(site, monkeypatch):
    monkeypatch.setattr(pages, "MAX_FILES", 5)
    assert "done" in render(site, "for (let n = 0; n < 20; n++) await fetch('/' + n).catch(() => {}); write('done')")
    assert len(site.requests) == 5


def test_a_page_that_never_ends_is_given_up(site):
    renderer = SiteRenderer()
    assert render(site, "for (;;);", seconds=5, renderer=renderer) is None
    assert not renderer.is_missing


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux limits memory.")
def test_a_page_cannot_take_more_memory_than_its_limit(site):
    code = f"""try {{ new ArrayBuffer({chromium.MEGABYTES + 100} * 2 ** 20); write('taken') }}
        catch {{ write('refused') }}"""
    assert "<main>refused" in render(site, code)


@pytest.fixture
def stand_in_browser(tmp_path, monkeypatch):
    """Puts a shell script in Chromium's place."""

    def install(commands):
        (program := tmp_path / "chromium").write_text(f"#!/bin/sh\n{commands}\n")
        program.chmod(0o700)
        monkeypatch.setenv("PATH", str(tmp_path))

    return install


def test_the_browser_has_its_sandbox_a_passing_profile_and_none_of_our_environment(
    site, settings, stand_in_browser, tmp_path, monkeypatch
):
    settings.SITE_RENDERER = "auto"
    monkeypatch.setenv("SECRET_KEY", "ours")
    stand_in_browser(f'echo "$@" > {tmp_path}/flags; env > {tmp_path}/env')
    renderer = SiteRenderer()
    assert (render(site, "", renderer=renderer), renderer.is_missing) == (None, True)

    environment = dict(line.split("=", 1) for line in (tmp_path / "env").read_text().splitlines())
    flags = (tmp_path / "flags").read_text().split()
    assert set(environment) <= {"HOME", "TMPDIR", "PATH", "PWD", "SHLVL", "_"}
    assert "--no-sandbox" not in flags
    assert f"--user-data-dir={environment['HOME']}" in flags
    assert not os.access(environment["HOME"], os.F_OK)


def test_a_third_page_waits_for_one_of_two_browsers(site, stand_in_browser, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server, ExitStack() as browsers:
        waiting = f"import socket; socket.create_connection({server.getsockname()}).recv(1)"
        stand_in_browser(f'exec {sys.executable} -c "{waiting}"')
        for _ in range(2):
            thread = threading.Thread(target=render, args=[site, ""])
            thread.start()
            browsers.callback(thread.join)
        for _ in range(2):
            browsers.enter_context(server.accept()[0])
        assert render(site, "", seconds=pages.LAST_SECONDS + 0.5) is None
        assert not select([server], [], [], 0)[0]


def test_a_public_installation_refuses_to_go_without_the_sandbox(tmp_path):
    environment = {"DATA_DIR": str(tmp_path), "PUBLIC_URL": "https://desk.example", "SITE_RENDERER": "unsandboxed"}
    command = [sys.executable, "-c", "import config.settings"]
    assert (
        "SITE_RENDERER=unsandboxed is for tests"
        in subprocess.run(command, env=environment, capture_output=True, text=True).stderr
    )
