from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from bgv.models import Receipt
from chat.models import Conversation, Message
from chat.replies import document
from chat.turns import open_turn
from console.inbox import indexing
from console.pages import PAGE_SIZE
from console.queues.catalogue import QUEUES
from tests.bgv.journey import ADDRESS, EMAIL, IDENTITY, Candidate, deliver
from tests.console.staff import INBOX, Staff
from tests.dialogue import Person
from tests.onboarding.founders import confirming

pytestmark = pytest.mark.django_db


def days_ago(days):
    return timezone.now() - timedelta(days=days)


def began(person, days):
    Conversation.objects.filter(pk=person.id).update(created_at=days_ago(days))
    Message.objects.filter(conversation=person.id).update(created_at=days_ago(days))
    return person


def test_conversations_are_filtered_by_agent_state_date_and_need():
    meera, old, asha, candidate = Staff(), began(Person("onboarding"), 9), confirming(), Candidate()
    candidate.says("I want to talk to someone")
    meera.does("take_over", old, reason="Stuck")

    assert meera.lists() == [candidate.id, asha.id, old.id]
    assert meera.lists(agent="onboarding") == [asha.id, old.id]
    assert meera.lists(state="onboarding:CONFIRMING") == [asha.id]
    assert meera.lists(until=timezone.localdate(days_ago(9))) == [old.id]
    assert meera.lists(since=timezone.localdate(days_ago(8))) == [candidate.id, asha.id]
    assert meera.lists(show="waiting") == [candidate.id]
    assert (meera.lists(show="mine"), Staff("ravi").lists(show="mine")) == ([old.id], [])


@pytest.mark.parametrize(
    "query", ["since=soon", "until=9999-12-31", "state=x", "find=x", "find=é", "page=-1", "page=²"]
)
def test_a_mangled_address_is_answered_without_a_crash(query):
    assert Staff().browser.get(f"{INBOX}?{query}").status_code == 200


def test_pages_leave_nobody_out():
    meera, everyone = Staff(), [Person().id for _ in range(PAGE_SIZE + 1)]
    assert meera.lists() + meera.lists(page=2) == everyone[::-1]


def test_a_founder_is_found_by_name_email_phone_or_company():
    meera, asha = Staff(), confirming()
    Person("onboarding").says("I'm Ravi Menon")
    for term in ["asha rao", "RAO", "Asha@Mail.example", "081234 56789", "+91 81234-56789", "kaveri coldchain"]:
        assert meera.finds(term) == [asha.id], term
        assert "Exact matches" in meera.opens(meera.search_address(term)).text


def test_a_task_is_found_by_what_staff_are_told(payer, gateway):
    deliver(gateway.pay(gateway.last_link_id))
    meera, task = Staff(), payer.waits().task
    Candidate()
    ids = [str(task).lower(), task.pk, payer.id, Receipt.objects.get().number, *gateway.payments, *gateway.links]
    for term in ["ilakkiya", EMAIL, "fqzpi 3333 p", *ids]:
        assert meera.finds(term) == [payer.id], term


def test_a_pan_is_in_neither_the_address_nor_the_page_of_its_search():
    meera = Staff()
    address = meera.search_address(IDENTITY["pan"])
    assert IDENTITY["pan"] not in address + meera.opens(address).text


def test_a_corrected_detail_replaces_the_old_one():
    meera, asha = Staff(), confirming()
    assert meera.finds("asha@mail.example") == [asha.id]
    asha.says("my email is rao@mail.example")
    assert (meera.finds("asha@mail.example"), meera.finds("rao@mail.example")) == ([], [asha.id])


def test_a_turn_that_commits_after_a_later_one_is_still_indexed(monkeypatch):
    monkeypatch.setattr(indexing, "BATCH", 2)
    meera, slow = Staff(), confirming()
    uncommitted = list(slow.conversation.messages.all())
    slow.conversation.messages.all().delete()
    Person("onboarding").says("I'm Ravi Menon")
    assert meera.finds("+918123456789") == []

    Message.objects.bulk_create(uncommitted)
    assert meera.finds("+918123456789") == [slow.id]


def test_message_search_reads_thirty_days_unless_given_dates():
    meera = Staff()
    returning = began(Person(), 60)
    old = began(Person().says("my llama is lost"), 45)
    began(Person(), 40)
    returning.says("Have you seen a LLAMA?")
    Person()

    assert meera.finds("llama") == [returning.id]
    assert meera.finds("llama", f"&since={days_ago(50):%F}") == [old.id, returning.id]
    assert meera.finds("llama", f"&until={days_ago(42):%F}") == [old.id]


def test_google_search_research_is_neither_found_nor_shown():
    meera, asha = Staff(), Person()
    with open_turn(asha.id) as turn:
        turn.say(document("Zephyr makes kites", "search", owner_only=True))

    assert meera.finds("Zephyr") == []
    assert "Zephyr" not in meera.opens(INBOX).text + meera.reads(asha)


def test_no_page_makes_more_queries_as_there_is_more_to_show():
    def arrive():
        confirming().says("talk to someone")
        for wish in "wait", "major", "error":
            claimed = Candidate().types_the_card().confirms().claims(ADDRESS | {"street": f"simulate {wish}"})
            claimed.waits().pays_in_sandbox().waits_for_the_sandbox()

    def count(url):
        meera.opens(url)
        with CaptureQueriesContext(connection) as queries:
            meera.opens(url)
        return len(queries)

    meera, asha = Staff(), Person("onboarding")
    lists = [f"/admin/{name}/" for name in ("bgv/task", "bgv/check", "bgv/payment", "bgv/receipt", "core/job")]
    urls = ["/admin/", INBOX, f"{INBOX}{asha.id}/change/", *lists, *(queue.url for queue in QUEUES)]
    urls += map(meera.search_address, ["ilakkiya", "welcome"])
    arrive()
    before = {url: count(url) for url in urls}
    arrive()
    asha.says("I'm Asha Rao").says("help")
    assert {url: count(url) for url in urls} == before
