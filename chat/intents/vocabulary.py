"""Reads a message as clauses, each a set of meanings that it states or denies.

A vocabulary maps each meaning to its phrases. Phrases are separated by commas or new lines, `a|b` is either word,
and `[a]` may be left out: "talk|speak to [real] person". The longest phrase wins, so "no problem" is not a "no".
"""

import re
from collections.abc import Collection, Iterator, Mapping
from enum import Enum
from itertools import product, takewhile

from chat.intents.spelling import Speller, split_words
from chat.intents.words.grammar import GRAMMAR, PUNCTUATION, Grammar

Phrase = tuple[str, ...]
Term = tuple[Phrase, Enum]

CLAUSE_OPENERS = frozenset({Grammar.BREAK, Grammar.BUT, Grammar.IF})
PRELIMINARIES = CLAUSE_OPENERS | {Grammar.ASIDE}
NEGATIONS = frozenset({Grammar.NO, Grammar.NOT, Grammar.NAHI})


def is_grammar(meaning: Enum) -> bool:
    return isinstance(meaning, Grammar)


class Clause:
    """Phrases with their meanings, in the order typed, and what negation makes of them."""

    def __init__(self, terms: list[Term]) -> None:
        self.terms = terms
        self.meanings = [meaning for _, meaning in terms]
        self.stated: set[Enum] = set()
        self.denied: set[Enum] = set()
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
    def words(self) -> list[str]:
        return [word for phrase, _ in self.terms for word in phrase]

    @property
    def unknown_words(self) -> list[str]:
        return [phrase[0] for phrase, meaning in self.terms if meaning is Grammar.UNKNOWN]

    @property
    def is_negative(self) -> bool:
        return self.mentions(*NEGATIONS)

    @property
    def is_understood(self) -> bool:
        return not self.mentions(Grammar.UNKNOWN)

    @property
    def is_plain_request(self) -> bool:
        """A wish with no strange word before its topic: "I want to talk to someone about pricing"."""
        head = list(takewhile(lambda meaning: meaning is not Grammar.ABOUT, self.meanings))
        return self.states(Grammar.REQUEST) and Grammar.UNKNOWN not in head and not all(map(is_grammar, head))

    @property
    def opening(self) -> Enum | None:
        return next((meaning for meaning in self.meanings if meaning not in PRELIMINARIES), None)

    @property
    def is_question(self) -> bool:
        """Whether it asks to know something. "Can you cancel it?" asks to have something done."""
        if self.opening is Grammar.WH or self.mentions(Grammar.ASKING):
            return True
        if self.opening is Grammar.AUXILIARY and not self.is_negative:  # "can't accept this" only lacks its "I"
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
    """The phrases that one reader knows, on top of the grammar that all share.

    `minor` names the meanings that say nothing on their own, so a message with only those need not be read.
    """

    def __init__(self, phrases: Mapping[Enum, str], minor: Collection[Enum] = ()) -> None:
        own = {phrase: meaning for meaning, listed in phrases.items() for phrase in expand(listed)}
        shared = {phrase: meaning for meaning, listed in GRAMMAR.items() for phrase in expand(listed)}
        self.meanings: dict[Phrase, Enum] = {(mark,): meaning for mark, meaning in PUNCTUATION.items()} | shared | own
        self.openings = {phrase[:length] for phrase in self.meanings for length in range(1, len(phrase) + 1)}
        self.keywords = {max(phrase, key=len) for phrase, meaning in own.items() if meaning not in minor}
        self.speller = Speller(word for phrase in self.meanings for word in phrase)

    def read(self, typed: list[str]) -> list[Clause]:
        """The clauses of a message's words."""
        runs: list[list[Term]] = [[]]
        for phrase, meaning in self._look_up([self.speller.correct(word) for word in typed]):
            # People leave out the comma in "cancel it I found another job".
            follows_an_order = phrase[0] == "i" and runs[-1] and not is_grammar(runs[-1][0][1])
            if meaning in CLAUSE_OPENERS or follows_an_order:
                runs.append([])
            if meaning is not Grammar.BREAK:
                runs[-1].append((phrase, meaning))
            if meaning is Grammar.QUESTION_MARK:
                runs.append([])
        return [Clause(run) for run in runs if run]

    def may_match(self, typed: list[str]) -> bool:
        """A quick test that spares most messages a full reading: a phrase cannot occur without its longest word."""
        return not self.keywords.isdisjoint(map(self.speller.correct, typed))

    def _look_up(self, words: list[str]) -> Iterator[Term]:
        start = 0
        while start < len(words):
            meaning: Enum = Grammar.UNKNOWN
            after = end = start + 1
            while end <= len(words) and (phrase := tuple(words[start:end])) in self.openings:
                if phrase in self.meanings:
                    meaning, after = self.meanings[phrase], end
                end += 1
            yield tuple(words[start:after]), meaning
            start = after


def explicit_clauses(text: str, clauses: list[Clause]) -> list[Clause]:
    """The clauses that cannot be part of an answer: plain requests, and orders in a message with no strange word.

    An order opens with its own word, which tells "stop it" from "One Stop" and "help us" from "we help".
    """
    if _is_written_as_a_name(text, clauses):
        return []
    all_understood = all(clause.is_understood for clause in clauses)
    return [
        clause
        for clause in clauses
        if clause.is_plain_request or (all_understood and clause.opening is not Grammar.FILLER)
    ]


def _is_written_as_a_name(text: str, clauses: list[Clause]) -> bool:
    """Several capitalised terms with no small word between them: "Hi Status", unlike "Start Over" and "Cancel It"."""
    if len(clauses) != 1 or not text.istitle():
        return False
    return len(clauses[0].meanings) > 1 and not clauses[0].mentions(Grammar.FILLER, Grammar.REQUEST, Grammar.ASKING)
