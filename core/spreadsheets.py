"""CSV files that are safe to open in a spreadsheet."""

import csv
import io
from collections.abc import Iterable
from decimal import Decimal

from django.http import HttpResponse
from django.utils.http import content_disposition_header

FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r")


def as_text(value: object) -> str:
    """A spreadsheet would run a cell that starts like a formula. An apostrophe keeps it text. A sum stays a number."""
    text = "" if value is None else str(value)
    return f"'{text}" if text.lstrip(" ").startswith(FORMULA_SIGNS) and not isinstance(value, Decimal) else text


def csv_response(rows: Iterable[Iterable[object]], name: str) -> HttpResponse:
    file = io.TextIOWrapper(io.BytesIO(), "utf-8-sig", newline="")  # Excel needs the mark to read UTF-8
    # Every cell is quoted, or an Excel that splits at semicolons would find a formula after one.
    csv.writer(file, quoting=csv.QUOTE_ALL).writerows(map(as_text, row) for row in rows)
    content = file.detach().getvalue()
    disposition = content_disposition_header(True, f"{name}.csv")
    return HttpResponse(content, content_type="text/csv; charset=utf-8", headers={"Content-Disposition": disposition})
