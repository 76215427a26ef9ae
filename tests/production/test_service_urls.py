"""Each kind of EMAIL_URL and REDIS_URL, against a real server that wants an awkward password."""

import ssl
from contextlib import contextmanager

import pytest
import requests
from aiosmtpd.controller import Controller
from aiosmtpd.handlers import Sink
from aiosmtpd.smtp import AuthResult

from tests.live import RemotePerson
from tests.processes import Server, Worker, free_port
from tests.production.journeys import onboard
from tests.services import Redis, make_certificate

PASSWORD = "hunter2/a#b?c@d;e"
TRY_REDIS = """
from django.core.cache import cache
from django_eventstream import send_event
from config.celery import app
cache_, broker = lambda: cache.get("any"), lambda: app.connection().default_channel.client.ping()
for call in (cache_, broker, lambda: send_event("any", "changed", "")):
    try:
        call()
        print("connected")
    except Exception as error:
        print("unverified" if "CERTIFICATE_VERIFY_FAILED" in str(error) else repr(error))
"""


@pytest.mark.filterwarnings("ignore:Session.login_data", "ignore:Requiring AUTH")
@pytest.mark.parametrize("scheme", ["smtps", "smtp+tls"])
def test_mail_goes_over_tls_to_a_server_whose_certificate_is_trusted(tmp_path, scheme):
    certificate, key = make_certificate(tmp_path)
    context, port, passwords = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH), free_port(), []
    context.load_cert_chain(certificate, key)

    def sign_in(server, session, envelope, mechanism, credentials):
        passwords.append(credentials.password.decode())
        return AuthResult(success=True)

    tls = {"ssl_context": context, "auth_require_tls": False} if scheme == "smtps" else {"tls_context": context}
    mail = Controller(
        Sink(), "127.0.0.1", port, server_hostname="localhost", ready_timeout=60, authenticator=sign_in, **tls
    )
    server = Server(tmp_path, EMAIL_URL=f"{scheme}://name:{PASSWORD}@127.0.0.1:{port}")
    mail.start()
    try:
        untrusted = server.manage("sendtestemail", "asha@example.com")
        server.environment["SSL_CERT_FILE"] = str(certificate)
        trusted = server.manage("sendtestemail", "asha@example.com")
    finally:
        mail.stop()
    assert "CERTIFICATE_VERIFY_FAILED" in untrusted.stderr
    assert (trusted.returncode, passwords) == (0, [PASSWORD]), trusted.stderr


@contextmanager
def redis_over_tls(folder, name="IP:127.0.0.1"):
    (certificate, key), port = make_certificate(folder, name), free_port()
    tls = ["--tls-port", str(port), "--tls-cert-file", certificate, "--tls-key-file", key, "--tls-auth-clients", "no"]
    with Redis(folder, *tls, "--requirepass", PASSWORD):
        yield {"REDIS_URL": f"rediss://:{PASSWORD}@127.0.0.1:{port}/1", "SSL_CERT_FILE": str(certificate)}


@contextmanager
def redis_on_a_socket(folder):
    with Redis(folder, "--unixsocket", folder / "redis.sock", "--requirepass", PASSWORD):
        yield {"REDIS_URL": f"unix://:{PASSWORD}@{folder}/redis.sock?db=1"}


@pytest.mark.parametrize("start_redis", [redis_over_tls, redis_on_a_socket])
def test_the_cache_the_broker_and_the_streams_work(tmp_path_factory, postgresql, start_redis):
    folder = tmp_path_factory.mktemp("site")
    with start_redis(folder) as settings:
        settings |= {"DATABASE_URL": postgresql.new_database(), "DATA_DIR": str(folder / "data")}
        with (
            Server(folder, **settings, SERVE_JOBS="false") as server,
            Worker(folder, "default,research", **settings) as worker,
        ):
            assert requests.get(f"{server.url}/readyz").json()["cache"]
            asha = RemotePerson(server, "onboarding")
            with asha.listens(f"?after={asha.messages[-1]['seq']}") as events:
                asha.says("Asha")
                assert "Asha" in str(next(events))
            assert onboard(server).state == "COMPLETED"
    logs = server.log.read_text() + worker.log.read_text()
    assert [text for text in ("hunter2", "Lost Redis", "Could not") if text in logs] == []


def test_a_socket_needs_no_password(tmp_path_factory, postgresql):
    folder = tmp_path_factory.mktemp("socket")
    with Redis(folder, "--unixsocket", folder / "redis.sock"):
        server = Server(folder, REDIS_URL=f"unix://{folder}/redis.sock", DATABASE_URL=postgresql.new_database())
        assert server.manage("shell", "-v0", "-c", TRY_REDIS).stdout.split() == ["connected"] * 3


@pytest.mark.parametrize(
    ("name", "trust", "outcome"),
    [
        ("IP:127.0.0.1", "", "unverified"),
        ("DNS:other.example", "?ssl_ca_certs={}", "unverified"),
        ("IP:127.0.0.1", "?ssl_ca_certs={}", "connected"),
    ],
)
def test_all_three_verify_the_certificate_and_its_name(tmp_path, postgresql, name, trust, outcome):
    with redis_over_tls(tmp_path, name) as settings:
        url = settings["REDIS_URL"] + trust.format(settings["SSL_CERT_FILE"])
        server = Server(tmp_path, REDIS_URL=url, DATABASE_URL=postgresql.new_database())
        tried = server.manage("shell", "-v0", "-c", TRY_REDIS)
    assert tried.stdout.splitlines() == [outcome] * 3, tried.stderr
