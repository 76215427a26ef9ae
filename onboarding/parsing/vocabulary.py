"""Which words are ordinary ones: those that the chat's examples use, in English, Hinglish and Hindi."""

from collections import Counter
from collections.abc import Container, Iterable
from functools import cache

from chat.understanding.examples import Examples, shipped_examples
from chat.understanding.text import words_of

DETAIL_LABELS = ("detail/person", "detail/company", "detail/city", "detail/sentence")


def everyday_messages(examples: Examples) -> set[str]:
    return {
        text for label, texts in examples.items() if label not in (*DETAIL_LABELS, "detail/mention") for text in texts
    }


def count_words(messages: Iterable[str], names: Container[str]) -> Counter[str]:
    """Names are left out: by their capital in mid-sentence, or as known ones that are not very common words too."""
    pieces = (piece for text in messages for at, piece in enumerate(text.split()) if not (at and piece.istitle()))
    counts = Counter(word for piece in pieces for word in words_of(piece))
    return Counter({word: count for word, count in counts.items() if count > 20 or word not in names})


def names_in(examples: Examples) -> frozenset[str]:
    return frozenset(word.casefold() for name in examples["detail/person"] for word in name.split())


@cache
def word_counts() -> Counter[str]:
    return count_words(everyday_messages(shipped_examples()), known_names())


def is_ordinary(word: str) -> bool:
    return word_counts()[word.casefold().replace("'", "")] > 1


def is_known_name(word: str) -> bool:
    return word.casefold() in known_names()


@cache
def known_names() -> frozenset[str]:
    return names_in(shipped_examples())
