"""Which agent a message asks for."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from functools import cache, cached_property
from pathlib import Path

from chat.intents.classifier import Classifier
from chat.intents.spelling import split_words
from chat.intents.vocabulary import Clause, Vocabulary, explicit_clauses
from chat.intents.words.grammar import Grammar
from chat.intents.words.triggers import REQUESTS, Cue

NO_REQUEST = Path(__file__).parent / "examples" / "no_request.txt"


@dataclass(frozen=True)
class Triggers:
    """The words that call an agent, each a comma-separated list of phrases. Case, articles and typos do not matter.

    Triggers(names="payroll, salary run", actions="pay", subjects="staff, team", hints="payslip")
    """

    names: str  # what the service is called
    actions: str = ""  # an action and a subject, in either order, also ask for it
    subjects: str = ""
    hints: str = ""  # words that count only when nothing points more clearly to another agent
    examples: Path | None = None  # opening messages, one a line, from which to learn looser ways of asking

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
    readings = {
        agent: declared.vocabulary.read(words)
        for agent, declared in triggers.items()
        if declared.vocabulary.may_match(words)
    }
    if answering:
        return [agent for agent, message in readings.items() if any(map(_interrupts, explicit_clauses(text, message)))]
    wishes = {agent: list(filter(_may_be_a_wish, message)) for agent, message in readings.items()}
    if named := [agent for agent, clauses in wishes.items() if any(clause.states(Cue.NAME) for clause in clauses)]:
        return named
    hinted = [agent for agent, clauses in wishes.items() if not triggers[agent].examples and any(map(_hints, clauses))]
    guessed = _classifier(tuple(triggers.items())).guess(words, at_least=0.5)
    return hinted or ([guessed] if guessed else [])


@cache
def _classifier(triggers: tuple[tuple[str, Triggers], ...]) -> Classifier[str | None]:
    examples: dict[str | None, Path] = {agent: declared.examples for agent, declared in triggers if declared.examples}
    return Classifier({None: NO_REQUEST} | examples, *(each.vocabulary for _, each in triggers if each.examples))


def _may_be_a_wish(clause: Clause) -> bool:
    """Not so "we do background checks" and "verification can come later"."""
    return not clause.mentions(Grammar.LATER) and (clause.states(Grammar.REQUEST) or not clause.states(Cue.DESCRIPTION))


def _hints(clause: Clause) -> bool:
    is_action = clause.states(Cue.ACTION) and (clause.states(Cue.SUBJECT) or clause.is_understood)
    return is_action or clause.states(Cue.HINT)


def _interrupts(clause: Clause) -> bool:
    if clause.is_question or clause.mentions(Cue.DESCRIPTION, Grammar.LATER):
        return False
    if not clause.states(Grammar.REQUEST):
        return clause.states(Cue.NAME) and clause.meanings[-1] is not Cue.SUBJECT  # "business profile ltd" is a name
    return clause.states(Cue.NAME, Cue.HINT) or (clause.states(Cue.ACTION) and clause.states(Cue.SUBJECT))
