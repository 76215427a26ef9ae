"""Help, status, cancel and the other commands that work at any step."""

from enum import StrEnum

from chat.intents.spelling import split_words
from chat.intents.vocabulary import Clause, Vocabulary, explicit_clauses
from chat.intents.words.commands import COMMANDS, Cue
from chat.intents.words.grammar import Grammar

VOCABULARY = Vocabulary(COMMANDS)
ENDING_CUES = {Cue.CANCEL, Cue.RESTART, Cue.STOP, Cue.GIVE_UP, Cue.DISMISS, Cue.JOURNEY, Cue.RESEARCH}


class Command(StrEnum):
    HELP = "help"
    STATUS = "status"
    CANCEL = "cancel"
    RESTART = "restart"
    STOP = "stop"
    HUMAN = "human"


def read_command(text: str, *, answering: bool) -> Command | None:
    """The command in a message. While the person is `answering` an open question, only an unmistakable one counts."""
    words = split_words(text)
    if not VOCABULARY.may_match(words):
        return None
    message = VOCABULARY.read(words)
    clauses = explicit_clauses(message) if answering else message
    if any(_asks_for_a_person(clause) or (not answering and _seeks_support(clause)) for clause in clauses):
        return Command.HUMAN
    if not _hesitates(message) and (ending := _read_ending(clauses, answering=answering)):
        return ending
    return _read_named_enquiry(clauses) if answering else _read_enquiry(clauses)


def _asks_for_a_person(clause: Clause) -> bool:
    if clause.states(Cue.HUMAN):
        return clause.is_understood or clause.is_question or clause.states(Cue.TALK, Cue.CONTACT, Grammar.REQUEST)
    return (clause.states(Cue.TALK) and clause.states(Cue.STAFF)) or (
        clause.denies(Cue.TALK) and clause.denies(Cue.BOT)
    )


def _seeks_support(clause: Clause) -> bool:
    """Looser ways to ask for a person: "agent", "customer care number"."""
    if not clause.states(Cue.STAFF):
        return False
    is_bare = clause.is_understood and not clause.mentions(Cue.OUTCOME, Cue.PROGRESS, Cue.HELP, Cue.HOW)
    return is_bare or (clause.states(Cue.CONTACT) and _is_addressed_to_us(clause))


def _hesitates(message: list[Clause]) -> bool:
    """Whether any part of the message puts off, makes conditional or takes back an order to end."""
    return any(
        clause.mentions(Grammar.IF, Grammar.LATER) or clause.states(Cue.CONTINUE) or clause.denies(Cue.CANCEL, Cue.STOP)
        for clause in message
    )


def _read_ending(clauses: list[Clause], *, answering: bool) -> Command | None:
    orders = [clause for clause in clauses if _may_end_the_journey(clause)]
    if any(order.states(Cue.RESTART) for order in orders):
        return Command.RESTART
    if any(order.states(Cue.CANCEL, Cue.STOP) and order.states(Cue.RESEARCH) for order in orders):
        return Command.STOP
    if any(order.states(Cue.CANCEL) or (order.states(Cue.STOP) and order.states(Cue.JOURNEY)) for order in orders):
        return Command.CANCEL
    # Vaguer words end nothing when the message has other business: "stop, that was the wrong file".
    if _read_enquiry(clauses) or any(clause.states(Cue.STEP) for clause in clauses):
        return None
    dismisses = len(orders) == len(clauses) and any(order.states(Cue.DISMISS) for order in orders)
    if not answering and (dismisses or any(order.states(Cue.GIVE_UP) for order in orders)):
        return Command.CANCEL
    return Command.STOP if any(order.states(Cue.STOP) for order in orders) else None


def _may_end_the_journey(clause: Clause) -> bool:
    """Not so "cancel that upload", "I should cancel", or the double negative in "I don't want it to stop"."""
    if clause.states(Cue.GIVE_UP) and clause.mentions(Cue.CANCEL, Cue.STOP, Cue.RESTART):
        return False
    cues = {meaning for meaning in clause.meanings if isinstance(meaning, Cue)}
    is_an_order = not clause.is_question and not clause.mentions(Grammar.AUXILIARY, Grammar.WH)
    return clause.is_understood and is_an_order and cues <= ENDING_CUES


def _read_named_enquiry(clauses: list[Clause]) -> Command | None:
    for cue, command in ((Cue.STATUS, Command.STATUS), (Cue.HELP, Command.HELP)):
        if any(clause.states(cue) and not clause.mentions(Cue.STEP, Cue.STAFF, Cue.BOT) for clause in clauses):
            return command
    return None


def _read_enquiry(clauses: list[Clause]) -> Command | None:
    if any(_asks_for_status(clause) for clause in clauses):
        return Command.STATUS
    return Command.HELP if any(_needs_help(clause) for clause in clauses) else None


def _is_about_the_journey(clause: Clause) -> bool:
    return clause.mentions(Cue.JOURNEY, Cue.RESULT, Cue.STEP, Cue.CANCEL)


def _is_addressed_to_us(clause: Clause) -> bool:
    """Tells "what's the status" from "my marital status is single"."""
    return clause.is_understood or clause.is_question or clause.states(Grammar.REQUEST) or _is_about_the_journey(clause)


def _asks_for_status(clause: Clause) -> bool:
    if clause.states(Cue.STATUS):
        return _is_addressed_to_us(clause)
    if clause.states(Cue.PROGRESS):
        return clause.is_mostly_understood or _is_about_the_journey(clause)
    if clause.mentions(Cue.HOW, Cue.TROUBLE):
        return False
    if clause.mentions(Cue.RESULT):
        return Grammar.ASIDE not in clause.meanings or clause.is_question  # not "thanks for the report"
    return (
        clause.mentions(Cue.OUTCOME) and clause.is_question and (clause.is_understood or _is_about_the_journey(clause))
    )


def _needs_help(clause: Clause) -> bool:
    if clause.states(Cue.HELP):
        return _is_addressed_to_us(clause)
    if clause.states(Cue.TROUBLE) or clause.mentions(Cue.HOW):
        return clause.is_mostly_understood or _is_about_the_journey(clause)
    return clause.is_question and _is_about_the_journey(clause)
