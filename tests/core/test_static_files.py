import asyncio
import gzip
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.core.handlers.wsgi import WSGIHandler

from config.serving.bridge import WSGIBridge
from config.serving.memory import DOWNLOADS

pytestmark = pytest.mark.django_db

NAME = "console/console.css"
URL, GZIP = f"/static/{NAME}", {"Accept-Encoding": "gzip, br"}


@pytest.fixture(autouse=True)
def files_listed_at_start(settings):
    del settings.WHITENOISE_AUTOREFRESH


@pytest.fixture
def original():
    return Path(finders.find(NAME)).read_bytes()


def test_a_stylesheet_is_gzipped_with_its_length_every_time(client, original):
    for _ in range(2):
        response = client.get(URL, headers=GZIP)
        sent = response.getvalue()
        assert (response["Content-Encoding"], response["Vary"]) == ("gzip", "Accept-Encoding")
        assert int(response["Content-Length"]) == len(sent) < len(original)
        assert gzip.decompress(sent) == original


def test_a_client_without_gzip_and_a_range_get_the_file_as_it_is(client, original):
    client.get(URL, headers=GZIP).close()
    assert client.get(URL).getvalue() == original
    assert client.get(URL, headers=GZIP | {"Range": "bytes=0-9"}).getvalue() == original[:10]


@pytest.mark.django_db(transaction=True)
def test_a_cached_file_is_revalidated_even_when_no_download_is_allowed(client, monkeypatch):
    monkeypatch.setattr(DOWNLOADS, "in_all", 0)
    headers = [(b"host", b"localhost"), (b"if-none-match", client.head(URL)["ETag"].encode())]
    scope = {"method": "GET", "path": URL, "query_string": b"", "http_version": "1.1", "headers": headers}
    sent = []

    async def receive():
        return {"type": "http.request", "body": b"", "more_body": False}

    async def send(event):
        sent.append(event)

    asyncio.run(WSGIBridge(WSGIHandler(), threads=1)(scope | {"client": ("127.0.0.1", 1)}, receive, send))
    assert sent[0]["status"] == 304
