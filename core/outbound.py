"""Requests to addresses that users and partners supply, which must never reach this server's own network."""

import socket
import threading
import time
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Any
from urllib.parse import urljoin, urlsplit

import requests
import urllib3
from django.conf import settings
from requests.adapters import HTTPAdapter
from urllib3.connection import HTTPConnection, HTTPSConnection

from core.adapters import retry_after
from core.errors import PermanentError, TemporaryError

USER_AGENT = "Vouchdesk"
MAX_REDIRECTS = 5
CONNECT_SECONDS = 4  # for each of a host's addresses, so that a dead one leaves time for the next

GLOBAL_IPV6 = ip_network("2000::/3")
# Ranges that lead inwards or nowhere, though some supported versions of Python call them global.
NOT_GLOBAL = [
    ip_network("168.63.129.16/32"),  # Azure's host agent
    ip_network("192.0.0.0/24"),  # protocol assignments
    ip_network("192.88.99.0/24"),  # 6to4 relays
    ip_network("2002::/16"),  # 6to4, which wraps any IPv4 address
    ip_network("3fff::/20"),  # documentation
]


class InvalidURL(PermanentError):
    pass


class PrivateAddress(PermanentError):
    pass


class TooLarge(PermanentError):
    pass


class TooManyRedirects(PermanentError):
    pass


class ClientErrorStatus(PermanentError):
    """The server answered with a 4xx status that waiting will not change."""

    def __init__(self, status: int, headers: Mapping[str, str]) -> None:
        super().__init__(f"The server answered with status {status}.")
        self.status, self.headers = status, headers


class Unreachable(TemporaryError):
    """No connection, a broken one, or a server that is failing or busy."""


class TimedOut(Unreachable):
    pass


@dataclass(frozen=True)
class Response:
    url: str
    status: int
    headers: Mapping[str, str]
    body: bytes
    redirects_to: str | None


def send(
    url: str,
    *,
    method: str = "GET",
    headers: Mapping[str, str] | None = None,
    body: bytes | None = None,
    seconds: float = 10,
    max_bytes: int = 1_000_000,
    follow_redirects: bool = False,
) -> Response:
    """Make a request to a public http(s) address, or raise a TemporaryError or a PermanentError.

    A status from 400 up is an error too. No error's message holds the URL, which may carry a secret.
    `seconds` covers the whole call, from the name lookup to the last byte of the last redirect. `max_bytes` counts
    the answer after decompression. Following a redirect repeats the request, so leave that off for a POST.
    """
    headers = {"User-Agent": USER_AGENT, "Accept-Encoding": "gzip", **(headers or {})}
    with _Deadline(seconds) as deadline:
        for _hop in range(MAX_REDIRECTS + 1):
            response = _exchange(requests.Request(method, url, headers, data=body), deadline, max_bytes)
            if not (follow_redirects and response.redirects_to):
                return response
            url = response.redirects_to
    raise TooManyRedirects(f"More than {MAX_REDIRECTS} redirects.")


def is_allowed_address(address: str) -> bool:
    """Whether a request may go to this IP address."""
    ip = ip_address(address)
    if isinstance(ip, IPv6Address) and ip.ipv4_mapped:
        ip = ip.ipv4_mapped
    if ip.is_loopback:
        return settings.OUTBOUND_ALLOW_LOOPBACK
    if ip.version == 6 and ip not in GLOBAL_IPV6:
        return False
    return ip.is_global and not ip.is_multicast and not any(ip in network for network in NOT_GLOBAL)


class _Deadline(ExitStack):
    """Hangs up on a call's sockets when its time is up. A socket's own timeout starts again with every byte."""

    def __init__(self, seconds: float) -> None:
        super().__init__()
        self.ends_at = time.monotonic() + seconds

    def seconds_left(self) -> float:
        left = self.ends_at - time.monotonic()
        if left <= 0:
            raise TimedOut("The server took too long.")
        return left

    def watch(self, sock: socket.socket) -> None:
        # A duplicate, because TLS takes the original over.
        timer = threading.Timer(self.seconds_left(), self._hang_up, [self.enter_context(sock.dup())])
        timer.daemon = True
        timer.start()
        self.callback(timer.cancel)

    @staticmethod
    def _hang_up(sock: socket.socket) -> None:
        with suppress(OSError):
            sock.shutdown(socket.SHUT_RDWR)


