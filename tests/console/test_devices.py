"""Carrying on with a conversation on another device."""

import re
from uuid import uuid4

import pytest
from django.test import Client

from bgv.models import Task
from chat.models import Conversation
from chat.turns import open_turn
from core.models import Email, User
from core.signin import account_for
from tests.bgv.conftest import own_files  # noqa: F401
from tests.bgv.journey import EMAIL, IDENTITY, Candidate, path_of
from tests.console.staff import hire, signed_in
from tests.dialogue import Person

pytestmark = pytest.mark.django_db

MEERA = "meera@kaveri.example"


@pytest.fixture
def founder(settings):
    settings.IS_LOCAL = False
    return Person("onboarding").says(f"my email is {MEERA}")


def mail(address):
    return Email.objects.filter(recipient=address).latest("pk").body


def link_for(address):
    return path_of(re.search(r"http\S+/sign-in/\S+", mail(address))[0])


def code_for(address):
    return re.search(r"\d{6}", mail(address))[0]


def chat(person):
    return person.conversation.get_absolute_url()


def posts(person, **data):
    return person.client.post(f"{chat(person)}continue/", data, headers=person.headers, follow=True)


def gets_a_link(person, address):
    posts(person, email=address)
    assert f"sent a link to {address}" in posts(person, code=code_for(address)).text
    return link_for(address)


def opens_on_a_laptop(link):
    return Client().post(link, follow=True)


def asks_to_sign_in(address, destination=""):
    return Client().post("/sign-in/", {"email": address, "next": destination})


@pytest.mark.parametrize("agent", [None, "onboarding", "bgv"])
def test_a_link_opens_the_chat_elsewhere_and_the_first_device_keeps_it(agent, settings):
    settings.IS_LOCAL = False
    person = Person(agent).says("continue on another device")
    assert person.link("Continue on another device") == f"{chat(person)}continue/"
    visitor = person.conversation.visitor
    laptop = opens_on_a_laptop(gets_a_link(person, MEERA))
    assert (laptop.status_code, laptop.request["PATH_INFO"]) == (200, chat(person))
    assert person.says("status").conversation.visitor == visitor


def test_a_wrong_code_joins_no_account_and_five_end_the_code(founder):
    posts(founder, email=MEERA)
    code = code_for(MEERA)
    for typed in ["x"] * 5 + [code]:
        assert "wrong or has expired" in posts(founder, code=typed).text
    assert founder.conversation.user is None


def test_once_confirmed_the_link_goes_only_to_that_address(founder):
    first = gets_a_link(founder, MEERA)
    posts(founder, email="other@example.com")
    assert link_for(MEERA) != first
    assert not Email.objects.filter(recipient="other@example.com").exists()


def test_a_code_that_the_sandbox_showed_opens_nothing_and_an_emailed_one_serves_the_verification_too():
    asha = Candidate().uploads().submits("identity", email=EMAIL, **IDENTITY)
    assert "wrong or has expired" in posts(asha, code=asha.code).text
    gets_a_link(asha, EMAIL)
    assert asha.looks().hears("Where do you live").task.email_is_confirmed


def test_an_address_that_was_confirmed_early_needs_no_second_code():
    asha = Candidate()
    gets_a_link(asha, EMAIL)
    assert asha.uploads().form("identity")["email"] == EMAIL
    asha.submits("identity", email=EMAIL, **IDENTITY).hears("Where do you live")


def test_a_verification_with_a_confirmed_address_joins_no_other_account():
    asha = Candidate().uploads().confirms()
    posts(asha, email="other@example.com")
    posts(asha, code=code_for(EMAIL))
    assert asha.conversation.user.email == EMAIL


def test_a_hire_with_no_email_is_pointed_to_their_recovery_code():
    ravi = Candidate()
    Task.objects.update(requester_held_link=True)
    assert "email" not in ravi.says("continue on another device").hears("recovery code").heard
    assert "recovery code" in posts(ravi, email=MEERA).text
    assert not Email.objects.exists()


def test_another_browser_is_helped_alike_whether_or_not_the_chat_exists(founder):
    pages = [Client().get(f"/c/{pk}/") for pk in (founder.id, uuid4())]
    assert [page.status_code for page in pages] == [404, 404]
    assert len({re.sub(r"[0-9a-f-]{36}|value=\"\w{64}", "", page.text) for page in pages}) == 1
    assert "continue on another device" in pages[0].text


def test_a_founder_signs_in_from_their_chats_page_and_whoever_typed_the_address_loses_it(founder):
    assert asks_to_sign_in(MEERA, chat(founder)).text == asks_to_sign_in("nobody@example.com", chat(founder)).text
    Client().get(link_for(MEERA))  # a mail scanner
    assert founder.conversation.user is None
    assert opens_on_a_laptop(link_for(MEERA)).status_code == 200
    assert founder.conversation.user.email == MEERA
    assert founder.opens(founder.url).status_code == 404


def test_a_founder_who_is_signed_in_already_gets_the_chat_too(founder):
    asks_to_sign_in(MEERA, chat(founder))
    assert signed_in(account_for(MEERA)).get(link_for(MEERA), follow=True).status_code == 200


def test_the_mailbox_alone_opens_no_chat_but_is_told_how_to(founder):
    asks_to_sign_in(MEERA)
    assert "continue on another device" in mail(MEERA)
    assert "http" not in mail(MEERA)
    assert not User.objects.filter(email=MEERA).exists()
    account_for(MEERA)
    asks_to_sign_in(MEERA)
    opens_on_a_laptop(link_for(MEERA))
    assert founder.conversation.user is None


def test_the_chats_address_alone_opens_nothing(founder):
    asks_to_sign_in(account_for("other@example.com").email, chat(founder))
    assert opens_on_a_laptop(link_for("other@example.com")).status_code == 404


@pytest.mark.parametrize("is_with_staff", [False, True])
def test_new_conversation_says_once_why_it_reopened_the_unfinished_one(client, is_with_staff):
    def tap(page):
        return client.post("/start/", {"agent": "onboarding", "client_id": page}, follow=True).text.count("reopened")

    assert [tap("first"), tap("first")] == [0, 0]
    with open_turn(Conversation.objects.get().pk) as turn:
        turn.conversation.taken_by_id = hire("support").pk if is_with_staff else None
    assert [tap("second"), tap("second")] == [1, 1]
