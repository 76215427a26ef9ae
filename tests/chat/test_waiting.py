"""Order while a job interprets a message. Onboarding with Gemini supplies the job."""

from itertools import groupby

import pytest

from tests.dialogue import Person
from tests.standins.gemini import API_KEY, GeminiStandIn

pytestmark = pytest.mark.django_db


@pytest.fixture
def asha(settings):
    with GeminiStandIn() as google:
        settings.GEMINI_API_KEY, settings.GOOGLE_GEMINI_BASE_URL = API_KEY, google.url
        google.reply({"reply": "It goes on your profile."})
        person = Person("onboarding").says("will this be on the blockchain?")
        assert person.answer["pending"]
        assert person.says("Asha").says("Rao").heard == ""
        yield person


def answered(person):
    """What each reply answers, in the order of the replies."""
    texts = {message["seq"]: message["text"] for message in person.messages}
    replies = [m["reply_to"] for m in person.messages if m["role"] == "assistant" and m["reply_to"]]
    return [texts[seq] for seq, _run in groupby(replies)]


def test_later_messages_wait_for_the_job_and_are_answered_in_order(asha):
    asha.waits().hears("It goes on your profile.")
    assert answered(asha) == ["will this be on the blockchain?", "Asha", "Rao"]
    assert (asha.answer["pending"], asha.asking) == (False, "phone_number")


def test_the_wait_ends_without_the_job_and_its_late_answer_is_dropped(asha):
    asha.waits(only="chat.end_wait", early=True)
    assert answered(asha) == ["will this be on the blockchain?", "Asha", "Rao"]
    assert asha.waits().latest == []


@pytest.mark.parametrize("body", [{"text": "cancel"}, {"action": "cancel"}])
def test_cancel_never_waits_and_never_overtakes(asha, body):
    messages = asha.sends(**body).json()["messages"]
    assert [message["role"] for message in messages] == ["user", "assistant"]
    assert [text.lower() for text in answered(asha.waits())][1:] == ["asha", "rao", "cancel"]
    assert asha.says("yes").state == "CANCELLED"
