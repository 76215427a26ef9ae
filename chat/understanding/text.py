"""How a message is cut into sentences, words and n-grams."""

import re
import unicodedata
from itertools import pairwise

SHORTENED = "adv bros capt ch co col dr er jr lt md mob mohd mr mrs ms mt mx ph prof pte pty pvt rev sdn sk smt st tel"
ABBREVIATIONS = frozenset(SHORTENED.split())
FULL_STOP = r"(?<=\w\w\w\.)" + "".join(rf"(?<!\b{word}\.)" for word in sorted(ABBREVIATIONS))  # nor after an initial
SENTENCE_END = re.compile(rf"(?<=[?!।])\s+|{FULL_STOP}\s+|\n+", re.IGNORECASE)
INDIC_LETTERS = r"\u0900-\u0963\u0966-\u0dff"  # from Devanagari to Sinhala, without their full stops
WORD = re.compile(rf"[\w{INDIC_LETTERS}]+|[^\w\s.,!।\"“”‘]")  # \w alone leaves out vowel signs
INDIC = re.compile(f"[{INDIC_LETTERS}]")
# Hindi keyboards and writers differ over the nukta (फ़ोटो, फोटो), the chandrabindu (हाँ, हां) and invisible joiners.
SPELLINGS = str.maketrans("\u0901", "\u0902", "\u093c\u200c\u200d")


def sentences_of(text: str) -> list[str]:
    return [sentence for part in SENTENCE_END.split(text) if (sentence := part.strip())]


def words_of(text: str) -> list[str]:
    """Question marks and emoji count as words. "don't" and "dont" are the same."""
    if not text.isascii() and INDIC.search(text):
        text = unicodedata.normalize("NFD", text).translate(SPELLINGS)
    return WORD.findall(text.casefold().replace("'", "").replace("’", ""))


def word_pairs(words: list[str]) -> list[str]:
    return [f"{first}|{second}" for first, second in pairwise(["^", *words, "$"])]


def ngrams_of(text: str) -> set[str]:
    """Pieces of words survive misspelling, and pairs of words carry a negation."""
    words = words_of(text)
    padded = [f" {word} " for word in words]
    pieces = {word[at : at + size] for word in padded for size in range(2, 6) for at in range(len(word) - size + 1)}
    return pieces.union(word_pairs(words))
