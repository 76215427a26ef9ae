"""The questions that the chat answers at any step."""

from django import forms

from chat.base import Turn
from chat.forms import ChatForm
from chat.understanding.examples import shipped_examples
from chat.understanding.meanings import Kind, Meaning, Option


class TopicForm(ChatForm):
    topic = forms.ChoiceField(choices=lambda: [(each.meaning.name,) * 2 for each in topic_options()])


def topic_options() -> list[Option]:
    labels = [label for label in shipped_examples() if label.startswith("topic/")]
    return [Option(Meaning(Kind.TOPIC, label.removeprefix("topic/")), [label]) for label in labels]


def topic_title(key: str) -> str:
    return key.replace("_", " ").capitalize()


def answer_topic(turn: Turn, key: str) -> None:
    turn.say(topic_title(key))
