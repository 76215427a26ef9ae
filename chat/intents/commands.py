"""Help, status, cancel and the other commands that work at any step."""

from enum import StrEnum
from itertools import dropwhile, takewhile
from pathlib import Path

from chat.intents.classifier import Classifier
from chat.intents.spelling import split_words
from chat.intents.vocabulary import Clause, Vocabulary, explicit_clauses
from chat.intents.words.commands import COMMANDS, Cue
from chat.intents.words.grammar import Grammar

VOCABULARY = Vocabulary(COMMANDS)
ENDING_CUES = {Cue.CANCEL, Cue.RESTART, Cue.STOP, Cue.JOURNEY, Cue.RESEARCH}
REFUSALS = (Cue.CANCEL, Cue.STOP, Cue.GIVE_UP)
NO_ENQUIRY = (Cue.STEP, Cue.STAFF, Cue.BOT, Cue.GIVE_UP)  # "card status", "I don't need help"
OTHER_BUSINESS = (Cue.STEP, Cue.HELP, Cue.HOW, Cue.TROUBLE, Cue.STATUS, Cue.PROGRESS, Cue.RESULT)


class Command(StrEnum):
    HELP = "help"
    STATUS = "status"
    CANCEL = "cancel"
    RESTART = "restart"
    STOP = "stop"
    HUMAN = "human"


EXAMPLES = Path(__file__).parent / "examples" / "commands"
GUESSED = (Command.HELP, Command.STATUS, Command.CANCEL, Command.HUMAN, None)
CLASSIFIER = Classifier({command: EXAMPLES / f"{command or 'other'}.txt" for command in GUESSED}, VOCABULARY)


def read_command(text: str, *, answering: bool) -> Command | None:
    """The command in a message. While the person is `answering` an open question, only an unmistakable one counts."""
    words = split_words(text)
    if answering and not VOCABULARY.may_match(words):
        return None
    message = VOCABULARY.read(words)
    explicit = explicit_clauses(text, message)
    clauses = explicit if answering else message
    if any(_asks_for_a_person(clause) for clause in clauses):
        return Command.HUMAN
    if not _hesitates(message) and (ending := _read_ending(clauses)):
        return ending
    guess = None if answering else _guess(words, message)
    return guess or _read_named_enquiry(explicit)


def _guess(words: list[str], message: list[Clause]) -> Command | None:
    """The command that a loosely worded message is most like. Cancelling takes more than a likeness."""
    command = CLASSIFIER.guess(words, at_least=0.45)
    if command is not Command.CANCEL:
        return command
    is_sure = CLASSIFIER.guess(words, at_least=0.7) and not _hesitates(message)
    return command if is_sure and any(map(_turns_the_journey_down, message)) else None


def _turns_the_journey_down(clause: Clause) -> bool:
    """As in "I'm not doing the verification", unlike "cancel my gym membership" and "delete that photo"."""
    if clause.is_question or clause.mentions(Cue.STEP, Cue.TALK, Cue.CONTACT, Cue.TROUBLE, Cue.HELP):
        return False
    if clause.states(Cue.GIVE_UP) and clause.mentions(Cue.CANCEL, Cue.STOP, Cue.RESTART):  # "I don't want it to stop"
        return False
    if not (clause.states(*REFUSALS) or clause.denies(Cue.CONTINUE, Cue.JOURNEY)):
        return False
    refusal = dropwhile(lambda meaning: meaning not in (*REFUSALS, Grammar.NOT, Grammar.NO), clause.meanings)
    return Grammar.UNKNOWN not in takewhile(lambda meaning: meaning not in (Cue.JOURNEY, Grammar.ABOUT), refusal)


def _asks_for_a_person(clause: Clause) -> bool:
    if clause.states(Cue.GIVE_UP):  # "I don't want to talk to…" whom?
        return clause.states(Cue.TALK) and clause.states(Cue.BOT)
    if clause.states(Cue.HUMAN):
        return clause.is_understood or clause.is_question or clause.states(Cue.TALK, Cue.CONTACT, Grammar.REQUEST)
    is_their_own_plan = clause.mentions(Grammar.AUXILIARY) and not clause.is_question  # "I'll talk to my manager"
    wants_staff = clause.states(Cue.TALK) and clause.states(Cue.STAFF) and not is_their_own_plan
    return wants_staff or (clause.denies(Cue.TALK) and clause.denies(Cue.BOT))


def _hesitates(message: list[Clause]) -> bool:
    """Whether any part of the message puts off, makes conditional or takes back an order to end."""
    return any(
        clause.mentions(Grammar.IF, Grammar.LATER) or clause.states(Cue.CONTINUE) or clause.denies(*REFUSALS)
        for clause in message
    )


def _read_ending(clauses: list[Clause]) -> Command | None:
    orders = [clause for clause in clauses if _may_end_the_journey(clause)]
    if any(order.states(Cue.RESTART) for order in orders):
        return Command.RESTART
    if any(order.states(Cue.CANCEL, Cue.STOP) and order.states(Cue.RESEARCH) for order in orders):
        return Command.STOP
    if any(order.states(Cue.CANCEL) or (order.states(Cue.STOP) and order.states(Cue.JOURNEY)) for order in orders):
        return Command.CANCEL
    # A bare "stop" ends nothing when the message has other business: "stop, that was the wrong file".
    if any(clause.states(*OTHER_BUSINESS) for clause in clauses):
        return None
    return Command.STOP if any(order.states(Cue.STOP) for order in orders) else None


def _may_end_the_journey(clause: Clause) -> bool:
    """Not so "cancel that upload" or "I should cancel"."""
    cues = {meaning for meaning in clause.meanings if isinstance(meaning, Cue)}
    is_an_order = not clause.is_question and not clause.mentions(Grammar.AUXILIARY, Grammar.WH)
    return clause.is_understood and is_an_order and cues <= ENDING_CUES


def _read_named_enquiry(clauses: list[Clause]) -> Command | None:
    for cue, command in ((Cue.STATUS, Command.STATUS), (Cue.HELP, Command.HELP)):
        if any(clause.states(cue) and not clause.mentions(*NO_ENQUIRY) for clause in clauses):
            return command
    return None
