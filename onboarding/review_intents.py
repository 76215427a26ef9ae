"""What a person wants done with the profile that they are reviewing."""

from enum import StrEnum

from chat.intents.spelling import split_words
from chat.intents.vocabulary import Clause, Vocabulary
from chat.intents.words.grammar import Grammar
from chat.intents.words.yes_no import Answer
from chat.intents.yes_no import plain_answer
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
    answer = None if any(clause.mentions(*Cue) for clause in clauses) else plain_answer(clauses)
    if answer is not None:
        return ReviewIntent.APPROVE if answer else ReviewIntent.REJECT
    statements = [clause for clause in clauses if not clause.is_question]
    asks = len(statements) < len(clauses)
    if any(_asks_for_an_edit(clause) for clause in clauses):
        return ReviewIntent.CHANGE
    if any(clause.states(Cue.REJECT) and not clause.mentions(Cue.PART, Grammar.IF) for clause in statements):
        return ReviewIntent.REJECT
    if asks:
        return ReviewIntent.QUESTION
    if any(_corrects_something(clause) for clause in statements):
        return ReviewIntent.CHANGE
    if any(_disapproves(clause) for clause in statements):
        return ReviewIntent.REJECT
    return None


def _asks_for_an_edit(clause: Clause) -> bool:
    return clause.states(Cue.EDIT, Answer.CHANGE, Cue.STYLE) and not clause.is_question


def _corrects_something(clause: Clause) -> bool:
    if clause.mentions(Cue.PART):
        return clause.is_negative or not clause.states(Answer.YES)
    return clause.mentions(Cue.FACT, Cue.EDIT, Cue.STYLE)


def _disapproves(clause: Clause) -> bool:
    return not clause.mentions(Grammar.LATER) and (clause.states(Answer.NO, Answer.FAULT) or clause.denies(Answer.YES))
