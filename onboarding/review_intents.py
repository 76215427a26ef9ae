"""What a person wants done with the profile that they are reviewing."""

from enum import StrEnum
from itertools import dropwhile, pairwise

from chat.intents.spelling import split_words
from chat.intents.vocabulary import Clause, Vocabulary
from chat.intents.words.grammar import Grammar
from chat.intents.words.yes_no import Answer
from chat.intents.yes_no import AGREEMENT, plain_answer
from onboarding.review_words import REVIEW, Cue

VOCABULARY = Vocabulary(REVIEW)


class ReviewIntent(StrEnum):
    APPROVE = "approve"
    REJECT = "reject"
    CHANGE = "change"
    QUESTION = "question"


def read_review_intent(text: str) -> ReviewIntent | None:
    """The intent of a reply to a profile, or None when unsure. An approval must leave no word unexplained."""
    clauses = VOCABULARY.read(split_words(text))
    if _approves(clauses):
        return ReviewIntent.APPROVE
    statements = [clause for clause in clauses if not _asks(clause)]
    if _asks_for_an_edit(clauses):
        return ReviewIntent.CHANGE
    if any(clause.states(Cue.REJECT) and not clause.mentions(Grammar.IF) for clause in statements):
        names_a_part = all(clause.mentions(Cue.PART) for clause in statements if clause.states(Cue.REJECT))
        return ReviewIntent.CHANGE if names_a_part else ReviewIntent.REJECT
    if len(statements) < len(clauses):
        return ReviewIntent.QUESTION
    if any(_corrects_something(clause) for clause in clauses) or _agrees_with_an_exception(clauses):
        return ReviewIntent.CHANGE
    if plain_answer(clauses) is False or any(_disapproves(clause) for clause in clauses):
        return ReviewIntent.REJECT
    return None


def _approves(clauses: list[Clause]) -> bool:
    if any(clause.mentions(*Cue) for clause in clauses):
        return False
    if any(clause.states(Answer.PROCEED) for clause in clauses):
        # The "no" of "no, go ahead" answers "is there anything to change?".
        clauses = list(dropwhile(lambda clause: clause.meanings == [Grammar.NO], clauses))
    if any(clause.states(Answer.PROCEED) and clause.is_understood for clause in clauses):
        clauses = [clause for clause in clauses if not _is_praise(clause)]
    return plain_answer(clauses) is True


def _is_praise(clause: Clause) -> bool:
    """Kind words beside a plain order to go ahead need not all be known: "lovely turn of phrase, save it"."""
    telling = set(clause.meanings) - {Grammar.FILLER, Grammar.ASIDE}
    return telling in ({Grammar.UNKNOWN, Answer.GOOD}, {Grammar.UNKNOWN, Answer.YES}) and clause.is_mostly_understood


def _asks(clause: Clause) -> bool:
    return clause.is_question or clause.mentions(Grammar.QUESTION_MARK, Cue.MAY_I)


def _asks_for_an_edit(clauses: list[Clause]) -> bool:
    """An order, or a polite question that names what to edit. "Can I edit it later?" is only a question."""
    edits = [clause for clause in clauses if clause.states(Cue.EDIT, Cue.STYLE)]
    if any(_asks(clause) for clause in clauses):
        if any(clause.mentions(Grammar.IF, Grammar.LATER) for clause in clauses):
            edits = [edit for edit in edits if edit.opening is Cue.EDIT and not edit.mentions(Grammar.IF)]
        return any(_names_its_object(edit) if edit.mentions(Cue.MAY_I) else not edit.is_question for edit in edits)
    return bool(edits)


def _names_its_object(clause: Clause) -> bool:
    return clause.opening is Cue.MAY_I and clause.mentions(Cue.PART, Grammar.UNKNOWN)


def _corrects_something(clause: Clause) -> bool:
    if clause.mentions(Cue.PART):
        return clause.is_negative or not clause.is_understood or not clause.states(*AGREEMENT)
    if clause.mentions(*AGREEMENT, Grammar.LATER, Answer.DOUBT):
        return False
    # A fact in words of the person's own: "Rahul has left", "it's Sharma, not Verma".
    states_a_fact = clause.mentions(Grammar.UNKNOWN) and (
        clause.states(Grammar.AUXILIARY, Grammar.REQUEST) or (Grammar.NOT, Grammar.UNKNOWN) in pairwise(clause.meanings)
    )
    return states_a_fact or clause.mentions(Cue.FACT, Cue.EDIT, Cue.STYLE)


def _agrees_with_an_exception(clauses: list[Clause]) -> bool:
    return any(clause.states(*AGREEMENT) for clause in clauses) and any(
        clause.mentions(Grammar.BUT) and not clause.is_understood for clause in clauses
    )


def _disapproves(clause: Clause) -> bool:
    if clause.mentions(Grammar.LATER, Grammar.IF):
        return False
    return clause.states(Answer.NO, Answer.BAD) or clause.denies(*AGREEMENT) or clause.meanings == [Grammar.NO]
