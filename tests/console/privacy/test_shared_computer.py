"""Several people use one browser."""

import re
from io import BytesIO
from zipfile import ZipFile

import pytest

from chat.models import Conversation
from tests.chat.test_widget import Widget

pytestmark = pytest.mark.django_db


@pytest.fixture
def pages(client):
    """The two people's conversations, by the query that names them on Your data."""
    widget, own_page = Widget(), client.post("/start/", {"agent": "bgv"}).url
    widget.opens("/your-data/", client)
    return {"?widget": widget.page, "": own_page}


@pytest.mark.parametrize("query", ["", "?widget"])
def test_downloading_and_erasing_leave_out_the_other_persons_conversation(client, pages, query):
    mine = Conversation.objects.get(pk=pages.pop(query).split("/")[2])
    [others_page] = pages.values()
    download, erase = f"/your-data/download/{query}", f"/your-data/erase/{query}"
    assert all(f'"{address}"' in client.get("/your-data/").text for address in (download, erase))

    names = ZipFile(BytesIO(client.post(download).getvalue())).namelist()
    assert all(mine.reference in name for name in names)

    terms = re.findall(r'name="terms" value="(\w+)"', client.get(erase).text)
    for _sent_twice in range(2):
        client.post(erase, {"understood": "on", "terms": terms})
    assert client.get(mine.get_absolute_url()).status_code == 404
    assert client.get(others_page).status_code == 200


def test_someone_who_never_signed_in_removes_their_conversations_from_the_device(client):
    assert "Remove from this device" not in client.get("/").text
    page = client.post("/start/", {"agent": "bgv"}).url
    assert '<a href="/sign-out/">Remove from this device</a>' in client.get(page).text
    assert "Nothing is erased or cancelled" in client.get("/sign-out/").text
    assert client.get(page).status_code == 200

    client.post("/sign-out/")
    assert client.get(page).status_code == 404
    assert Conversation.objects.exists()


def test_removing_them_in_a_tab_that_the_widget_opened_removes_them_from_the_widget_too(client):
    widget = Widget()
    widget.opens(widget.page, client)
    client.post("/sign-out/")
    assert widget.browser.get(widget.page).status_code == 404
