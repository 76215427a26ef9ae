"""Behind a real nginx: with its default settings, and with the shipped ones over https."""

import subprocess
import threading
from types import SimpleNamespace

import pytest
import requests

from tests.live import RemotePerson
from tests.onboarding.founders import details_for
from tests.processes import ROOT, Server, eventually, free_port
from tests.services import Nginx, make_certificate
from tests.standins.gemini import API_KEY, GeminiStandIn, searches


def test_through_nginx_with_default_settings_the_first_chunk_shows_before_the_last_is_written(tmp_path):
    port, last = free_port(), threading.Event()
    with (
        GeminiStandIn() as google,
        Server(tmp_path, GEMINI_API_KEY=API_KEY, GOOGLE_GEMINI_BASE_URL=google.url) as server,
        Nginx(tmp_path, port, f"server {{ listen 127.0.0.1:{port}; location / {{ proxy_pass {server.url}; }} }}"),
    ):
        google.reply("Cold rooms.", last, " For farmers.", when=searches)
        asha = RemotePerson(SimpleNamespace(url=f"http://127.0.0.1:{port}"), "onboarding", details_for()).says("yes")
        with asha.listens(f"?after={asha.messages[-1]['seq']}") as events:
            assert next(events) == ("research_chunk", None, {"offset": 0, "text": "Cold rooms."})
            last.set()
            assert any(name == "research_complete" for name, _, _ in events)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder, port, plain_port = tmp_path_factory.mktemp("https"), free_port(), free_port()
    make_certificate(folder)
    url = f"https://127.0.0.1:{port}"
    server = Server(
        folder, PUBLIC_URL="https://verify.example.com", TRUSTED_PROXIES="127.0.0.1", RATE_LIMIT_SCALE="0.05"
    )
    settings = (ROOT / "deploy/nginx.conf").read_text()
    for shipped, here in {
        "127.0.0.1:8000": f"127.0.0.1:{server.port}",
        "listen 80": f"listen 127.0.0.1:{plain_port}",
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/letsencrypt/live/verify.example.com": str(folder),
        "/var/log/nginx": str(folder),
    }.items():
        settings = settings.replace(shipped, here)
    with server, Nginx(folder, port, settings) as nginx:

        def request(method, path, **options):
            return requests.request(method, url + path, verify=folder / "fullchain.pem", timeout=60, **options)

        yield SimpleNamespace(server=server, nginx=nginx, request=request, plain_port=plain_port, folder=folder)


def test_nginx_and_django_accept_the_settings(site):
    assert subprocess.run([*site.nginx.command, "-t"], capture_output=True).returncode == 0
    check = site.server.manage("check", "--deploy", "--fail-level", "WARNING")
    assert check.returncode == 0, check.stderr


def test_a_public_site_has_secure_cookies_a_strict_policy_and_no_sandbox(site):
    page = site.request("GET", "/")
    assert page.cookies
    assert all(cookie.secure and cookie.has_nonstandard_attr("HttpOnly") for cookie in page.cookies)
    assert page.headers["Strict-Transport-Security"] == "max-age=31536000"
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    assert "unsafe" not in page.headers["Content-Security-Policy"]
    assert "not set up" in site.request("POST", "/api/conversations/", json={"agent": "bgv"}).text
    assert [site.request("GET", path).status_code for path in ("/healthz", "/readyz", "/metrics")] == [200, 404, 404]
    moved = requests.get(f"http://127.0.0.1:{site.plain_port}/new/", allow_redirects=False)
    assert moved.headers["Location"] == "https://verify.example.com/new/"


def test_a_stream_and_the_largest_upload_pass_and_nothing_is_spooled_to_disk(site):
    created = site.request("POST", "/api/conversations/", json={}).json()
    url, headers = f"/api/conversations/{created['id']}/", {"Authorization": f"Bearer {created['token']}"}
    with site.request("GET", url + "events/", headers=headers, stream=True) as stream:
        assert any(b"event: message" in chunk for chunk in stream.iter_content(None))

    spool = site.folder / "client_body"
    untouched = spool.stat().st_mtime_ns
    form, file = {"client_id": "1", "text": "Hello"}, {"file": bytes(15 * 2**20)}
    assert site.request("POST", url + "messages/", headers=headers, data=form, files=file).status_code == 200
    assert spool.stat().st_mtime_ns == untouched


def test_an_upload_that_is_too_large_gets_our_own_refusal(site):
    refused = site.request("POST", "/api/conversations/", files={"file": bytes(20 * 2**20)})
    assert (refused.status_code, "up to 15 MB" in refused.text) == (413, True)


def test_no_token_reaches_a_log_even_when_vouchdesk_is_down(site):
    def visit():
        return site.request("GET", "/sign-in/s3cret/?q=s3cret", headers={"Referer": "https://a.example/s3cret"})

    request_id = visit().headers["X-Request-ID"]
    site.server.kill()
    assert visit().status_code == 502
    site.server.start()
    eventually(lambda: " 502 " in (site.folder / "vouchdesk.log").read_text())
    assert request_id in (site.folder / "vouchdesk.log").read_text()
    assert request_id in site.server.log.read_text()
    assert [log.name for log in site.folder.glob("*.log") if "s3cret" in log.read_text()] == []


def test_a_forged_forwarding_header_does_not_dodge_a_limit(site):
    def start_as(n):
        return site.request("POST", "/api/conversations/", json={}, headers={"X-Forwarded-For": f"192.0.2.{n}"})

    assert any(start_as(n).status_code == 429 for n in range(62))  # 30 are allowed, and the hour may turn
    site.server.kill()  # which forgets the count
    site.server.start()
