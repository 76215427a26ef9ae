"""Reads a message as clauses, each a set of meanings that it states or denies.

A vocabulary maps each meaning to its phrases. Phrases are separated by commas or new lines, `a|b` is either word,
and `[a]` may be left out: "talk|speak to [real] person". The longest phrase wins, so "no problem" is not a "no".
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum
from itertools import product

from chat.intents.spelling import Speller, split_words
from chat.intents.words.grammar import GRAMMAR, PUNCTUATION, Grammar

Phrase = tuple[str, ...]

CLAUSE_OPENERS = frozenset({Grammar.BREAK, Grammar.BUT, Grammar.IF})
NEGATIONS = frozenset({Grammar.NO, Grammar.NOT, Grammar.NAHI})


@dataclass
class Clause:
    """Meanings in the order typed, and what negation makes of them."""

    meanings: list[Enum]
    stated: set[Enum] = field(default_factory=set)
    denied: set[Enum] = field(default_factory=set)

    def __post_init__(self) -> None:
        # "Not" denies all that follows, "no" only the next word, and Hindi's "nahi" its whole clause.
        denying = Grammar.NAHI in self.meanings
        previous = None
        for meaning in self.meanings:
            (self.denied if denying or previous is Grammar.NO else self.stated).add(meaning)
            denying = denying or meaning is Grammar.NOT
            previous = meaning

    def states(self, *meanings: Enum) -> bool:
        return not self.stated.isdisjoint(meanings)

    def denies(self, *meanings: Enum) -> bool:
        return not self.denied.isdisjoint(meanings)

    def mentions(self, *meanings: Enum) -> bool:
        return self.states(*meanings) or self.denies(*meanings)

    @property
    def is_negative(self) -> bool:
        return self.mentions(*NEGATIONS)

    @property
    def is_understood(self) -> bool:
        return not self.mentions(Grammar.UNKNOWN)

    @property
    def is_question(self) -> bool:
        """Whether it asks to know something. "Can you cancel it?" asks to have something done."""
        opening = next((meaning for meaning in self.meanings if meaning not in (Grammar.ASIDE, *CLAUSE_OPENERS)), None)
        if opening in (Grammar.WH, Grammar.AUXILIARY) or self.mentions(Grammar.ASKING):
            return True
        return self.mentions(Grammar.QUESTION_MARK) and not self.mentions(Grammar.REQUEST)


def expand(phrases: str) -> Iterator[Phrase]:
    """Every run of words that a list of phrases stands for."""
    for phrase in re.split(r"[,\n]", phrases):
        slots = [slot.strip("[]").split("|") + [""] * slot.startswith("[") for slot in phrase.split()]
        for choice in product(*slots):
            if words := split_words(" ".join(choice)):
                yield tuple(words)


class Vocabulary:
    """The phrases that one reader knows, on top of the grammar that all share."""

    def __init__(self, phrases: Mapping[Enum, str]) -> None:
        own = {phrase: meaning for meaning, listed in phrases.items() for phrase in expand(listed)}
        shared = {phrase: meaning for meaning, listed in GRAMMAR.items() for phrase in expand(listed)}
        self.meanings: dict[Phrase, Enum] = {(mark,): meaning for mark, meaning in PUNCTUATION.items()} | shared | own
        self.openings = {phrase[:length] for phrase in self.meanings for length in range(1, len(phrase) + 1)}
        self.keywords = {max(phrase, key=len) for phrase in own}
        self.speller = Speller(word for phrase in self.meanings for word in phrase)

    def read(self, typed: list[str]) -> list[Clause]:
        """The clauses of a message's words."""
        runs: list[list[Enum]] = [[]]
        for meaning in self._look_up([self.speller.correct(word) for word in typed]):
            if meaning in CLAUSE_OPENERS:
                runs.append([])
            if meaning is not Grammar.BREAK:
                runs[-1].append(meaning)
            if meaning is Grammar.QUESTION_MARK:
                runs.append([])
        return [Clause(run) for run in runs if run]

    def may_match(self, typed: list[str]) -> bool:
        """A quick test that spares most messages a full reading: a phrase cannot occur without its longest word."""
        return not self.keywords.isdisjoint(map(self.speller.correct, typed))

    def _look_up(self, words: list[str]) -> Iterator[Enum]:
        start = 0
        while start < len(words):
            meaning: Enum = Grammar.UNKNOWN
            after = end = start + 1
            while end <= len(words) and (phrase := tuple(words[start:end])) in self.openings:
                if phrase in self.meanings:
                    meaning, after = self.meanings[phrase], end
                end += 1
            yield meaning
            start = after


def explicit_clauses(clauses: list[Clause]) -> list[Clause]:
    """The clauses that cannot be part of an answer: all if no word is strange, else only the plain requests."""
    if all(clause.is_understood for clause in clauses):
        return clauses
    return [clause for clause in clauses if clause.is_understood and clause.states(Grammar.REQUEST)]
