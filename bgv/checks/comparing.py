"""Compares a claim with its evidence. The result is only a proposal: a person decides anything adverse."""

from collections.abc import Callable, Collection, Iterable, Mapping
from datetime import date

from django.utils import timezone
from rapidfuzz import fuzz
from rapidfuzz.distance import LCSseq

from bgv.models import Outcome

Comparer = Callable[[str, str], Outcome]  # takes what was claimed, and what was found

SAME_DATE_DAYS = 31  # people remember the month, and employers count notice periods differently
MAJOR_DATE_DAYS = 183
ALIKE = 85  # of 100: a slip of a letter or two
WORST_FIRST = [Outcome.MAJOR_DISCREPANCY, Outcome.MINOR_DISCREPANCY, Outcome.VERIFIED]
FILLERS = {"the", "of", "and", "in", "pvt", "private", "ltd", "limited", "llp", "inc"}
PUNCTUATION = str.maketrans(dict.fromkeys(".,-–/&()'’\"", " "))


def words_of(text: str) -> list[str]:
    words = text.casefold().translate(PUNCTUATION).split()
    return [word for word in words if word not in FILLERS] or words


def may_be_one_word(one: str, other: str) -> bool:
    """One may be short for the other, as "sr" is for "senior"."""
    return one[0] == other[0] and LCSseq.similarity(one, other) == min(len(one), len(other))


def compare_wording(claimed: str, found: str) -> Outcome:
    """Case, punctuation and "Pvt Ltd" do not count. A word more, an abbreviation or a misspelling is minor."""
    shorter, longer = sorted([words_of(claimed), words_of(found)], key=lambda words: (len(words), words))
    if "".join(shorter) == "".join(longer):
        return Outcome.VERIFIED
    is_part = shorter and all(any(may_be_one_word(word, other) for other in longer) for word in shorter)
    is_alike = fuzz.ratio(" ".join(sorted(shorter)), " ".join(sorted(longer))) >= ALIKE
    return Outcome.MINOR_DISCREPANCY if is_part or is_alike else Outcome.MAJOR_DISCREPANCY


def compare_loosely(claimed: str, found: str) -> Outcome:
    """For what people often misremember and gain nothing by, such as an employee code."""
    return Outcome.VERIFIED if compare_wording(claimed, found) == Outcome.VERIFIED else Outcome.MINOR_DISCREPANCY


def compare_dates(claimed: str, found: str) -> Outcome:
    """No date means that it has not ended, so it counts from today, and never agrees with one that has."""
    one, other = (date.fromisoformat(day) if day else timezone.localdate() for day in (claimed, found))
    days = abs(one - other).days
    if days <= SAME_DATE_DAYS and bool(claimed) == bool(found):
        return Outcome.VERIFIED
    return Outcome.MINOR_DISCREPANCY if days < MAJOR_DATE_DAYS else Outcome.MAJOR_DISCREPANCY


def compare_years(claimed: str, found: str) -> Outcome:
    """A degree is often awarded in the year after its last exam."""
    outcomes = {0: Outcome.VERIFIED, 1: Outcome.MINOR_DISCREPANCY}
    return outcomes.get(abs(int(claimed) - int(found)), Outcome.MAJOR_DISCREPANCY)


def propose(fields: Collection[str], comparisons: Iterable[Mapping[str, str]]) -> str:
    """The worst outcome of any field in any evidence. Nothing, if all agrees but part of the claim is unconfirmed."""
    compared = [(field, outcome) for each in comparisons for field, outcome in each.items()]
    worst = min((outcome for _field, outcome in compared), key=WORST_FIRST.index, default="")  # type: ignore[arg-type]
    is_whole = set(fields) <= {field for field, _outcome in compared}
    return worst if is_whole or worst != Outcome.VERIFIED else ""
