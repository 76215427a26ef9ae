"""The questions that the chat answers at any step. Each app declares its answers in a `topics` module."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial

from django import forms
from django_stubs_ext import StrOrPromise

from chat import taught
from chat.base import Turn
from chat.forms import ChatForm
from chat.models import Conversation
from chat.replies import Reply, buttons
from chat.understanding.meanings import Kind, Meaning, Option

Answer = Callable[[Conversation], Reply | str | None]  # None if it has nothing to say in this conversation


@dataclass
class Topic:
    """The examples under `topic/<key>` ask about it. Several apps may each give a part of the answer."""

    title: StrOrPromise = ""  # a question, as a button puts it
    answers: list[Answer] = field(default_factory=list)
    narrowed: Callable[[Conversation, str], str | None] = lambda conversation, question: None


built_in: dict[str, Topic] = {}


def topic(key: str, title: StrOrPromise = "") -> Callable[[Answer], Answer]:
    def register(answer: Answer) -> Answer:
        declared = built_in.setdefault(key, Topic())
        declared.title = title or declared.title
        declared.answers.append(answer)
        return answer

    return register


def narrows(key: str) -> Callable[[Callable[[Conversation, str], str | None]], None]:
    """For a shorter answer where the question names its subject: "why my phone number?"."""
    return partial(setattr, built_in.setdefault(key, Topic()), "narrowed")


def topic_options() -> list[Option]:
    return [topic_option(key) for key in [*built_in, *taught.added_keys()]]


@cache
def topic_option(key: str) -> Option:
    """Made once, since staff may teach hundreds and a loose turn needs them all."""
    return Option(Meaning(Kind.TOPIC, key), [f"topic/{key}"])


def topic_title(key: str) -> str:
    return str(built_in[key].title) if key in built_in else taught.title(key)


def built_in_answer(conversation: Conversation, key: str, question: str = "") -> Reply:
    if narrowed := built_in[key].narrowed(conversation, question):
        return Reply(narrowed)
    given = filter(None, (answer(conversation) for answer in built_in[key].answers))
    parts = [Reply(part) if isinstance(part, str) else part for part in given]
    text = "\n\n".join(part.text for part in parts)
    choices = [button for part in parts for button in part.payload.get("buttons", ())]
    return buttons(text, *choices) if choices else Reply(text)


def answer_topic(turn: Turn, key: str) -> None:
    question = turn.message.text if turn.message else ""
    turn.say(taught.answer(key, built_in_answer(turn.conversation, key, question) if key in built_in else None))


class TopicForm(ChatForm):
    topic = forms.ChoiceField(choices=lambda: [(each.meaning.name,) * 2 for each in topic_options()])

    def describe(self) -> str:
        return topic_title(self.cleaned_data["topic"])
