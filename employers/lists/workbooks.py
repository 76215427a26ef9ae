"""Runs in a child process: a small workbook can claim a range of cells that would fill any memory."""

import io
from datetime import date
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, SheetVisibleEnum


def read_sheets(
    content: bytes, most_bytes: int, most_cells: int, longest_cell: int
) -> dict[str, list[list[str]]] | None:
    """The visible sheets by name, or None if they unpack to too many bytes or cells."""
    if content.startswith(b"PK") and sum(part.file_size for part in ZipFile(io.BytesIO(content)).filelist) > most_bytes:
        return None
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
    sheets = {}
    for about in workbook.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible:
            sheet = workbook.get_sheet_by_name(about.name)
            most_cells -= (sheet.total_height + 1) * (sheet.total_width + 1)
            if most_cells < 0:
                return None
            rows = sheet.to_python(skip_empty_area=False)  # so that row numbers are the spreadsheet's own
            sheets[about.name] = [[as_typed(cell)[:longest_cell] for cell in row] for row in rows]
    return sheets


def as_typed(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():  # a phone number or an id that Excel made into a number
        return str(int(cell))
    return f"{cell:%Y-%m-%d}" if isinstance(cell, date) else str(cell)
