"""Joining dates. The day comes before the month, as in India."""

import calendar
import re
from contextlib import suppress
from datetime import date, timedelta

EXCEL_EPOCH = date(1899, 12, 30)
PLAUSIBLE_YEARS = range(1950, 2100)
MONTHS = {name.casefold(): n for names in (calendar.month_name, calendar.month_abbr) for n, name in enumerate(names)}
MONTHS["sept"] = 9
TIME = re.compile(r"[ t]\d{1,2}:\d\d.*")
IN_FIGURES = re.compile(r"(\d{1,2})\W{1,3}(\d{1,2})\W{1,3}(\d{4}|\d\d)\b")


def read_date(text: str) -> date | None:
    parts = re.findall(r"\d+|[a-z]+", TIME.sub("", text.casefold()))
    month = next((MONTHS[part] for part in parts if part in MONTHS), None)
    numbers = [part for part in parts if part.isdecimal()]
    if month and len(numbers) == 2:
        numbers.insert(1, str(month))
    match numbers:
        case [serial] if len(serial) == 5 and parts == numbers:  # Excel's count of days
            found = EXCEL_EPOCH + timedelta(days=int(serial))
            return found if found.year in PLAUSIBLE_YEARS else None
        case [run] if len(run) == 8:
            return make_date(run[:4], run[4:6], run[6:]) or make_date(run[4:], run[2:4], run[:2])
        case [first, middle, last]:
            return make_date(first, middle, last) if len(first) == 4 else make_date(last, middle, first)
    return None


def make_date(year: str, month: str, day: str) -> date | None:
    full_year = int(year) + (2000 if len(year) == 2 else 0)
    with suppress(ValueError, OverflowError):
        return date(full_year, int(month), int(day)) if full_year in PLAUSIBLE_YEARS else None
    return None


def is_month_first(text: str) -> bool:
    """Only a date such as 01/25/2027 shows it."""
    figures = IN_FIGURES.match(text)
    return figures is not None and int(figures[1]) <= 12 < int(figures[2]) <= 31


def depends_on_order(text: str) -> bool:
    figures = IN_FIGURES.match(text)
    return figures is not None and int(figures[1]) != int(figures[2])
