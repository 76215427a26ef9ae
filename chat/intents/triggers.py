"""Which agent a message asks for."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, IntEnum
from functools import cached_property

from chat.intents.spelling import split_words
from chat.intents.vocabulary import Clause, Vocabulary, explicit_clauses
from chat.intents.words.grammar import Grammar
from chat.intents.words.triggers import REQUESTS, Cue


class Evidence(IntEnum):
    NONE = 0
    HINT = 1
    PAIR = 2
    NAME = 3


@dataclass(frozen=True)
class Triggers:
    """The words that call an agent, each a comma-separated list of phrases. Case, articles and typos do not matter.

    Triggers(names="payroll, salary run", actions="pay", subjects="staff, team", hints="payslip")
    """

    names: str  # what the service is called
    actions: str = ""  # an action and a subject, in either order, also ask for it
    subjects: str = ""
    hints: str = ""  # words that count only when nothing points more clearly to another agent

    @cached_property
    def vocabulary(self) -> Vocabulary:
        own: dict[Enum, str] = {
            Cue.SUBJECT: self.subjects,
            Cue.ACTION: self.actions,
            Cue.HINT: self.hints,
            Cue.NAME: self.names,
        }
        return Vocabulary(REQUESTS | own, minor=(*REQUESTS, Cue.SUBJECT))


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
    heaviest = max(weights.values(), default=Evidence.NONE)
    return [agent for agent, weight in weights.items() if weight == heaviest > Evidence.NONE]


def _pairs_action_and_subject(clause: Clause) -> bool:
    return clause.states(Cue.ACTION, Cue.HINT) and clause.states(Cue.SUBJECT)


def _weigh_opening(message: list[Clause]) -> Evidence:
    clauses = [clause for clause in message if clause.states(Grammar.REQUEST) or not clause.states(Cue.DESCRIPTION)]
    if any(clause.states(Cue.NAME) for clause in clauses):
        return Evidence.NAME
    if any(_pairs_action_and_subject(clause) for clause in clauses):
        return Evidence.PAIR
    # "We are a small firm and want to register" has its subject in another clause.
    has_subject = any(clause.states(Cue.SUBJECT) for clause in message)
    for clause in clauses:
        has_no_other_object = clause.is_understood or (has_subject and clause.is_mostly_understood)
        if clause.states(Cue.HINT) or (clause.states(Cue.ACTION) and has_no_other_object):
            return Evidence.HINT
    return Evidence.NONE


def _weigh_interruption(message: list[Clause]) -> Evidence:
    for clause in explicit_clauses(message):
        if clause.is_question or clause.mentions(Cue.DESCRIPTION, Grammar.LATER):
            continue
        is_wish = clause.states(Grammar.REQUEST)
        if clause.states(Cue.NAME) or (is_wish and (clause.states(Cue.HINT) or _pairs_action_and_subject(clause))):
            return Evidence.NAME
    return Evidence.NONE
