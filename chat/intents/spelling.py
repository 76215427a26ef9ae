"""From typed text to plain words: case, contractions, shorthand and slips of the finger."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from chat.intents.words.spelling import LOOKALIKES, SHORTHAND

# An address stays in one piece, so that help@acme.com asks for no help. Emoji that decorate are left out.
TOKEN = re.compile(r"[\w\u0900-\u0963]+(?:@[\w.-]+|\.(?:com|in|io|ai|co|org|net)\b)?|[,.;:!?\n।👍👌✅✔💯👎❌🤔🙄😡]")
REPEATED_LETTER = re.compile(r"(.)\1+")
VOWEL = re.compile(r"(?<=.)[aeiou]")
SHORTEST_TYPO = 4
LONG_WORD = 9


def split_words(text: str) -> list[str]:
    """The words and punctuation of a text, in lower case, with shorthand written out and articles left out."""
    words: list[str] = []
    for token in TOKEN.findall(text.lower().replace("'", "").replace("’", "")):
        if token in SHORTHAND:
            words += SHORTHAND[token]
        else:
            words.append(token)
    return words


def is_slip(typed: str, word: str) -> bool:
    """Whether `typed` is near enough to be a slip. The shorter a word, the more real words lie next to it."""
    if OSA.distance(typed, word) > 1:
        return len(word) >= LONG_WORD
    if len(typed) < len(word):
        return len(word) >= 6
    return len(word) >= 6 or sorted(typed) == sorted(word)


class Speller:
    """Corrects typos towards a fixed set of words."""

    def __init__(self, words: Iterable[str]) -> None:
        self.words = frozenset(words) | LOOKALIKES
        # People rarely mistype a first letter, and many opposites differ there: "correct", "incorrect".
        self.neighbours: dict[tuple[str, int], list[str]] = defaultdict(list)
        for word in sorted(self.words - LOOKALIKES):
            reach = 2 if len(word) >= LONG_WORD else 1
            for length in range(max(len(word) - reach, SHORTEST_TYPO), len(word) + reach + 1):
                self.neighbours[word[0], length].append(word)
        self.by_consonants = {VOWEL.sub("", word): word for word in sorted(self.words - LOOKALIKES, reverse=True)}
        self.correct = lru_cache(maxsize=512)(self._correct)

    def _correct(self, typed: str) -> str:
        if typed in self.words:
            return typed
        if REPEATED_LETTER.search(typed):  # "yesss", "gooood"
            for kept in (r"\1\1", r"\1"):
                if (word := REPEATED_LETTER.sub(kept, typed)) in self.words:
                    return word
        if len(typed) >= SHORTEST_TYPO and typed in self.by_consonants:  # "bckgrnd"
            return self.by_consonants[typed]
        neighbours = self.neighbours.get((typed[0], len(typed)))
        nearest = neighbours and process.extractOne(typed, neighbours, scorer=OSA.distance, score_cutoff=2)
        return nearest[0] if nearest and is_slip(typed, nearest[0]) else typed
