from uuid import uuid4

import pytest

from chat.email_codes import ConfirmedEmail, enter_code, send_email_code, shown_code
from chat.journeys import start_conversation
from chat.turns import open_turn
from core.limits import RateLimited
from core.models import Email
from core.signin import account_for, send_code

pytestmark = pytest.mark.django_db

ASHA = "asha@example.com"


@pytest.fixture
def turn():
    with open_turn(start_conversation(uuid4()).pk) as turn:
        yield turn


def test_a_shown_code_confirms_the_address_but_gives_no_account(turn):
    assert enter_code(turn, send_email_code(turn, ASHA, show=True)) == ConfirmedEmail(ASHA, None)
    assert shown_code(turn.conversation) == ""


@pytest.mark.parametrize("stored", [{}, {"sandbox_code": ""}])
def test_a_code_that_was_only_emailed_gives_the_account(turn, stored):
    turn.conversation.memory.update(stored)
    assert enter_code(turn, send_code(ASHA, turn.conversation.pk)) == ConfirmedEmail(ASHA, account_for(ASHA))


def asks(turn, address, times):
    turn.address, before = address, Email.objects.count()
    for _ in range(times):
        try:
            send_email_code(turn, ASHA, show=False)
        except RateLimited:
            continue
    return Email.objects.count() - before


def test_one_stranger_cannot_block_a_mailbox_and_many_cannot_flood_it(turn, settings):
    settings.RATE_LIMIT_SCALE = 1
    assert asks(turn, "192.0.2.1", 40) == 10
    assert asks(turn, "192.0.2.2", 1) == 1
    assert sum(asks(turn, f"192.0.2.{number}", 10) for number in range(3, 7)) == 19
