"""Scores a message against every label, by its n-grams and, where the encoder can be had, by its meaning."""

from collections.abc import Callable, Collection
from functools import partial
from typing import NamedTuple
from zlib import crc32

import numpy as np

from chat.understanding.encoder import Encoder
from chat.understanding.examples import UNKNOWN, Examples, opposite
from chat.understanding.text import INDIC, ngrams_of, word_pairs, words_of

LONGEST_TEXT = 500  # characters. The start of a longer message shows what it is.
ENCODERS_SHARE = 0.5
CLEAR_LEAD = 0.5  # of one label by n-grams alone. The encoder would not overturn it, and costs the most.
SHARPNESS = 11  # turns margins into chances
NOTHING_FITS = -0.85  # the margin that a label must beat. A sure one has +1, and one that is ruled out -1.
UNKNOWN_RARITY = np.float32(4)  # about that of an n-gram in one example of twenty
NEGATIONS = {
    *words_of("no not never nothing none don't doesn't didn't isn't aren't wasn't can't cannot won't"),
    *words_of("nahi nahin nhi nai na mat नहीं नही ना न मत"),
}


class Weights(NamedTuple):
    labels: np.ndarray
    ngrams: np.ndarray  # their hashes, in order
    rarities: np.ndarray
    # An n-gram has weights for few labels, so only those are kept: its run begins at its entry in `starts`.
    starts: np.ndarray
    columns: np.ndarray
    by_ngram: np.ndarray
    ngram_biases: np.ndarray
    # These are empty without the encoder.
    landmarks: np.ndarray  # the vectors of some of the examples
    by_meaning: np.ndarray  # a row for each label and a column for each landmark
    meaning_biases: np.ndarray


def hashes_of(text: str) -> np.ndarray:
    return np.array([crc32(ngram.encode(errors="replace")) for ngram in ngrams_of(text)], np.uint32)


def weigh_ngrams(hashes: np.ndarray, known: np.ndarray, rarities: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """TF-IDF: the rows of the known n-grams, and their weights. Unknown ones dilute the rest."""
    rows = np.searchsorted(known, hashes) % len(known)
    is_known = known[rows] == hashes
    weights = np.where(is_known, rarities[rows], UNKNOWN_RARITY)
    return rows[is_known], (weights / np.linalg.norm(weights))[is_known]


def closeness(cosines: np.ndarray) -> np.ndarray:
    """A Gaussian kernel. It lets one label cover several unlike ways to say a thing."""
    return np.exp(2 * (cosines - 1))


class Matcher:
    def __init__(self, examples: Examples, weights: Weights, encoder: Encoder | None) -> None:
        self.weights, self.encoder = weights, encoder
        self.columns = {str(label): column for column, label in enumerate(weights.labels)}
        self._labels_by_wording = labels_by_wording(examples)
        self._labels_by_term = labels_by(lambda text: terms_of(words_of(text)), examples)

    def margins(self, text: str) -> np.ndarray:
        text = text[:LONGEST_TEXT]
        return self.margins_of(hashes_of(text), partial(self.vector_of, text))

    def vector_of(self, text: str) -> np.ndarray | None:
        """The encoder knows only English."""
        return self.encoder.encode([text])[0] if self.encoder and not INDIC.search(text) else None

    def margins_of(self, hashes: np.ndarray, encode: Callable[[], np.ndarray | None]) -> np.ndarray:
        weights, margins = self.weights, self.ngram_margins(hashes)
        runner_up, best = np.partition(margins, -2)[-2:]
        if best - runner_up > CLEAR_LEAD or (vector := encode()) is None:
            return margins
        near = closeness(np.vecdot(weights.landmarks, vector))  # `@` would wake a thread on every core
        return margins + ENCODERS_SHARE * (np.vecdot(weights.by_meaning, near) + weights.meaning_biases - margins)

    def ngram_margins(self, hashes: np.ndarray) -> np.ndarray:
        weights = self.weights
        rows, values = weigh_ngrams(hashes, weights.ngrams, weights.rarities)
        lengths = weights.starts[rows + 1] - weights.starts[rows]
        entries = np.arange(lengths.sum()) + np.repeat(weights.starts[rows + 1] - lengths.cumsum(), lengths)
        products = weights.by_ngram[entries] * np.repeat(values, lengths)
        return np.bincount(weights.columns[entries], products, len(weights.labels)) + weights.ngram_biases

    def chances(self, margins: np.ndarray, labels: Collection[str]) -> dict[str, float]:
        """How likely each label is among these, their counter-examples and `unknown`. The chances add up to 1."""
        rivals = [each for each in sorted({UNKNOWN, *labels, *map(opposite, labels)}) if each in self.columns]
        odds = np.exp(SHARPNESS * (margins[[self.columns[label] for label in rivals]] - NOTHING_FITS))
        total = float(odds.sum()) + 1
        chances = dict(zip(rivals, (odds / total).tolist(), strict=True))
        return chances | {UNKNOWN: chances.get(UNKNOWN, 0) + 1 / total}

    def best_label(self, text: str) -> str:
        return str(self.weights.labels[self.margins(text).argmax()])

    def labels_of(self, text: str) -> set[str]:
        """The labels that have these very words as an example."""
        return {*self._labels_by_wording.get(" ".join(words_of(text)), ())}

    def is_familiar(self, text: str, labels: Collection[str], slips: int = 0) -> bool:
        """Whether these labels' examples hold its words, its opening, and each negation beside the same words.

        Up to `slips` words that no label knows are passed over.
        """
        words = words_of(text)
        known = [word for word in words if word in self._labels_by_term]
        terms = terms_of(known if len(words) - len(known) <= slips else words)
        return all(any(label in labels for label in self._labels_by_term.get(term, ())) for term in terms)


def labels_by_wording(examples: Examples) -> dict[str, tuple[str, ...]]:
    return labels_by(lambda text: [" ".join(words_of(text))], examples)


def labels_by(keys_of: Callable[[str], list[str]], examples: Examples) -> dict[str, tuple[str, ...]]:
    labels: dict[str, tuple[str, ...]] = {}
    for label, texts in examples.items():
        alone = (label,)  # most keys have one label, and they share this
        for key in {key for text in texts for key in keys_of(text)}:
            labels[key] = labels.get(key, ()) + alone
    return labels


def terms_of(words: list[str]) -> list[str]:
    """A question often differs from a statement only in how it opens."""
    opening, *pairs = word_pairs(words)
    return [*words, opening, *(pair for pair in pairs if not NEGATIONS.isdisjoint(pair.split("|")))]
