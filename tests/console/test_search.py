"""Staff type what they hear or paste, which is seldom what was stored."""

from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection

from bgv.models import Receipt, Task
from chat.models import Conversation, Message
from console.models import SearchProgress, SearchTerm
from tests.bgv.journey import EMAIL, IDENTITY, Candidate, deliver
from tests.console.staff import Staff
from tests.dialogue import Person
from tests.employers.employer import Employer, Hire, people

pytestmark = pytest.mark.django_db


def named(first, last):
    person = Person("onboarding")
    Conversation.objects.filter(pk=person.id).update(details={"first_name": first, "last_name": last})
    return person


@pytest.mark.parametrize(
    ("stored", "terms"),
    [
        (("Maria", "D'Souza"), ["D’Souza", "maria dsouza", "D Souza Maria"]),
        (("Maria", "D’Souza"), ["d'souza"]),
        (("MARIA", "D SOUZA"), ["Maria D'Souza"]),
        (("José", "Müller"), ["jose muller", "JOSÉ"]),
        (("Jose", "Muller"), ["José Müller"]),
        (("Asha Devi", "Rao"), ["Rao Asha", "Rao, Asha Devi"]),
        (("Anne-Marie", "Rao"), ["anne marie rao", "Anne-Marie"]),
        (("आशा", "राव"), ["राव आशा"]),
    ],
)
def test_a_name_is_found_however_it_is_written(stored, terms):
    meera, person = Staff(), named(*stored)
    named("Ravi", "रवि")
    assert {term: meera.finds(term) for term in terms} == {term: [person.id] for term in terms}


def test_a_reference_needs_no_prefix():
    meera, asha = Staff(), Person()
    Person()
    code = asha.conversation.reference.removeprefix("VD-")
    for term in [code, code.lower(), f"vd {code[:4]} {code[4:]}", f"VD{code}"]:
        assert meera.finds(term) == [asha.id], term


def test_a_phone_number_is_found_in_a_message_with_or_without_spaces():
    meera, spaced, unspaced = Staff(), Person().says("ring 98765 43210 today"), Person().says("ring +919876543210")
    Person().says("ring 98765 43211")
    for term in ["9876543210", "98765 43210", "\u202a+91 98765‑43210\u202c"]:
        assert meera.finds(term) == [unspaced.id, spaced.id], term


def test_a_hire_is_found_by_the_phone_number_on_the_employers_list():
    Employer().confirms().invites(f"Name,Email,Phone\nIlakkiya Ilangovan,{EMAIL},98765 43210")
    hire = Hire()
    assert Staff().finds("98765 43210") == [hire.id]


def test_a_message_is_found_with_either_apostrophe_and_by_a_number_that_was_not_masked():
    meera, asha = Staff(), Person().says("O’Hara paid it, UTR 234123412346")
    assert meera.finds("o'hara paid") == meera.finds("234123412346") == [asha.id]


@pytest.mark.parametrize("series", ["", "KQWZ"])
def test_a_receipt_is_found_by_its_own_number(payer, gateway, series):
    deliver(gateway.pay(gateway.last_link_id))
    meera, payer = Staff(), payer.waits()
    Receipt.objects.update(series=series)
    number = Receipt.objects.get().number
    for term in [number, number.lower().replace("-", " "), "000001"]:
        assert meera.finds(term) == [payer.id], term


def test_an_employers_receipt_leads_to_its_founders_conversation():
    asha = Employer().confirms()
    asha.invites(people(1))
    assert Staff().finds(Receipt.objects.get().number) == [str(asha.organisation.conversation_id)]


def test_someone_whose_card_is_read_but_not_confirmed_is_found_and_named():
    meera, asha = Staff(), Candidate().uploads()
    assert Task.objects.get().name == ""
    assert meera.finds("ilakkiya") == meera.finds(IDENTITY["pan"].lower()) == [asha.id]
    assert meera.opens(meera.search_address("ilakkiya")).context["rows"][0]["name"] == IDENTITY["name"]


@pytest.mark.django_db(transaction=True)
def test_an_upgrade_replaces_the_terms_that_an_earlier_version_stored():
    meera, asha = Staff(), named("José", "Rao")
    old = SearchTerm.objects.create(conversation_id=asha.id, digest="old", started_at=asha.conversation.created_at)
    SearchProgress.objects.update_or_create(pk=1, defaults={"message_id": Message.objects.latest("pk").pk})
    assert meera.finds("rao jose") == []

    with connection.schema_editor() as editor:
        import_module("console.migrations.0002_rebuild_search_terms").forget_progress(apps, editor)

    assert meera.finds("rao jose") == [asha.id]
    assert not SearchTerm.objects.filter(pk=old.pk).exists()
