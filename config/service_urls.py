"""Turns DATABASE_URL, REDIS_URL and EMAIL_URL into what each library wants, without ever quoting them in an error."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import quote, urlsplit

from django.core.exceptions import ImproperlyConfigured
from environ import Env

CREDENTIALS = re.compile(
    r"""
    (?P<scheme>[\w+]+://)
    (?!/)                                              # the @ is not in a socket's path,
    (?!([^/?\#]*@)?[^/?\#@:]*(:\d+)?/[^?@]*\?\w+=)     # nor in the options after a well-formed host/path
    (?P<credentials>.*)
    (?P<place>@.*)
    """,
    re.VERBOSE,
)
TLS_PORT, STARTTLS_PORT = 465, 587


def escape_credentials(url: str) -> str:
    """A password may be pasted as it is. A parser would end it at / ? or #, and take a part of it for the host."""
    if match := CREDENTIALS.fullmatch(url):
        return match["scheme"] + quote(match["credentials"], safe=":%") + match["place"]
    return url


@contextmanager
def refusing_bad_url(name: str, example: str) -> Iterator[None]:
    try:
        yield
    except (ImproperlyConfigured, ValueError):
        raise ImproperlyConfigured(f"{name} must be an address such as {example}") from None


@refusing_bad_url("DATABASE_URL", "postgres://name:password@host:5432/database. Leave it unset for SQLite in DATA_DIR.")
def database_settings(url: str) -> dict[str, Any]:
    if not url.startswith(("postgres://", "postgresql://")):
        raise ValueError
    return Env.db_url_config(url)


@refusing_bad_url("EMAIL_URL", "smtp+tls://name:password@host:587 or smtps://name:password@host:465")
def email_settings(url: str) -> dict[str, Any]:
    settings, parts = Env.email_url_config(url), urlsplit(url)
    if parts.scheme.startswith("smtp") and not parts.hostname:
        raise ValueError
    if parts.port == TLS_PORT or (parts.scheme in ("smtps", "smtp+ssl") and parts.port != STARTTLS_PORT):
        settings |= {"EMAIL_USE_SSL": True, "EMAIL_USE_TLS": False, "EMAIL_PORT": parts.port or TLS_PORT}
    return settings


@refusing_bad_url("REDIS_URL", "redis://:password@host:6379/0, rediss://host:6380/0 or unix:///run/redis.sock?db=0")
def redis_settings(url: str) -> dict[str, Any]:
    """For the cache, the broker and the streams. Redis carries only hints and counters, so a call fails fast."""
    from redis.connection import parse_url

    client, parts = parse_url(url), urlsplit(url)
    client.pop("connection_class", None)
    timeouts = {"socket_connect_timeout": 0.5, "socket_timeout": 2}
    broker_url, broker_tls = url, None
    if parts.scheme == "unix":
        client["unix_socket_path"] = client.pop("path", "")
        credentials = ":".join(quote(client.get(part, ""), safe="") for part in ("username", "password"))
        broker_url = f"redis+socket://{credentials}@{parts.path}?virtual_host={client.get('db', 0)}"
    else:
        timeouts["socket_keepalive"] = True
    if parts.scheme == "rediss":
        client["ssl"] = True
        broker_tls = {"ssl_cert_reqs": "required", "ssl_check_hostname": True}  # Celery alone would accept any server
    return {
        "CACHE": {"BACKEND": "django.core.cache.backends.redis.RedisCache", "LOCATION": url, "OPTIONS": timeouts},
        "CELERY_BROKER_URL": broker_url,
        "CELERY_BROKER_USE_SSL": broker_tls,
        "CELERY_BROKER_TRANSPORT_OPTIONS": {**timeouts, "max_retries": 0},
        "EVENTSTREAM_REDIS": {**client, "retry": None, **timeouts},
    }
