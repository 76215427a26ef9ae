import re
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from chat.models import Conversation
from tests.live import PATIENCE_S


def hidden_fields(page):
    return dict(re.findall(r'<input type="hidden" name="(\w+)" value="(\w+)"', page.text))


@pytest.mark.parametrize("choice", [{"text": "set up my company"}, {"text": "hello"}, {"agent": "bgv"}], ids=str)
def test_taps_that_arrive_together_on_a_first_visit_make_one_conversation(server, choice):
    page = requests.get(server.url, timeout=PATIENCE_S)

    def tap(_):
        data = hidden_fields(page) | choice
        return requests.post(f"{server.url}/start/", data, cookies=page.cookies, timeout=PATIENCE_S)

    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(tap, range(4)))
    assert len({answer.url for answer in answers}) == 1
    for answer in answers:
        assert (answer.status_code, answer.text.count("from-user")) == (200, int("text" in choice))


@pytest.mark.django_db
def test_other_words_another_page_or_another_browser_make_another_conversation(client, admin_client):
    first, second = (hidden_fields(client.get("/new/")) for _ in range(2))
    assert not Conversation.objects.exists()
    taps = [(client, first, "hi"), (client, first, "hello"), (client, second, "hi"), (admin_client, first, "hi")]
    assert len({browser.post("/start/", fields | {"text": text}).url for browser, fields, text in taps}) == 4
