"""Which words are ordinary English, and what part of speech each usually is.

`lexicon.txt` tells "Grace" from "grace", which a spelling list cannot.
"""

from collections import Counter
from functools import cache
from pathlib import Path

from chat.understanding.examples import shipped_examples

_PROPER_NOUN = "NNP"


def is_english(word: str) -> bool:
    return bool(_tag(word))


def is_verb(word: str) -> bool:
    return _tag(word).startswith(("VB", "MD"))


def is_imperative(word: str) -> bool:
    return _tag(word) == "VB"


def is_inflected_verb(word: str) -> bool:
    return _tag(word) in ("MD", "VBD", "VBG", "VBN", "VBZ")


def is_adverb(word: str) -> bool:
    return _tag(word) == "RB"


def is_noun(word: str) -> bool:
    return _tag(word).startswith("NN")


def is_plural(word: str) -> bool:
    return _tag(word) == "NNS"


def is_adjective(word: str) -> bool:
    return _tag(word).startswith("JJ")


def is_also_a_name(word: str) -> bool:
    """Whether this English word is, with a capital, most often a proper name: Grace, Brown, Sunny."""
    return load_lexicon().get(word.title()) == _PROPER_NOUN


def is_everyday(word: str) -> bool:
    """Whether it is English, or one that people use in the chat's Hinglish and Hindi examples."""
    return is_english(word) or word.casefold() in load_chat_words()


def _tag(word: str) -> str:
    return load_lexicon().get(word.lower(), "")


@cache
def load_lexicon() -> dict[str, str]:
    """Tags of words in lower case, and of the proper names that are spelt like them."""
    lines = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines()
    return {word: tag for tag, *words in map(str.split, lines) if tag != "#" for word in words}


@cache
def load_chat_words() -> frozenset[str]:
    messages = (text for label, texts in shipped_examples().items() if "detail/" not in label for text in texts)
    counts = Counter(word.strip("?!.,") for text in messages for word in text.split() if not word.istitle())
    # In Devanagari no capital tells a name.
    names = {word for text in shipped_examples()["detail/person"] for word in text.split() if not word.isascii()}
    return frozenset(word for word, count in counts.items() if count > 1) - names
