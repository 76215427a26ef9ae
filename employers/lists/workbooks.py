"""Runs in a child process: a small workbook can claim a range of cells that would fill any memory."""

import io
import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from zipfile import ZipFile

from python_calamine import CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from employers.lists.layouts import MONTH_ONLY, PADDED, Layout, read_layout
from employers.lists.tables import MB, Table, filled_rows, find_header, find_table

LARGEST_UNPACKED = 60 * MB
MOST_CELLS = 1_000_000


def find_tables(content: bytes) -> dict[str, Table] | None:
    """The visible sheets' tables by name, or None if there are too many bytes or cells."""
    if content.startswith(b"PK") and unpacked_size(content) > LARGEST_UNPACKED:
        return None
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
    tables: dict[str, Table] = {}
    cells = 0
    for name in (about.name for about in workbook.sheets_metadata if about.visible == SheetVisibleEnum.Visible):
        sheet = workbook.get_sheet_by_name(name)
        cells += (sheet.total_height + 1) * (sheet.total_width + 1)
        if cells > MOST_CELLS:
            return None
        if find_header(filled_rows(rows_as_shown(sheet, Layout()))):
            layout = read_layout(content, name)
            if table := find_table(rows_as_shown(sheet, layout), hidden_rows=layout.hidden_rows):
                # A doubtful table is read only if it is the only one, so a later one's cells can stay here.
                is_needed = table.lists_people("email", "phone") or not any(other.numbers for other in tables.values())
                tables[name] = table if is_needed else replace(table, columns={})
        if sum(table.lists_people("email") for table in tables.values()) > 1:  # enough to refuse it
            break
    return tables


def unpacked_size(archive: bytes) -> int:
    return sum(part.file_size for part in ZipFile(io.BytesIO(archive)).filelist)


def rows_as_shown(sheet: CalamineSheet, layout: Layout) -> Iterator[list[str]]:
    margin = sheet.start[1] if sheet.start else 0  # calamine leaves out the empty columns on the left
    for number, row in enumerate(sheet.iter_rows(), 1):
        cells = (
            as_shown(cell, layout.formats.get((number, position), "")) for position, cell in enumerate(row, margin)
        )
        yield [*[""] * margin, *cells]


def as_shown(cell: object, number_format: str) -> str:
    if isinstance(cell, date):
        return f"{cell:%b %Y}" if MONTH_ONLY.fullmatch(number_format) else f"{cell:%Y-%m-%d}"
    if not isinstance(cell, int | float) or cell % 1:
        return str(cell)
    digits = str(int(cell))  # a phone number or an id that Excel made into a number
    padded = PADDED.fullmatch(number_format)
    return re.sub(r'["\\]', "", padded[1]) + digits.zfill(len(padded[2])) if padded else digits
