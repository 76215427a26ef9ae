import gzip
from ipaddress import IPv4Address

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import outbound
from core.errors import PermanentError, TemporaryError
from tests.standins.website import Drip, Reply, Website, redirect


@pytest.fixture
def server(settings):
    settings.OUTBOUND_ALLOW_LOOPBACK = True
    with Website({"/": "hello"}) as website:
        yield website


@pytest.mark.parametrize("allow_loopback", [False, True])
@pytest.mark.parametrize(
    "address",
    [
        *["10.0.0.1", "172.16.0.1", "192.168.1.1", "100.64.0.1", "169.254.169.254", "168.63.129.16", "192.0.0.192"],
        *["0.0.0.0", "224.0.0.1", "255.255.255.255", "::", "fe80::1%eth0", "fd00::1", "fec0::1", "ff0e::1"],
        *["::ffff:10.0.0.1", "::10.0.0.1", "64:ff9b::a00:1", "2002:a00:1::", "2001::1"],
    ],
)
def test_an_address_that_is_not_global_is_never_allowed(settings, address, allow_loopback):
    settings.OUTBOUND_ALLOW_LOOPBACK = allow_loopback
    assert not outbound.is_allowed_address(address)


@pytest.mark.parametrize("address", ["93.184.215.14", "2606:4700::1111", "::ffff:93.184.215.14"])
def test_a_public_address_is_allowed(address):
    assert outbound.is_allowed_address(address)


@given(st.ip_addresses(v=4))
def test_an_ipv4_address_is_judged_the_same_inside_ipv6(address: IPv4Address):
    assert outbound.is_allowed_address(f"::ffff:{address}") == outbound.is_allowed_address(str(address))


@pytest.mark.parametrize("scheme", ["http", "https"])
@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "2130706433", "127.1"])
def test_loopback_is_refused_by_default_however_it_is_written(server, settings, scheme, host):
    settings.OUTBOUND_ALLOW_LOOPBACK = False
    with pytest.raises(outbound.PrivateAddress):
        outbound.send(server.url.replace("http://127.0.0.1", f"{scheme}://{host}"))
    assert server.requests == []


def test_the_address_is_checked_again_after_a_redirect(server, settings):
    class RedirectThatEndsTheAllowance(dict):
        def get(self, path, default):
            settings.OUTBOUND_ALLOW_LOOPBACK = False
            return redirect("/inside")

    server.pages = RedirectThatEndsTheAllowance()
    with pytest.raises(outbound.PrivateAddress):
        outbound.send(server.url, follow_redirects=True)
    assert server.paths == ["/"]


def test_a_post_carries_its_body_and_headers(server):
    response = outbound.send(server.url, method="POST", body=b"{}", headers={"Webhook-Id": "7"})
    [request] = server.requests
    assert (request.method, request.body, request.headers["Webhook-Id"]) == ("POST", b"{}", "7")
    assert (response.status, response.body) == (200, b"hello")


def test_a_redirect_is_followed_only_when_asked(server):
    server.pages["/old"] = redirect("/")
    assert outbound.send(f"{server.url}/old").redirects_to == f"{server.url}/"
    assert server.paths == ["/old"]
    assert outbound.send(f"{server.url}/old", follow_redirects=True).body == b"hello"


def test_a_redirect_loop_ends(server):
    server.pages["/"] = redirect("/")
    with pytest.raises(outbound.TooManyRedirects):
        outbound.send(server.url, follow_redirects=True)


def test_the_body_of_a_redirect_is_not_read(server):
    server.pages["/old"] = Drip(b"HTTP/1.0 302 Found\r\nLocation: /\r\n\r\n")
    assert outbound.send(f"{server.url}/old", follow_redirects=True).body == b"hello"


@pytest.mark.parametrize("url", ["file:///missing", "ftp://127.0.0.1/", "http://", "http://[", "http://127.0.0.1:x"])
def test_only_a_valid_web_address_is_used_also_after_a_redirect(server, url):
    with pytest.raises(outbound.InvalidURL):
        outbound.send(url)
    server.pages["/"] = redirect(url.replace("http://", "https://"))
    with pytest.raises(outbound.InvalidURL):
        outbound.send(server.url, follow_redirects=True)


def test_proxy_variables_and_netrc_are_ignored(server, monkeypatch, tmp_path):
    (tmp_path / "netrc").write_text("default login operator password secret")
    with Website() as proxy:
        monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
        monkeypatch.setenv("http_proxy", proxy.url)
        monkeypatch.setenv("no_proxy", "")
        outbound.send(server.url)
    assert proxy.requests == []
    assert "Authorization" not in server.requests[0].headers


@pytest.mark.parametrize(
    "start",
    [b"HTTP/1.0 200 OK\r\nSlow: ", b"HTTP/1.0 200 OK\r\n\r\n", b"HTTP/1.0 200 OK\r\nContent-Length: 99999\r\n\r\n"],
)
def test_the_deadline_stops_a_slow_drip(server, start):
    server.pages["/"] = Drip(start)
    with pytest.raises(outbound.TimedOut):
        outbound.send(server.url, seconds=0.2)


def test_the_deadline_covers_all_redirects_together(server):
    server.delay = 0.1
    server.pages["/"] = redirect("/")
    with pytest.raises(outbound.TimedOut):
        outbound.send(server.url, seconds=0.3, follow_redirects=True)


def test_size_is_counted_after_decompression(server):
    server.pages["/"] = Reply(gzip.compress(b"a" * 100_000), headers={"Content-Encoding": "gzip"})
    assert len(outbound.send(server.url, max_bytes=100_000).body) == 100_000
    with pytest.raises(outbound.TooLarge):
        outbound.send(server.url, max_bytes=99_999)


@pytest.mark.parametrize(
    ("status", "error"), [(404, PermanentError), (410, PermanentError), (429, TemporaryError), (503, TemporaryError)]
)
def test_an_error_status_says_whether_a_retry_can_help(server, status, error):
    server.pages["/"] = Reply(status=status)
    with pytest.raises(error, match=str(status)):
        outbound.send(server.url)


def test_a_dropped_connection_is_temporary_and_its_message_keeps_the_url_secret(server):
    server.down = True
    with pytest.raises(TemporaryError) as raised:
        outbound.send(f"{server.url}/hook?key=secret")
    assert "secret" not in str(raised.value)
