import re
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest
import requests

from chat.models import Conversation
from chat.welcome import start_from_welcome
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
        assert (answer.status_code, answer.text.count("data-client-id=")) == (200, int("text" in choice))


@pytest.mark.django_db
def test_other_words_another_page_or_another_browser_make_another_conversation(client, admin_client):
    first, second = (hidden_fields(client.get("/new/")) for _ in range(2))
    assert not Conversation.objects.exists()
    taps = [(client, first, "hi"), (client, first, "hello"), (client, second, "hi"), (admin_client, first, "hi")]
    assert len({browser.post("/start/", fields | {"text": text}).url for browser, fields, text in taps}) == 4


@pytest.mark.django_db
def test_a_journey_that_another_account_began_in_this_browser_is_not_resumed(django_user_model):
    aarav, meera = (django_user_model.objects.create(username=name).pk for name in ("aarav", "meera"))
    visitor = uuid4()
    his, hers, his_again = (start_from_welcome(visitor, user, "", "bgv", "") for user in (aarav, meera, aarav))
    assert his == his_again != hers
