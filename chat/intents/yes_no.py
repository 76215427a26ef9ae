"""A plain yes or no."""

from chat.intents.spelling import split_words
from chat.intents.vocabulary import Clause, Vocabulary
from chat.intents.words.grammar import Grammar
from chat.intents.words.yes_no import ANSWERS, Answer

VOCABULARY = Vocabulary(ANSWERS)
AGREEMENT = (Answer.YES, Answer.GOOD, Answer.PROCEED)
RESERVATIONS = (Grammar.UNKNOWN, Grammar.BUT, Grammar.IF, Grammar.LATER, Grammar.WH, Grammar.ABOUT, Answer.DOUBT)
# In an agreement, these say that all is well as it stands.
CONTENTMENT = frozenset({"no", "not", "nothing", "nahi", "zero", "lgtm", "good", "fine", "works"})


def read_yes_no(text: str) -> bool | None:
    """True or False for a plain yes or no; None when the message says anything more, or both."""
    if text.strip().lower() in ("n", "na"):  # elsewhere in a message these mean "and" and "isn't it"
        return False
    return plain_answer(VOCABULARY.read(split_words(text)))


def read_confirmation(text: str) -> bool | None:
    """Like `read_yes_no`, for a step that cannot be undone. There, "ok, looks good" and "no changes" are no yes."""
    agrees = read_yes_no(text)
    if not agrees:
        return agrees
    words = split_words(text)
    is_content = CONTENTMENT.intersection(words) or any(clause.states(Answer.GOOD) for clause in VOCABULARY.read(words))
    return None if is_content else True


def plain_answer(clauses: list[Clause]) -> bool | None:
    """The answer on which all the clauses agree, if they hold nothing else."""
    if any(_has_reservations(clause) for clause in clauses):
        return None
    agrees = any(clause.states(*AGREEMENT) for clause in clauses)
    refuses = any(clause.is_negative or clause.states(Answer.NO, Answer.BAD) for clause in clauses)
    return agrees if agrees != refuses else None


def _has_reservations(clause: Clause) -> bool:
    if clause.is_question or clause.mentions(Grammar.QUESTION_MARK, *RESERVATIONS):
        return True
    if clause.is_negative:  # "no wrong" is a refusal without its comma; "not wrong" is none
        return clause.denies(Answer.BAD) and clause.opening not in (Grammar.NO, Grammar.NAHI)
    # "I would approve" has not approved, and "I want it correct" does not say that it is.
    is_wish = clause.states(Grammar.REQUEST) and not clause.states(Answer.YES, Answer.PROCEED)
    return is_wish or _is_hypothetical(clause)


def _is_hypothetical(clause: Clause) -> bool:
    return Grammar.AUXILIARY in clause.meanings[:-1]  # in last place it only echoes: "yes it does"
