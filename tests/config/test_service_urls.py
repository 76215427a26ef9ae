import string
from traceback import format_exception
from urllib.parse import quote

import pytest
from django.core.exceptions import ImproperlyConfigured
from hypothesis import example, given
from hypothesis import strategies as st
from kombu import Connection

from config.service_urls import database_settings, email_settings, escape_credentials, redis_settings


def passwords_read(written):
    database = database_settings(escape_credentials(f"postgres://name:{written}@db.example:5432/main?sslmode=require"))
    email = email_settings(escape_credentials(f"smtp+tls://me@example.com:{written}@mail.example:587"))
    redis = redis_settings(escape_credentials(f"redis://:{written}@redis.example/1"))
    broker, stream = Connection(redis["CELERY_BROKER_URL"]), redis["EVENTSTREAM_REDIS"]
    hosts = database["HOST"], email["EMAIL_HOST"], broker.hostname, stream["host"]
    assert hosts == ("db.example", "mail.example", "redis.example", "redis.example")
    assert email["EMAIL_HOST_USER"] == "me@example.com"
    return {database["PASSWORD"], email["EMAIL_HOST_PASSWORD"], broker.password, stream["password"]}


@given(st.text("ab12é " + string.punctuation.replace("%", ""), min_size=1))
@example("123/abc")
@example("a#b@c/d")
@example("a/b?c=d")
@example("[a];b+c")
def test_a_password_arrives_whole_whether_or_not_it_was_escaped(password):
    assert passwords_read(password) == passwords_read(quote(password, safe="")) == {password}


@pytest.mark.parametrize(
    "url",
    [
        "postgres://db.example:5432/main?user=me@example",
        "postgres://name:password@db.example/main?application_name=me@example",
        "postgres:///main?host=/run/postgresql",
        "postgres://name@%2Frun%2Fpostgresql/main",
        "postgres://name:password@one:5432,two:5432/main",
        "unix:///run/redis@main/redis.sock",
        "redis://[::1]:6379/0",
    ],
)
def test_a_well_formed_address_is_left_alone(url):
    assert escape_credentials(url) == url


@pytest.mark.parametrize("read", [database_settings, email_settings, redis_settings])
@pytest.mark.parametrize(
    "url", ["{}://name:hunter2/host", "{}://name:hunter2@host:port/0", "hunter2:x@host", "{}:hunter2"]
)
def test_a_malformed_address_is_refused_by_name_and_not_quoted(read, url):
    scheme = {database_settings: "postgres", email_settings: "smtp", redis_settings: "redis"}[read]
    with pytest.raises(ImproperlyConfigured, match="_URL must be an address") as refusal:
        read(escape_credentials(url.format(scheme)))
    assert "hunter2" not in "".join(format_exception(refusal.value))


@pytest.mark.parametrize(
    ("url", "port", "security"),
    [
        ("smtps://host:465", 465, "EMAIL_USE_SSL"),
        ("smtps://host", 465, "EMAIL_USE_SSL"),
        ("smtp+ssl://host:2465", 2465, "EMAIL_USE_SSL"),
        ("smtp+tls://host:465", 465, "EMAIL_USE_SSL"),
        ("smtp+tls://host:587", 587, "EMAIL_USE_TLS"),
        ("smtps://host:587", 587, "EMAIL_USE_TLS"),
    ],
)
def test_mail_uses_the_kind_of_tls_that_its_port_speaks(url, port, security):
    settings = email_settings(url)
    assert settings["EMAIL_PORT"] == port
    assert [name for name in ("EMAIL_USE_SSL", "EMAIL_USE_TLS") if settings.get(name)] == [security]
