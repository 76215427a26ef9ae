"""A plain yes or no."""

from enum import Enum

from chat.intents.spelling import split_words
from chat.intents.vocabulary import NEGATIONS, Clause, Vocabulary
from chat.intents.words.grammar import Grammar
from chat.intents.words.yes_no import ANSWERS, Answer

VOCABULARY = Vocabulary(ANSWERS)
RESERVATIONS = (Grammar.UNKNOWN, Grammar.BUT, Grammar.IF, Grammar.LATER, Grammar.WH, Answer.DOUBT)


def read_yes_no(text: str) -> bool | None:
    """True or False for a plain yes or no; None when the message says anything more, or both."""
    if text.strip().lower() in ("n", "na"):  # elsewhere in a message these mean "and" and "isn't it"
        return False
    return plain_answer(VOCABULARY.read(split_words(text)))


def plain_answer(clauses: list[Clause]) -> bool | None:
    """The answer on which all the clauses agree, if they hold nothing else."""
    if any(clause.is_question or clause.mentions(*RESERVATIONS) or clause.states(Answer.CHANGE) for clause in clauses):
        return None
    answers = {answer for clause in clauses for answer in _answers_in(clause)}
    return answers.pop() if len(answers) == 1 else None


def _answers_in(clause: Clause) -> set[bool]:
    answers = set()
    finds_no_fault = clause.denies(Answer.FAULT, Answer.CHANGE)
    if clause.states(Answer.YES) or finds_no_fault:
        answers.add(True)
    if clause.states(Answer.NO, Answer.FAULT) or (clause.is_negative and not finds_no_fault):
        answers.add(False)
    if finds_no_fault and not _negates_only_the_fault(clause.meanings):
        answers.add(False)
    return answers


def _negates_only_the_fault(meanings: list[Enum]) -> bool:
    """True for "nothing wrong all good"; false for "not good wrong details" and "no wrong"."""
    telling = [meaning for meaning in meanings if meaning in NEGATIONS or isinstance(meaning, Answer)]
    negations = [place for place, meaning in enumerate(telling) if meaning in NEGATIONS]
    if len(negations) != 1:
        return False
    place = negations[0]
    target = place - 1 if telling[place] is Grammar.NAHI else place + 1
    return 0 <= target < len(telling) and telling[target] in (Answer.FAULT, Answer.CHANGE)
