"""The columns that verification does not need, of which the employer may keep some: a branch, say."""

import re
from collections.abc import Sequence
from typing import TypedDict

from chat.masking import MASKED, mask_identifiers
from employers.lists.columns import Chosen
from employers.lists.headings import word_set, words_of
from employers.lists.tables import Column, Table

MOST_KEPT = 10
# Those in `headings.NEVER_NEEDED` are not even read.
NAMES_A_NUMBER = word_set(
    "voter epic licence license dl ration esi esic pf epf pran abha ssn upi vpa iban acct acc ac card"
)
HOLDS_A_NUMBER = re.compile(
    rf"""
        \d (?: [ .,/-]? \d ){{8,}} (?! [\d:] )        # Aadhaar, an account, a UAN, a licence; not a date and time
      | \d [.,] \d+ e \+? \d\d                       # one of those that Excel has cut short
      | [a-z]{{3}} p [a-z] [ -]? \d{{4}} [ -]? [a-z] \b   # a person's PAN
      | \b (?: [a-z]{{5}} \d{{4}} [a-z]                 # any other PAN
             | [a-z]{{4}} 0 [a-z\d]{{3}} \d{{3}}         # IFSC
             | [a-z]{{3}} \d{{7}} | [a-z] \d{{7}} ) \b    # voter ID, passport
      | \w @ [a-z]+ \b (?! [.-] )                     # UPI
      | (?-x:{MASKED.pattern})
    """,
    re.VERBOSE | re.IGNORECASE,
)


class SpareColumn(TypedDict):
    heading: str
    may_keep: bool


def spare_columns(table: Table, chosen: Chosen) -> dict[str, SpareColumn]:
    """By letter. The language may be kept too, since it can name some that we lack."""
    used = [letter for field, letter in chosen.items() if field != "language"]
    return {
        letter: {"heading": mask_identifiers(column.heading), "may_keep": may_keep(column)}
        for letter, column in table.columns.items()
        if table.has_headings and letter not in used
    }


def may_keep(column: Column) -> bool:
    """One cell that looks like an identity or account number rules out the whole column."""
    words = words_of(column.heading) | words_of(column.heading.replace("/", ""))  # "PF/ESI", "A/c"
    return words.isdisjoint(NAMES_A_NUMBER) and not HOLDS_A_NUMBER.search(f"{column.heading}\n{column.text}")


def cells_by_row(table: Table, letters: Sequence[str]) -> dict[int, dict[str, str]]:
    """For each row's number, its filled cells by heading."""
    columns = {table.columns[letter].heading: table.columns[letter].cells for letter in letters}
    return {
        number: {heading: mask_identifiers(cells[position]) for heading, cells in columns.items() if cells[position]}
        for position, number in enumerate(table.numbers)
    }
