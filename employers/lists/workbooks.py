"""Runs in a child process: a small workbook can claim a range of cells that would fill any memory."""

import io
from datetime import date
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, SheetVisibleEnum

from employers.lists.tables import MB, Table, find_table

LARGEST_UNPACKED = 60 * MB
MOST_CELLS = 1_000_000


def find_tables(content: bytes) -> dict[str, Table] | None:
    """The visible sheets' tables by name, or None if there are too many bytes or cells.

    Only the tables go back to the web process, which has no room for a wide sheet's other columns.
    """
    if content.startswith(b"PK") and unpacked_size(content) > LARGEST_UNPACKED:
        return None
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
    tables, cells = {}, 0
    for name in (about.name for about in workbook.sheets_metadata if about.visible == SheetVisibleEnum.Visible):
        sheet = workbook.get_sheet_by_name(name)
        cells += (sheet.total_height + 1) * (sheet.total_width + 1)
        if cells > MOST_CELLS:
            return None
        if table := find_table(list(map(as_typed, row)) for row in sheet.iter_rows()):
            tables[name] = table
        if sum(bool(table.people) for table in tables.values()) > 1:  # enough to refuse it
            break
    return tables


def unpacked_size(archive: bytes) -> int:
    return sum(part.file_size for part in ZipFile(io.BytesIO(archive)).filelist)


def as_typed(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():  # a phone number or an id that Excel made into a number
        return str(int(cell))
    return f"{cell:%Y-%m-%d}" if isinstance(cell, date) else str(cell)
