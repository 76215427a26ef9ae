"""From a file or pasted text to a table of people, still as text."""

import csv
import io
import re
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, dropwhile, islice, product
from string import ascii_uppercase
from typing import Any, Self

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from core.isolation import ChildFailed, ChildProcess
from employers.errors import NotAllowed
from employers.lists.headings import fields_in, is_never_needed, meaning_of
from employers.lists.lines import people_in_lines

MB = 1024 * 1024
MOST_PEOPLE = 5000
LARGEST_FILE = 5 * MB
TOO_LARGE = gettext_lazy("That file is larger than 5 MB. Please keep only the columns that are needed.")
MOST_COLUMNS = 200
LETTERS = [*ascii_uppercase, *map("".join, product(ascii_uppercase, repeat=2))][:MOST_COLUMNS]
LONGEST_CELL = 300
LONGEST_HEADING = 80
ALWAYS_KEPT = 12  # columns, those with the likeliest headings
MOST_SPARE_TEXT = 2 * MB  # in all the others
MOST_PIECES = 8  # of a line with no headings
HEADER_WITHIN = 30  # rows that are not empty
SEPARATORS = ",;\t|"
WORKBOOK_SIGNS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # XLSX or ODS; XLS, or any of them under a password
ADDRESS = re.compile(r"[^(]*\w@\w")  # in brackets, it is a heading's example
PHONE_NUMBER = re.compile(r"[^(]*\d(?:[ -]?\d){9}")
INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")

workbook_reader = ChildProcess(seconds=20, megabytes=400)

NumberedRows = Iterator[tuple[int, list[str]]]


@dataclass(frozen=True)
class Column:
    heading: str
    text: str  # a line for each cell: as separate strings, a wide sheet would take many times the memory

    @property
    def cells(self) -> list[str]:
        return self.text.split("\n")


@dataclass(frozen=True)
class Table:
    columns: dict[str, Column]  # by letter, without the empty ones
    numbers: list[int]  # of its rows, up to one too many
    hidden: int = 0  # rows that were left out
    has_headings: bool = True
    sheet: str = ""  # its name, if another sheet might have been meant

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> Self:
        columns = {letter: Column(**column) for letter, column in stored["columns"].items()}
        return replace(cls(**stored), columns=columns)

    def lists_people(self, *reached_by: str) -> bool:
        return names_people((column.heading for column in self.columns.values()), *reached_by)


def read_file(content: bytes) -> Table:
    if len(content) > LARGEST_FILE:
        raise NotAllowed(TOO_LARGE)
    table = read_workbook(content) if content.startswith(WORKBOOK_SIGNS) else read_separated(decode(content))
    if table is None:
        raise NotAllowed(
            _("We found no row of headings such as “Name” and “Email” or “Mobile”. Please add one above the people.")
        )
    return require_people(table)


def read_pasted(text: str) -> Table:
    return require_people(read_separated(text) or read_lines(text))


def read_lines(text: str) -> Table:
    header = ["Name", "Email", "Mobile", *(_("Other text %d") % number for number in range(1, MOST_PIECES + 1))]
    rows = ((number, list(map(tidy, cells))) for number, cells in people_in_lines(text))
    return replace(gather(header, rows), has_headings=False)


def require_people(table: Table) -> Table:
    if table.hidden and not table.numbers:
        raise NotAllowed(_("Everyone in this list is hidden, by a filter or by hand. Please show the rows to invite."))
    if not table.numbers:
        raise NotAllowed(_("There is nobody in this list."))
    if len(table.numbers) > MOST_PEOPLE:
        raise NotAllowed(_("A list can have 5,000 people at most. Please split it."))
    return table


def decode(content: bytes) -> str:
    from charset_normalizer import from_bytes

    text = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if text is None:
        raise NotAllowed(_("That is not a spreadsheet that we can read. Please save it as XLSX or CSV."))
    return str(text)


def read_workbook(content: bytes) -> Table | None:
    try:
        tables = workbook_reader.call("employers.lists.workbooks:find_tables", content)
    except ChildFailed:
        causes = _("It may be damaged or too large, have a password, or have cells far from the list.")
        raise NotAllowed(_("We could not open that workbook.") + " " + causes) from None
    if tables is None:
        raise NotAllowed(_("That workbook is too large. Please copy just the list into a new one."))
    filled = [name for name, table in tables.items() if table.numbers]
    with_emails, with_phones = ([name for name in filled if tables[name].lists_people(by)] for by in ("email", "phone"))
    lists = with_emails or with_phones or filled
    if len(lists) > 1:
        raise NotAllowed(_("More than one sheet lists people (%s). Please keep only one.") % ", ".join(lists))
    if not lists:
        return next(iter(tables.values()), None)
    return replace(tables[lists[0]], sheet=lists[0] if len(filled) > 1 else "")


