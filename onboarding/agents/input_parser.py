"""InputParserAgent: the details that `onboarding.parsing` finds in a message, as meanings."""

from collections.abc import Sequence

from chat.models import Conversation
from chat.understanding.meanings import Kind, Meaning
from onboarding.parsing import Reading, parse_details, parse_plain_answer
from onboarding.parsing.names import add_capitals
from onboarding.parsing.reading import has_only_ordinary_words

HAVING_NONE = {"company_website": Reading({"website_not_ready": True}), "last_name": Reading(no_last_name=True)}


def read_plain(conversation: Conversation, text: str) -> list[Meaning]:
    return as_meanings(parse_plain_answer(text, conversation.details, conversation.asking or None))


def read_details(conversation: Conversation, text: str, answer: str | None) -> list[Meaning]:
    """The whole text is read, since the matcher may have split a signature or missed a detail beside a question."""
    if answer == "" and conversation.asking not in HAVING_NONE and has_only_ordinary_words(text):
        return []
    is_answer = None if answer is None else bool(answer)
    reading = parse_details(text, conversation.details, conversation.asking or None, is_answer=is_answer)
    if not answer and any(reading == each for name, each in HAVING_NONE.items() if name != conversation.asking):
        return []  # on its own, that asks for an action, and the matcher judges it
    return as_meanings(reading)


def as_meanings(reading: Reading) -> list[Meaning]:
    """One for each detail that the message speaks of. Each carries the whole reading."""
    add_capitals(reading.details)
    add_capitals(reading.guesses)
    names = [*reading.details, *reading.problems, *reading.guesses]
    names += ["phone_number"] * bool(reading.national_phone) + ["last_name"] * reading.no_last_name
    return [Meaning(Kind.DETAIL, name, {"reading": reading}, is_guess=name in reading.guesses) for name in names]


def reading_of(details: Sequence[Meaning]) -> Reading:
    return details[0].data["reading"] if details else Reading()
