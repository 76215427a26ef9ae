"""Staff's examples are compared with a message one by one, and not fitted together with the shipped ones.

So three of them can win against a label that has hundreds, and a change costs only the encoding of what is new. They
can only raise their own topic's margin, which takes chance from every other label and gives it to none.
"""

from collections.abc import Callable

import numpy as np

from chat.understanding.examples import Examples
from chat.understanding.matcher import Matcher, hashes_of, labels_by_wording
from chat.understanding.text import words_of

ENCODERS_SHARE = 0.7
RUNNER_UPS_SHARE = 0.5  # being like two examples says more than being like one
SLOPE, NEUTRAL, NEUTRAL_BY_NGRAMS = 4, 0.63, 0.38  # a likeness of NEUTRAL is a margin of 0

Features = tuple[np.ndarray, np.ndarray, np.ndarray | None]  # a text's n-grams, their weights, and its vector


class TaughtMatcher(Matcher):
    def __init__(self, shipped: Matcher, examples: Examples, previous: Matcher) -> None:
        vars(self).update(vars(shipped))  # shares its tables
        added = [label for label in examples if label not in shipped.columns]
        self.columns = {label: column for column, label in enumerate([*shipped.columns, *added])}
        self.wordings = labels_by_wording(examples)

        texts = [text for each in examples.values() for text in each]
        self.taught_columns = np.array([self.columns[label] for label in examples])
        self.counts = np.array([len(each) for each in examples.values()])
        self.label_of_row = np.repeat(range(len(examples)), self.counts)

        known = previous.features if isinstance(previous, TaughtMatcher) else {}
        self.features: dict[str, Features] = {text: known.get(text) or self.features_of(text) for text in texts}
        hashes, values, vectors = zip(*(self.features[text] for text in texts), strict=True)
        order = np.concatenate(hashes).argsort()  # so that the examples which share an n-gram are side by side
        self.hashes, self.values = np.concatenate(hashes)[order], np.concatenate(values)[order]
        self.row_of_hash = np.repeat(range(len(texts)), [len(each) for each in hashes])[order]
        self.is_encoded = np.array([each is not None for each in vectors])
        self.vectors = np.array([each for each in vectors if each is not None])

    def features_of(self, text: str) -> Features:
        hashes = hashes_of(text)
        return hashes, self.weigh(hashes), self.vector_of(text)

    def margins_of(self, hashes: np.ndarray, encode: Callable[[], np.ndarray | None]) -> np.ndarray:
        vector = encode()
        shipped = super().margins_of(hashes, lambda: vector)
        margins = np.append(shipped, [-np.inf] * (len(self.columns) - len(shipped)))
        likeness = self.likeness(hashes, vector)
        neutral = NEUTRAL_BY_NGRAMS if vector is None else NEUTRAL
        ranked, last = likeness[np.lexsort((likeness, self.label_of_row))], self.counts.cumsum() - 1
        nearest, runner_up = ranked[last], np.where(self.counts > 1, ranked[last - 1], 0)
        taught = SLOPE * (nearest + RUNNER_UPS_SHARE * runner_up - neutral)
        margins[self.taught_columns] = np.maximum(margins[self.taught_columns], taught)
        return margins

    def likeness(self, hashes: np.ndarray, vector: np.ndarray | None) -> np.ndarray:
        """The message's cosine with each example."""
        likeness = np.zeros(len(self.is_encoded))
        starts, ends = np.searchsorted(self.hashes, hashes), np.searchsorted(self.hashes, hashes, side="right")
        for start, end, value in zip(starts, ends, self.weigh(hashes), strict=True):
            if start < end:
                likeness[self.row_of_hash[start:end]] += value * self.values[start:end]
        if vector is not None and len(self.vectors):
            by_meaning = np.einsum("ij,j", self.vectors, vector)  # `@` would wake a thread on every core
            likeness[self.is_encoded] += ENCODERS_SHARE * (by_meaning - likeness[self.is_encoded])
        return likeness

    def weigh(self, hashes: np.ndarray) -> np.ndarray:
        """TF-IDF. An n-gram that no shipped example has is as telling as the rarest."""
        known, rarities = self.weights.ngrams, self.weights.rarities
        rows = np.searchsorted(known, hashes) % len(known)
        values = np.where(known[rows] == hashes, rarities[rows], rarities.max())
        return values / np.linalg.norm(values)

    def labels_of(self, text: str) -> set[str]:
        return super().labels_of(text).union(self.wordings.get(" ".join(words_of(text)), ()))
