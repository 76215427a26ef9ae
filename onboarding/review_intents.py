"""What a person wants done with the profile that they are reviewing."""

from enum import StrEnum
from pathlib import Path

from chat.intents.classifier import Classifier
from chat.intents.spelling import split_words
from chat.intents.vocabulary import Clause, Vocabulary
from chat.intents.words.grammar import Grammar
from chat.intents.words.yes_no import Answer
from chat.intents.yes_no import AGREEMENT, plain_answer
from onboarding.review_words import REVIEW, Cue

VOCABULARY = Vocabulary(REVIEW)
# Beside the intents: a remark ("I read it twice") may go with an approval, and what is unsure ("let me see") may not.
LABELS = ("approve", "reject", "change", "question", "remark", "unsure")
EXAMPLES = Path(__file__).parent / "examples" / "review"
CLASSIFIER = Classifier({label: EXAMPLES / f"{label}.txt" for label in LABELS}, VOCABULARY)
RESERVATIONS = (Grammar.QUESTION_MARK, Grammar.BUT, Grammar.IF, Grammar.LATER, Answer.DOUBT)
OBJECTIONS = (Cue.REJECT, Cue.EDIT, Cue.STYLE, Cue.FACT, Answer.NO, Answer.BAD)
POSSIBLE, LIKELY, SURE = 0.35, 0.55, 0.75


class ReviewIntent(StrEnum):
    APPROVE = "approve"
    REJECT = "reject"
    CHANGE = "change"
    QUESTION = "question"


def read_review_intent(text: str) -> ReviewIntent | None:
    """The intent of a reply to a profile, or None when unsure. An approval must leave nothing else to settle."""
    words = split_words(text)
    clauses = VOCABULARY.read(words)
    is_plain_yes = plain_answer(clauses) and not any(clause.mentions(*Cue) for clause in clauses)
    if is_plain_yes or _approves(_without_second_thoughts(clauses)):
        return ReviewIntent.APPROVE
    guess = CLASSIFIER.guess(words, at_least=POSSIBLE) if words else None
    if guess == "approve":  # yet it is none, so a clause objects: "great, Meera resigned"
        objections = (CLASSIFIER.guess(clause.words, at_least=LIKELY) for clause in clauses)
        guess = next((each for each in objections if each in ("change", "question")), None)
    return ReviewIntent(guess) if guess in ("reject", "change", "question") else None


def _without_second_thoughts(clauses: list[Clause]) -> list[Clause]:
    """Leave out what the person takes back: "I was going to edit, but it's fine"."""
    for index, clause in enumerate(clauses):
        if index and clause.mentions(Grammar.BUT) and clauses[index - 1].states(Cue.AT_FIRST):
            rest = Clause(clause.terms[1:])
            return [*clauses[: index - 1], rest, *clauses[index + 1 :]]
    return clauses


def _approves(clauses: list[Clause]) -> bool:
    """The whole reads as an approval, and so does each clause, unless it is a mere remark."""
    whole = [word for clause in clauses for word in (",", *clause.words)][1:]
    if not whole or any(map(_holds_back, clauses)):
        return False
    # A word that no approval has been seen to hold could mean anything, so something else must say yes.
    says_yes = any(clause.states(*AGREEMENT) and _is_familiar(clause) for clause in clauses)
    if not (says_yes or all(map(_is_familiar, clauses))):
        return False
    reads_as_one = CLASSIFIER.guess(whole, at_least=LIKELY if says_yes else SURE) == "approve"
    return reads_as_one and all(map(_goes_with_approval, clauses))


def _holds_back(clause: Clause) -> bool:
    if clause.is_question or clause.mentions(*RESERVATIONS):
        return True
    return clause.states(*OBJECTIONS) or (clause.denies(*AGREEMENT) and clause.opening is not Grammar.NO)


def _is_familiar(clause: Clause) -> bool:
    return CLASSIFIER.is_familiar(clause.unknown_words, "approve", "remark")


def _goes_with_approval(clause: Clause) -> bool:
    if set(clause.meanings) <= {Grammar.NO, Grammar.ASIDE, Grammar.FILLER, *AGREEMENT}:
        return True  # the "no" of "no, go ahead" answers "is there anything to change?"
    chances = CLASSIFIER.chances(clause.words)
    if _is_familiar(clause) and not clause.mentions(Cue.PART):
        return chances["approve"] + chances["remark"] >= POSSIBLE
    return chances["remark"] + chances["approve"] * clause.states(*AGREEMENT) >= LIKELY
