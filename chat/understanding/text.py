"""How a message is cut into sentences, words and n-grams."""

import re
from itertools import pairwise

SENTENCE_END = re.compile(r"(?<=[?!।])\s+|(?<=\w\w\w\.)\s+|\n+")  # not after an initial or "Dr."
WORD = re.compile(r"[\w\u0900-\u0963]+|[^\w\s.,!।\"“”‘]")  # \w alone leaves out Devanagari's vowel signs
DEVANAGARI = re.compile(r"[\u0900-\u097f]")


def sentences_of(text: str) -> list[str]:
    return [sentence for part in SENTENCE_END.split(text) if (sentence := part.strip())]


def words_of(text: str) -> list[str]:
    """Question marks and emoji count as words. "don't" and "dont" are the same."""
    return WORD.findall(text.casefold().replace("'", "").replace("’", ""))


def word_pairs(words: list[str]) -> list[str]:
    return [f"{first}|{second}" for first, second in pairwise(["^", *words, "$"])]


def ngrams_of(text: str) -> set[str]:
    """Pieces of words survive misspelling, and pairs of words carry a negation."""
    words = words_of(text)
    padded = [f" {word} " for word in words]
    pieces = {word[at : at + size] for word in padded for size in range(2, 6) for at in range(len(word) - size + 1)}
    return pieces.union(word_pairs(words))