def _exchange(request: requests.Request, deadline: _Deadline, max_bytes: int) -> Response:
    # An adapter with no Session: a Session reads proxy variables and .netrc, and a redirect's body without limit.
    try:
        if urlsplit(request.url).scheme not in ("http", "https"):
            raise InvalidURL("Only http and https addresses are allowed.")
        with (
            closing(_GuardedAdapter(deadline)) as adapter,
            adapter.send(request.prepare(), stream=True, timeout=deadline.seconds_left()) as answer,
        ):
            _check_status(answer.status_code, answer.headers)
            target = urljoin(answer.url, answer.headers["Location"]) if answer.is_redirect else None
            body = b"" if target else _read_body(answer, max_bytes)
    except ValueError as error:
        raise InvalidURL("The address is not valid.") from error
    except (OSError, urllib3.exceptions.HTTPError) as error:
        deadline.seconds_left()
        raise Unreachable(f"The connection failed ({type(error).__name__}).") from error
    deadline.seconds_left()  # an answer of no stated length looks complete when the deadline cuts it off
    return Response(answer.url, answer.status_code, answer.headers, body, target)


def _check_status(status: int, headers: Mapping[str, str]) -> None:
    if status >= 500 or status in (408, 425, 429):
        raise Unreachable(f"The server answered with status {status}.", retry_after=retry_after(headers))
    if status >= 400:
        raise ClientErrorStatus(status, headers)


def _read_body(answer: requests.Response, max_bytes: int) -> bytes:
    body = bytearray()
    for chunk in answer.iter_content(64 * 1024):
        body += chunk
        if len(body) > max_bytes:
            raise TooLarge(f"The answer is larger than {max_bytes} bytes.")
    return bytes(body)


def _resolve(host: str, deadline: _Deadline) -> list[str]:
    # getaddrinfo takes no timeout, so it runs in a thread that can be left behind.
    resolver = ThreadPoolExecutor(1)
    lookup = resolver.submit(socket.getaddrinfo, host, None, type=socket.SOCK_STREAM)
    resolver.shutdown(wait=False)
    return [str(address[0]) for *_, address in lookup.result(deadline.seconds_left())]


class _GuardedConnection(HTTPConnection):
    """Connects to the very address that it checked, so a name cannot change its answer in between."""

    def __init__(self, *args: Any, deadline: _Deadline, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.deadline = deadline

    def _new_conn(self) -> socket.socket:
        addresses = [address for address in _resolve(self.host, self.deadline) if is_allowed_address(address)]
        if not addresses:
            raise PrivateAddress("The address is not on the public internet.")
        for address in addresses:
            with suppress(OSError):
                sock = socket.create_connection(
                    (address, self.port), min(CONNECT_SECONDS, self.deadline.seconds_left())
                )
                sock.settimeout(self.deadline.seconds_left())
                self.deadline.watch(sock)
                return sock
        raise ConnectionError("No address accepted the connection.")


class _GuardedTLSConnection(_GuardedConnection, HTTPSConnection):
    pass


class _GuardedAdapter(HTTPAdapter):
    def __init__(self, deadline: _Deadline) -> None:
        super().__init__()
        self.deadline = deadline

    def get_connection_with_tls_context(self, *args: Any, **kwargs: Any) -> Any:
        pool: Any = super().get_connection_with_tls_context(*args, **kwargs)
        pool.ConnectionCls = _GuardedTLSConnection if pool.scheme == "https" else _GuardedConnection
        pool.conn_kw["deadline"] = self.deadline
        return pool
