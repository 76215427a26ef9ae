"""The compiled statements must do what the ORM does. They use its undocumented converters, so this also pins those."""

from uuid import uuid4

import pytest
from django.utils import timezone

from chat.models import Conversation, Message
from core.models import User
from core.statements import insert_rows, lock_row, update_row

pytestmark = pytest.mark.django_db


def values_of(instance):
    return {field.attname: getattr(instance, field.attname) for field in instance._meta.concrete_fields}


@pytest.fixture
def conversation():
    details = {"name": 'आशा\'s 100% "%s"', "nested": [1, None, {"a": True}]}
    user = User.objects.create(username="asha")
    return Conversation.objects.create(visitor=uuid4(), user=user, details=details, waiting_since=timezone.now())


@pytest.mark.parametrize("spell", [lambda pk: pk, str])
def test_a_locked_row_is_the_one_that_the_orm_reads(conversation, spell):
    locked = lock_row(Conversation, spell(conversation.pk))
    assert values_of(locked) == values_of(Conversation.objects.get())
    assert locked.user == conversation.user


def test_a_missing_row_does_not_exist(conversation):
    with pytest.raises(Conversation.DoesNotExist):
        lock_row(Conversation, uuid4())


def test_an_update_writes_only_the_named_fields_of_its_own_row(conversation):
    other = Conversation.objects.create(visitor=uuid4())
    changes = {"visitor": uuid4(), "user_id": None, "memory": {"a": ["%"]}, "waiting_since": timezone.now()}
    expected = values_of(conversation) | changes
    vars(conversation).update(changes, asking="not named")
    update_row(conversation, list(changes))
    assert values_of(Conversation.objects.get(pk=conversation.pk)) == expected
    assert values_of(Conversation.objects.get(pk=other.pk)) == values_of(other)


@pytest.mark.parametrize("count", [0, 1, 3])
def test_inserted_rows_read_back_whole_and_in_order(conversation, count):
    messages = [
        Message(conversation=conversation, seq=n, role="user", text="'); %s", payload={"n": n}, owner_only=n == 1)
        for n in range(count)
    ]
    insert_rows(Message, messages)
    stored = [values_of(each) | {"id": None} for each in Message.objects.order_by("pk")]
    assert stored == [values_of(each) for each in messages]
