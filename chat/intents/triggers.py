"""Which agent a message asks for."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

from chat.intents.spelling import split_words
from chat.intents.vocabulary import Clause, Vocabulary, explicit_clauses
from chat.intents.words.grammar import Grammar
from chat.intents.words.triggers import REQUESTS, Cue


@dataclass(frozen=True)
class Triggers:
    """The words that call an agent, each a comma-separated list of phrases. Case, articles and typos do not matter.

    Triggers(names="payroll, salary run", actions="pay", subjects="staff, team", hints="payslip")
    """

    names: str  # what the service is called
    actions: str = ""  # an action and a subject, in either order, are as good as a name
    subjects: str = ""
    hints: str = ""  # enough to start a journey when no other agent is named, but not to leave one

    @cached_property
    def vocabulary(self) -> Vocabulary:
        own: dict[Enum, str] = {
            Cue.SUBJECT: self.subjects,
            Cue.ACTION: self.actions,
            Cue.HINT: self.hints,
            Cue.NAME: self.names,
        }
        return Vocabulary(REQUESTS | own)


def requested_agents(text: str, triggers: Mapping[str, Triggers], *, answering: bool) -> list[str]:
    """The ids of the agents asked for: one when clear, several when unsure, or none.

    While the person is `answering` another agent, only an explicit request counts.
    """
    words = split_words(text)
    weigh = _weigh_interruption if answering else _weigh_opening
    weights = {
        agent: weigh(declared.vocabulary.read(words))
        for agent, declared in triggers.items()
        if declared.vocabulary.may_match(words)
    }
    heaviest = max(weights.values(), default=0)
    return [agent for agent, weight in weights.items() if weight == heaviest > 0]


def _names_the_service(clause: Clause) -> bool:
    return clause.states(Cue.NAME) or (clause.states(Cue.ACTION) and clause.states(Cue.SUBJECT))


def _weigh_opening(message: list[Clause]) -> int:
    """2 for a service that is named, 1 for a hint at it, 0 for neither."""
    clauses = [clause for clause in message if not clause.states(Cue.DESCRIPTION)]
    if any(_names_the_service(clause) for clause in clauses):
        return 2
    # "We are a small firm and want to register" has its subject in another clause.
    has_subject = any(clause.states(Cue.SUBJECT) for clause in message)
    return any(
        clause.states(Cue.HINT) or (clause.states(Cue.ACTION) and (has_subject or clause.is_understood))
        for clause in clauses
    )


def _weigh_interruption(message: list[Clause]) -> int:
    return any(
        _names_the_service(clause) and not clause.is_question and not clause.mentions(Cue.DESCRIPTION, Grammar.LATER)
        for clause in explicit_clauses(message)
    )
