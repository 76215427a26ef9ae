"""Joining dates. The day comes before the month, as in India."""

import calendar
import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta

from django.utils import timezone

EXCEL_EPOCH = date(1899, 12, 30)
PLAUSIBLE_YEARS = range(1950, 2100)
MONTHS = {name.casefold(): n for names in (calendar.month_name, calendar.month_abbr) for n, name in enumerate(names)}
MONTHS["sept"] = 9
FILLERS = {name.casefold() for name in (*calendar.day_name, *calendar.day_abbr)} | {"st", "nd", "rd", "th", "of"}
YEARS_AHEAD = 10  # a two-digit year further off than this is in the last century
TIME = re.compile(r"[ t]\d{1,2}:\d\d.*")
IN_FIGURES = re.compile(r"(\d{1,2})\W{1,3}(\d{1,2})\W{1,3}(\d{4}|\d\d)\b")


def read_date(text: str) -> date | None:
    """One whole day and nothing else: "15-20 Jan" and "2nd week Feb 2027" are not dates."""
    text = TIME.sub("", text.casefold())
    parts = [part for part in re.findall(r"\d+|[^\W\d_]+", text) if part not in FILLERS]
    match parts:
        case [serial] if len(serial) == 5 and serial.isdecimal():  # Excel's count of days
            found = EXCEL_EPOCH + timedelta(days=int(serial))
            return found if found.year in PLAUSIBLE_YEARS else None
        case [run] if len(run) == 8:
            return make_date(run[:4], run[4:6], run[6:]) or make_date(run[4:], run[2:4], run[:2])
        case [month, day, year] if month in MONTHS:  # "Jan 15-20" is a span of days
            return make_date(year, month, day) if len(year) == 4 or re.search("[,'’]", text) else None
        case [first, month, last]:
            return make_date(first, month, last) if len(first) == 4 else make_date(last, month, first)
    return None


def make_date(year: str, month: str, day: str) -> date | None:
    with suppress(ValueError, OverflowError):
        found = date(full_year(year), MONTHS.get(month) or int(month), int(day))
        return found if found.year in PLAUSIBLE_YEARS else None
    return None


def full_year(year: str) -> int:
    latest = timezone.now().year + YEARS_AHEAD
    return latest - (latest - int(year)) % 100 if len(year) == 2 else int(year)


def sign_of_month_first(heading: str, cells: Sequence[str]) -> str:
    """The heading or the date that shows that this column has the month first, if there is one."""
    return heading if re.search(r"\bmm\W?dd", heading, re.IGNORECASE) else next(filter(is_month_first, cells), "")


def is_order_assumed(heading: str, cells: Sequence[str]) -> bool:
    """Some dates could be read either way, and nothing in the column says which."""
    is_day_first = "dd" in heading.casefold() or any(int(at[1]) > 12 for at in map(IN_FIGURES.match, cells) if at)
    return not is_day_first and not sign_of_month_first(heading, cells) and any(map(depends_on_order, cells))


def is_month_first(text: str) -> bool:
    """Only a date such as 01/25/2027 shows the order."""
    figures = IN_FIGURES.match(text)
    return figures is not None and int(figures[1]) <= 12 < int(figures[2]) <= 31


def depends_on_order(text: str) -> bool:
    figures = IN_FIGURES.match(text)
    return figures is not None and int(figures[1]) != int(figures[2])
