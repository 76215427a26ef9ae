"""How people speak of the sections in the conversation's language. Its catalogue lists the words."""

from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from chat.understanding.text import words_of
from onboarding.sections import Section

NAMES = {
    Section.OVERVIEW: pgettext_lazy("any of these words names a section", "overview"),
    Section.POSITIONING: pgettext_lazy("any of these words names a section", "positioning"),
    Section.PRODUCTS: pgettext_lazy("any of these words names a section", "products services"),
    Section.LEADERSHIP: pgettext_lazy("any of these words names a section", "leadership team"),
    Section.AWARDS: pgettext_lazy("any of these words names a section", "awards recognition"),
    Section.NEWS: pgettext_lazy("any of these words names a section", "news"),
    Section.CONTACT: pgettext_lazy("any of these words names a section", "contact"),
    Section.ONLINE_PRESENCE: pgettext_lazy("any of these words names a section", "links"),
    Section.CUSTOMERS: pgettext_lazy("any of these words names a section", "customers partners"),
}
REMOVE = pgettext_lazy("any of these words asks to remove a section", "remove delete")
FILLERS = pgettext_lazy("these words add nothing to a request to remove a section", "the and section please")


def sections_named(text: str) -> list[Section]:
    return [section for section, names in NAMES.items() if _words(text) & _words(names)]


def sections_to_empty(text: str) -> list[Section]:
    """None if it says anything more, such as "don't" or a customer's name."""
    asked = _words(text) - _words(FILLERS, *NAMES.values())
    return sections_named(text) if asked and asked <= _words(REMOVE) else []


def _words(*texts: StrOrPromise) -> set[str]:
    return {word for text in texts for word in words_of(str(text))}
