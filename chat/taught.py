"""What staff have taught about topics. The console keeps this copy up to date, so that a turn needs no query for it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from django.conf import settings
from django.utils.translation import gettext as _

from chat.replies import Reply
from chat.understanding.loading import use_staff_examples
from core.languages import active_language


@dataclass(frozen=True)
class TaughtTopic:
    title: str  # empty for a built-in topic
    answer: str  # empty to keep the built-in answer
    examples: list[str]
    is_active: bool
    translations: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # a title or answer, by language

    def translated(self, part: str) -> str:
        return self.translations.get(active_language(), {}).get(part, "")


_topics: Mapping[str, TaughtTopic] = {}


def use_topics(topics: Mapping[str, TaughtTopic]) -> None:
    """If the examples cannot be learnt, nothing changes."""
    global _topics
    use_staff_examples({f"topic/{key}": each.examples for key, each in topics.items() if each.is_active})
    _topics = topics


def added_keys() -> list[str]:
    return [key for key, topic in _topics.items() if topic.title and topic.is_active]


def title(key: str) -> str:
    return (_topics[key].translated("title") or _topics[key].title) if key in _topics else ""


def answer(key: str, built_in: Reply | None) -> Reply:
    """Staff's words, if there are any, with the built-in answer's buttons."""
    text = staffs_words(_topics[key]) if key in _topics else ""
    return replace(built_in, text=text or built_in.text) if built_in else Reply(text)


def staffs_words(topic: TaughtTopic) -> str:
    """Untranslated, they still come before the built-in answer, which may not be true of this operator."""
    if translated := topic.translated("answer"):
        return translated
    if topic.answer and active_language() != settings.LANGUAGE_CODE:
        return _("Our team has not translated this answer yet:") + "\n\n" + topic.answer
    return topic.answer
