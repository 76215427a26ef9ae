"""What typed words can mean, besides the actions' `in_words`. They never give consent, a payment or a detail."""

import re
from collections import Counter
from collections.abc import Iterator

from bgv.agent.actions import REFUSING, WITHDRAWING, awaits_code, awaits_consent, later_slot
from bgv.agent.changes import change_examples, given_details, may_change
from bgv.agent.waiting import awaits_answer, awaits_reply, typed_replies
from bgv.models import Task
from bgv.states import REPORTED, State
from bgv.steps.consent import has_consent
from chat.models import Conversation
from chat.turns import Turn
from chat.understanding.meanings import Kind, Meaning, Option

CODE = re.compile(r"(?<!\d)\d{3} ?\d{3}(?!\d)")
# The reply to this is the step's hint.
FOR_THE_FORM = Option(Meaning(Kind.SMALL_TALK, "for_the_form"), ["form/details", "form/consent"])


def read_code(conversation: Conversation, text: str, *, alone: bool) -> list[Meaning]:
    code = CODE.fullmatch(text) if alone else CODE.search(text)
    return [Meaning(Kind.ACTION, "email_code", {"code": code[0]})] if code and awaits_code(conversation) else []


def possible_answer(turn: Turn) -> str:
    """A statement that was taken for something else. "The company has closed" is a topic, but may answer a checker."""
    understood = turn.message.payload.get("understood", ()) if turn.message else ()
    kinds = {meaning.partition(":")[0] for meaning in understood}
    is_possible = Kind.TOPIC in kinds or "command:status" in understood
    return turn.message.text if turn.message and is_possible and "?" not in turn.message.text else ""


def options(conversation: Conversation) -> Iterator[Option]:
    if has_consent(conversation):
        yield only_offered("withdraw_consent", ["consent/second_thoughts", *REFUSING])
    elif not awaits_consent(conversation):  # to be told that there is none
        yield Option(Meaning(Kind.ACTION, "withdraw_consent"), [*WITHDRAWING, "consent/second_thoughts"])
    if awaits_answer(conversation):
        yield Option(Meaning(Kind.ACTION, "answer", is_guess=True), ["answer/dont_know"], True, "answer")
    if slot := later_slot(conversation):
        none = Meaning(Kind.ACTION, "no_more", label=str(slot.type.no_more), is_guess=True)
        yield Option(none, ["answer/no", "claim/no_more"], is_weighty=True)
    yield from typed_replies(conversation)
    # What sounds like a detail or a correction is likely to be the answer or the reply that was asked for.
    is_asked = awaits_answer(conversation) or awaits_reply(conversation)
    if conversation.state not in (State.INIT, State.CANCELLED) and not is_asked:
        yield FOR_THE_FORM
        yield from change_options(conversation.task)


def only_offered(action: str, labels: list[str]) -> Option:
    return Option(Meaning(Kind.ACTION, action, is_guess=True), labels, is_weighty=True)


def change_options(task: Task) -> Iterator[Option]:
    given = given_details(task)
    labels = Counter(["change/something", *(label for step in given for label in change_examples(step))])
    if task.state in REPORTED and task.consent:
        yield only_offered("open_dispute", list(labels))
    elif may_change(task):
        unclear = [label for label, count in labels.items() if count > 1]  # as with two employers
        yield Option(Meaning(Kind.ACTION, "choose_detail"), ["change/something", *unclear])
        for step, button in given.items():
            if examples := [label for label in change_examples(step) if label not in unclear]:
                meaning = Meaning(Kind.ACTION, "change_details", {"detail": step}, label=button)
                yield Option(meaning, examples, is_weighty=True)
    elif task.state != State.PAN_UPLOAD_REQUESTED:  # to be told why not
        yield Option(Meaning(Kind.ACTION, "choose_detail"), list(labels))