def read_separated(text: str) -> Table | None:
    """The separator is the one under which the most headings are understood."""
    headers = {separator: header for separator in SEPARATORS if (header := find_header(opening_rows(text, separator)))}
    if not headers:
        return None
    return find_table(separated_rows(text, max(headers, key=lambda separator: len(fields_in(headers[separator])))))


def separated_rows(text: str, separator: str) -> Iterator[list[str]]:
    """Strict, since a quote that is left open would swallow the people after it silently."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for row in reader:
            yield row
            line = reader.line_num + 1
    except csv.Error:
        raise NotAllowed(
            _("Line %d has a quotation mark that is not closed, or is in the wrong place.") % line
        ) from None


def opening_rows(text: str, separator: str) -> NumberedRows:
    reader = csv.reader(io.StringIO(text[: csv.field_size_limit()], newline=""), delimiter=separator)
    return filled_rows(reader)


def tidy(cell: str) -> str:
    return " ".join(INVISIBLE.sub("", cell[:LONGEST_CELL]).split())


def filled_rows(rows: Iterable[list[str]]) -> NumberedRows:
    for number, row in enumerate(rows, 1):
        if any(row) and any(cells := [tidy(cell) for cell in row[:MOST_COLUMNS]]):
            yield number, cells


def names_people(headings: Iterable[str], *reached_by: str) -> bool:
    fields = fields_in(headings)
    return not (fields.isdisjoint(reached_by) or fields.isdisjoint({"name", "first_name"}))


def find_header(rows: NumberedRows) -> list[str] | None:
    """Emails are looked for first, since a title above them may well have a name and a phone number."""
    opening = [cells for _number, cells in islice(rows, HEADER_WITHIN)]
    return header_with(opening, "email", ADDRESS) or header_with(opening, "phone", PHONE_NUMBER)


def header_with(opening: list[list[str]], field: str, address: re.Pattern[str]) -> list[str] | None:
    """The row with headings for a name and this field. Failing that, one with any heading, above the first address."""
    above: list[str] = []
    doubtful = None
    for cells in opening:
        has_address, is_wide = any(map(address.match, cells)), sum(map(bool, cells)) > 1
        if not has_address and names_people(cells, field):
            return cells
        if has_address and is_wide and doubtful is None:
            doubtful = above
        above = cells if is_wide and not has_address else []
    is_known = any(meaning and not meaning.is_guess for meaning in map(meaning_of, doubtful or []))
    return doubtful if is_known else None


def find_table(rows: Iterable[list[str]], hidden_rows: Container[int] = ()) -> Table | None:
    """It refuses nothing, since it also runs in the child process, which cannot translate."""
    filled = filled_rows(rows)
    opening = list(islice(filled, HEADER_WITHIN))
    if header := find_header(iter(opening)):
        below = dropwhile(lambda row: row[1] != header, chain(opening, filled))
        return gather(header, (row for row in below if row[1] != header), hidden_rows)  # it may be on each page
    return None


def gather(header: list[str], rows: NumberedRows, hidden_rows: Container[int] = ()) -> Table:
    """Of a very wide sheet, the bulkiest of the unlikely columns are dropped: the web process has no room for them."""
    texts = {position: bytearray() for position, heading in enumerate(header) if not is_never_needed(heading)}
    understood = {position: meaning for position in texts if (meaning := meaning_of(header[position]))}
    likeliest = sorted(understood, key=understood.__getitem__)[:ALWAYS_KEPT]
    spare = {position: text for position, text in texts.items() if position not in likeliest}
    # A row with only a serial number is empty.
    significant = set(understood if names_people(header, "email", "phone") else texts)
    numbers: list[int] = []
    hidden = 0
    for number, cells in rows:
        if not any(cell and (position in significant or "@" in cell) for position, cell in enumerate(cells)):
            continue
        if number in hidden_rows:
            hidden += 1
            continue
        numbers.append(number)
        for position, text in texts.items():
            text.extend(f"{cells[position] if position < len(cells) else ''}\n".encode())
        while sum(map(len, spare.values())) > MOST_SPARE_TEXT:
            bulkiest = max(spare, key=lambda position: len(spare[position]))
            del spare[bulkiest], texts[bulkiest]
        if len(numbers) > MOST_PEOPLE:
            break
    columns = {
        LETTERS[position]: Column(distinct_heading(header, position), text[:-1].decode())
        for position, text in texts.items()
        if text.strip()
    }
    return Table(columns, numbers, hidden)


def distinct_heading(header: list[str], position: int) -> str:
    """A blank or repeated one gets its column's letter."""
    heading = header[position][:LONGEST_HEADING]
    is_distinct = heading and header.count(header[position]) == 1
    return heading if is_distinct else f"{heading} [column {LETTERS[position]}]".lstrip()
