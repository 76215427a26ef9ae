"""Help, status, cancel and the other commands that work at any step."""

from enum import StrEnum

from chat.intents.spelling import split_words
from chat.intents.vocabulary import Clause, Vocabulary, explicit_clauses
from chat.intents.words.commands import COMMANDS, Cue
from chat.intents.words.grammar import Grammar

VOCABULARY = Vocabulary(COMMANDS)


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
    if any(_asks_for_a_person(clause) for clause in clauses):
        return Command.HUMAN
    if not _hesitates(message) and (ending := _read_ending(clauses, answering=answering)):
        return ending
    if answering:
        return _read_named_enquiry(clauses)
    return _read_enquiry(clauses)


def _asks_for_a_person(clause: Clause) -> bool:
    if clause.states(Cue.HUMAN):
        is_wish = clause.states(Cue.TALK, Grammar.REQUEST)
        return is_wish or ((clause.is_understood or clause.is_question) and not clause.states(Cue.BOT))
    if clause.states(Cue.STAFF):
        return clause.states(Cue.TALK) or (clause.is_understood and clause.states(Grammar.REQUEST, Cue.HELP))
    return clause.denies(Cue.TALK) and clause.denies(Cue.BOT)


def _hesitates(message: list[Clause]) -> bool:
    """Whether any part of the message puts off, makes conditional or takes back an order to end."""
    return any(
        clause.mentions(Grammar.IF, Grammar.LATER) or clause.states(Cue.CONTINUE) or clause.denies(Cue.CANCEL, Cue.STOP)
        for clause in message
    )


def _read_ending(clauses: list[Clause], *, answering: bool) -> Command | None:
    """An order to restart, cancel or stop. It must be about the journey: "cancel that upload" is not."""
    orders = [
        clause
        for clause in clauses
        if clause.is_understood and not clause.is_question and not clause.mentions(Cue.STEP, Cue.HOW, Cue.TROUBLE)
    ]
    if any(order.states(Cue.RESTART) for order in orders):
        return Command.RESTART
    for order in orders:
        if order.states(Cue.CANCEL, Cue.STOP) and order.states(Cue.RESEARCH):
            return Command.STOP
        if order.states(Cue.CANCEL) or (order.states(Cue.STOP) and order.states(Cue.JOURNEY)):
            return Command.CANCEL
        # "Forget it" may only decline a question, or wave away the last thing said before asking something else.
        if order.states(Cue.GIVE_UP) and not answering and not _read_enquiry(clauses):
            return Command.CANCEL
    return Command.STOP if any(order.states(Cue.STOP) for order in orders) else None


def _read_named_enquiry(clauses: list[Clause]) -> Command | None:
    for cue, command in ((Cue.STATUS, Command.STATUS), (Cue.HELP, Command.HELP)):
        if any(clause.states(cue) and not clause.mentions(Cue.STEP, Cue.STAFF, Cue.BOT) for clause in clauses):
            return command
    return None


def _read_enquiry(clauses: list[Clause]) -> Command | None:
    if any(_asks_for_status(clause) for clause in clauses):
        return Command.STATUS
    return Command.HELP if any(_needs_help(clause) for clause in clauses) else None


def _asks_for_status(clause: Clause) -> bool:
    is_about_journey = clause.mentions(Cue.JOURNEY, Cue.RESULT, Cue.STEP)
    if clause.states(Cue.STATUS, Cue.PROGRESS):
        return clause.is_understood or clause.is_question or is_about_journey or clause.states(Grammar.REQUEST)
    if clause.mentions(Cue.HOW, Cue.TROUBLE):
        return False
    if clause.mentions(Cue.RESULT):
        return clause.is_question or clause.is_negative
    return clause.mentions(Cue.OUTCOME) and clause.is_question and (is_about_journey or clause.is_understood)


def _needs_help(clause: Clause) -> bool:
    is_about_journey = clause.mentions(Cue.JOURNEY, Cue.RESULT, Cue.STEP, Cue.CANCEL)
    if clause.states(Cue.HELP):
        return clause.is_understood or clause.is_question or is_about_journey or clause.states(Grammar.REQUEST)
    if clause.states(Cue.TROUBLE) or clause.mentions(Cue.HOW):
        return clause.is_understood or is_about_journey
    return clause.is_question and is_about_journey
