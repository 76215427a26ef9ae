"""From a file or pasted text to a table of people, still as text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from django.utils.translation import gettext as _

from core.isolation import ChildFailed, ChildProcess
from employers.errors import Refused
from employers.lists.headings import find_columns, is_header

MB = 1024 * 1024
MOST_PEOPLE = 5000
LARGEST_FILE = 5 * MB
MOST_COLUMNS = 200
LONGEST_CELL = 300
HEADER_WITHIN = 30  # rows that are not empty
SEPARATORS = ",;\t|"
WORKBOOK_SIGNS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # XLSX or ODS; XLS, or any of them under a password
INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")

workbook_reader = ChildProcess(seconds=20, megabytes=400)

NumberedRows = Iterator[tuple[int, list[str]]]


@dataclass(frozen=True)
class Table:
    headings: list[str]  # of the columns that were read
    people: list[tuple[int, dict[str, str]]]  # each row's number and its cells by field, up to one too many


def read_file(content: bytes) -> Table:
    if len(content) > LARGEST_FILE:
        raise Refused(_("That file is larger than 5 MB. Please keep only the columns that are needed."))
    table = read_workbook(content) if content.startswith(WORKBOOK_SIGNS) else read_separated(decode(content))
    if table is None:
        raise Refused(_("We found no row of headings with both “Name” and “Email”. Please add one above the people."))
    return table


def read_pasted(text: str) -> Table:
    return read_separated(text) or Table([], list(islice(people_in_lines(text), MOST_PEOPLE + 1)))


def decode(content: bytes) -> str:
    from charset_normalizer import from_bytes

    text = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if text is None:
        raise Refused(_("That is not a spreadsheet that we can read. Please save it as XLSX or CSV."))
    return str(text)


def read_workbook(content: bytes) -> Table | None:
    try:
        tables = workbook_reader.call("employers.lists.workbooks:find_tables", content)
    except ChildFailed:
        causes = _("It may be damaged or too large, have a password, or have cells far from the list.")
        raise Refused(_("We could not open that workbook.") + " " + causes) from None
    if tables is None:
        raise Refused(_("That workbook is too large. Please copy just the list into a new one."))
    with_people = [name for name, table in tables.items() if table.people]
    if len(with_people) > 1:
        raise Refused(_("More than one sheet lists people (%s). Please keep only one.") % ", ".join(with_people))
    return max(tables.values(), key=lambda table: len(table.people), default=None)


def read_separated(text: str) -> Table | None:
    """The separator is the one under which a row of headings appears."""
    for separator in SEPARATORS:
        if any(is_header(cells) for _number, cells in opening_rows(text, separator)):
            return find_table(separated_rows(text, separator))
    return None


def separated_rows(text: str, separator: str) -> Iterator[list[str]]:
    """Strict, since a quote that is left open would swallow the people after it without a word."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for row in reader:
            yield row
            line = reader.line_num + 1
    except csv.Error:
        raise Refused(_("Line %d has a quotation mark that is not closed, or is in the wrong place.") % line) from None


def opening_rows(text: str, separator: str) -> NumberedRows:
    reader = csv.reader(io.StringIO(text[: csv.field_size_limit()], newline=""), delimiter=separator)
    return islice(filled_rows(reader), HEADER_WITHIN)


def tidy(cell: str) -> str:
    return " ".join(INVISIBLE.sub("", cell[:LONGEST_CELL]).split())


def filled_rows(rows: Iterable[list[str]]) -> NumberedRows:
    for number, row in enumerate(rows, 1):
        if any(row) and any(cells := [tidy(cell) for cell in row[:MOST_COLUMNS]]):
            yield number, cells


def find_table(rows: Iterable[list[str]]) -> Table | None:
    """It refuses nothing, since it also runs in the child process, which cannot translate."""
    filled = filled_rows(rows)
    header = next((cells for _number, cells in islice(filled, HEADER_WITHIN) if is_header(cells)), None)
    if header is None:
        return None
    columns = find_columns(header)
    entries = (
        (number, {field: cells[position] for position, field in columns.items() if position < len(cells)})
        for number, cells in filled
        if cells != header  # repeated on each printed page
    )
    people = ((number, person) for number, person in entries if any(person.values()))
    return Table([header[position] for position in columns], list(islice(people, MOST_PEOPLE + 1)))


def people_in_lines(text: str) -> Iterator[tuple[int, dict[str, str]]]:
    """With no headings: "Asha Rao, asha@…", "asha@… Asha Rao", or a mail program's "Asha Rao <asha@…>; …"."""
    for number, line in enumerate(text.splitlines(), 1):
        for entry in re.split(r"(?<=>)[;,]", line) if line.count("@") > 1 else [line]:
            words = tidy(re.sub(r'[,;|<>"]', " ", entry)).split()
            emails = [word for word in words if "@" in word]
            cut = words.index(emails[0]) if emails else len(words)
            before, after = ([word for word in side if is_wordy(word)] for side in (words[:cut], words[cut:]))
            if words:
                yield number, {"name": " ".join(before or after), "email": " ".join(emails)}


def is_wordy(word: str) -> bool:
    return any(map(str.isalpha, word)) and not re.search(r"[\d@]", word)
