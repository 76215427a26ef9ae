"""Which lines of a PAN card hold its fields, judged by labels and position, and what they say."""

import datetime
import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from stdnum.in_ import pan as pan_number

from bgv.cards.lines import Line

DEPARTMENT, GOVERNMENT, CAPTION = "Income Tax Department", "Govt. of India", "Permanent Account Number"
AS_LETTER = str.maketrans("012568l", "OIZSGBI")
AS_DIGIT = str.maketrans("OILZSB", "011258")
DATE = re.compile(r"(?<!\d)(\d\d)[/.-](\d\d)[/.-]((?:18|19|20)\d\d)(?!\d)")
MOST_OF_A_DATE = re.compile(r"(?=.*/)[\d/]{7,10}")
NAME_LABEL = re.compile(r"(?:^|[/ ])name:?$", re.IGNORECASE)


@dataclass(frozen=True)
class Layout:
    """The lines that hold each field. A long name takes more than one."""

    number: Line | None
    name: list[Line]
    father_name: list[Line]
    date: Line | None


def parse_pan(text: str) -> str | None:
    """The PAN that a line consists of. Each position is a letter or a digit, which settles O against 0."""
    text = re.sub(r"[\W_]", "", text)
    if len(text) != 10 or sum(map(str.isdigit, text[5:9])) < 2 or sum(map(str.isalpha, text[:5])) < 2:
        return None
    letters, digits = text.translate(AS_LETTER).upper(), text.upper().translate(AS_DIGIT)
    pan = letters[:5] + digits[5:9] + letters[9]
    return pan if pan_number.is_valid(pan) else None


def parse_date(text: str) -> datetime.date | None:
    if not (match := DATE.search(text.replace(" ", "").upper().translate(AS_DIGIT))):
        return None
    day, month, year = map(int, match.groups())
    try:
        return datetime.date(year, month, day)
    except ValueError:
        return None


def parse_name(lines: list[Line], *, person: bool) -> str | None:
    if any(line.cut_off for line in lines):
        return None
    text = " ".join(line.text for line in lines)
    text = text.translate(AS_LETTER) if person else re.sub(r"(?<=\S)(?=\()|(?<=\))(?=\w)", " ", text)
    return " ".join(re.sub(" ?' ?", "'", text.upper()).split()).strip(" -,:/*'") or None


def is_persons(pan: str | None) -> bool:
    return pan is None or pan[3] == "P"


def is_caption(line: Line) -> bool:
    """The words printed above the number."""
    return line.reads(CAPTION) or line.mentions(f"{CAPTION} Card")


def locate(lines: list[Line]) -> Layout:
    """Every generation of the card prints the holder, then the parent, then the date, down its left side."""
    lines = sorted(lines, key=lambda line: line.middle)
    number = _first(lines, lambda line: parse_pan(line.text)) or _first(lines, _looks_like_number)
    date = _first(lines, _looks_like_date)
    heading = _first(lines, lambda line: line.mentions(DEPARTMENT))
    name_label = _first(lines, lambda line: NAME_LABEL.search(line.text) and not _is_parent_label(line))
    parent_label = _first(lines, _is_parent_label)

    top = name_label or heading
    end = top and (date or _label_below_names(lines, top))
    if top is None or end is None:
        return Layout(number, [], [], date)
    names = [line for line in lines if _is_name(line) and _follows(line, top) and line.middle < end.middle]
    names = [line for line in names if heading is None or line.middle > heading.bottom]
    margin = date.left if date else min((line.left for line in names), default=0)
    names = [line for line in names if abs(line.left - margin) < 3 * line.height and not _continues(line, names)]

    if number and not is_persons(parse_pan(number.text)):
        split = len(names)
    elif parent_label:
        split = sum(not _follows(line, parent_label) for line in names)
    else:
        split = _holders_share(names, top, end, labelled=name_label is not None)
    return Layout(number, _whole_rows(names[:split], lines), _whole_rows(names[split:], lines), date)


def _first(lines: list[Line], test: Callable[[Line], object]) -> Line | None:
    return next(filter(test, lines), None)


def _label_below_names(lines: list[Line], top: Line) -> Line | None:
    below = [line for line in lines if line.top > top.bottom and line.left < top.left + 3 * top.height]
    return _first(below, lambda line: line.mentions("Date of") or is_caption(line))


def _whole_rows(starts: list[Line], lines: list[Line]) -> list[Line]:
    """Each of these lines and what continues it: widely spaced words come as lines of their own."""
    rows = []
    for start in starts:
        rows.append(start)
        for line in sorted(lines, key=lambda line: line.left):
            if line.text.isupper() and _continues(line, rows[-1:]):
                rows.append(line)
    return rows


def _continues(line: Line, others: list[Line]) -> bool:
    before = [other for other in others if other.top < line.middle < other.bottom and other.left < line.left]
    return any(abs(line.left - other.right) < other.height for other in before)


def _holders_share(names: list[Line], top: Line, end: Line, *, labelled: bool) -> int:
    """How many of these lines are the holder's, when no label shows where the parent's begin."""
    if len(names) == 1:
        # A lone name low on the card is the parent's: the holder's line was missed.
        return int(names[0].middle < (top.middle + end.middle) / 2)
    gaps = [(below.middle - above.middle) / above.height for above, below in pairwise(names)]
    if not gaps or (labelled and max(gaps) < 1.5):  # no room for a label between them
        return len(names)
    return gaps.index(max(gaps)) + 1


def _follows(line: Line, label: Line) -> bool:
    """A value stands under its label on a card, and beside it, perhaps a little higher, in an e-PAN's table."""
    return line.middle > (label.top - 1.5 * line.height if line.left > label.right else label.middle)


def _looks_like_number(line: Line) -> bool:
    """A PAN, or most of one."""
    return bool(re.fullmatch(r"[A-Z][A-Z01]{0,5}\d{3,5}[A-Z]?|\d{3,4}[A-Z]", line.text.replace(" ", "")))


def _looks_like_date(line: Line) -> bool:
    """A date or most of one, other than the day of issue."""
    return bool(parse_date(line.text) or MOST_OF_A_DATE.fullmatch(line.text)) and not line.mentions("issue")


def _is_parent_label(line: Line) -> bool:
    return line.mentions("Father's Name") or line.mentions("Mother's Name")


def _is_name(line: Line) -> bool:
    """Names are printed in capitals. Hindi comes out as stray Latin letters, but never confidently."""
    characters = line.text.replace(" ", "")
    capitals = sum(map(str.isupper, characters))
    if capitals < max(2, 0.7 * len(characters)) or line.certainty < (0.8 if capitals < 4 else 0.2):
        return False
    return not (parse_pan(line.text) or _looks_like_number(line) or line.reads(GOVERNMENT) or line.reads(DEPARTMENT))
