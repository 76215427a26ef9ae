"""Guesses what a loosely worded message means, from labelled examples: logistic regression on words and meanings.

Examples are text files with one message a line, written and labelled by a model. A classifier learns them when it
is first asked, and the same examples always give the same guesses.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from functools import cached_property
from itertools import chain, combinations, pairwise
from math import exp
from pathlib import Path
from typing import Generic, TypeVar
from zlib import crc32

from chat.intents.spelling import split_words
from chat.intents.vocabulary import Clause, Vocabulary
from chat.intents.words.grammar import Grammar

Label = TypeVar("Label")

IDLE = {Grammar.UNKNOWN, Grammar.FILLER, Grammar.ASIDE}
STEM = 5  # letters
LEARNING_RATES = (0.15, 0.15, 0.1, 0.1, 0.05, 0.05)  # one for each pass over the examples


class Classifier(Generic[Label]):
    def __init__(self, examples: Mapping[Label, Path], *vocabularies: Vocabulary) -> None:
        self.examples = examples
        self.vocabularies = vocabularies

    def chances(self, words: list[str]) -> dict[Label, float]:
        """How likely each label is, from 0 to 1."""
        rows = [self._weights[feature] for feature in self._features(words) if feature in self._weights]
        return dict(zip(self.examples, _softmax(rows), strict=True))

    def guess(self, words: list[str], *, at_least: float) -> Label | None:
        """The likeliest label, if it is likely enough."""
        label, chance = max(self.chances(words).items(), key=lambda item: item[1])
        return label if chance >= at_least else None

    def is_familiar(self, words: list[str], *labels: Label) -> bool:
        """Whether each word occurs in an example of one of these labels."""
        return all(any(word in self._words[label] for label in labels) for word in words)

    @cached_property
    def _messages(self) -> dict[Label, list[list[str]]]:
        return {
            label: [split_words(line) for line in path.read_text(encoding="utf-8").splitlines()]
            for label, path in self.examples.items()
        }

    @cached_property
    def _words(self) -> dict[Label, set[str]]:
        return {label: set(chain.from_iterable(messages)) for label, messages in self._messages.items()}

    @cached_property
    def _weights(self) -> dict[Hashable, list[float]]:
        """For each feature, how much it speaks for each label."""
        weights: dict[Hashable, list[float]] = defaultdict(lambda: [0.0] * len(self.examples))
        shuffled = sorted(
            (crc32(" ".join(words).encode()), label, words)
            for label, messages in enumerate(self._messages.values())
            for words in messages
        )
        lessons = [(label, [weights[feature] for feature in self._features(words)]) for _, label, words in shuffled]
        for rate in LEARNING_RATES:
            for answer, rows in lessons:
                for label, chance in enumerate(_softmax(rows)):
                    if abs(error := (label == answer) - chance) > 0.01:
                        for row in rows:
                            row[label] += rate * error
        return dict(weights)

    def _features(self, words: list[str]) -> dict[Hashable, None]:
        """Each once, in a fixed order."""
        stems = [word[:STEM] for word in words]
        features: list[Hashable] = ["<always>", *stems, *pairwise(["^", *stems, "$"])]
        for index, vocabulary in enumerate(self.vocabularies):
            features += [(index, trait) for clause in vocabulary.read(words) for trait in _traits(clause)]
        return dict.fromkeys(features)


def _traits(clause: Clause) -> Iterator[Hashable]:
    """A clause's meanings, alone and in pairs. They carry what is learnt of one word over to its synonyms."""
    senses = [
        "question" if clause.is_question else "statement",
        *sorted(str(meaning) for meaning in clause.stated - IDLE),
        *sorted(f"not {meaning}" for meaning in clause.denied - IDLE),
    ]
    yield from senses
    yield from combinations(senses, 2)
    yield "understood", clause.is_understood
    yield "opens", clause.opening


def _softmax(rows: list[list[float]]) -> list[float]:
    scores = [sum(column) for column in zip(*rows, strict=True)]
    highest = max(scores)
    odds = [exp(score - highest) for score in scores]
    return [each / sum(odds) for each in odds]
