"""How a sheet looks to its owner: hidden rows and number formats, which calamine does not report."""

import io
import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any
from zipfile import ZipFile

import xlrd
from lxml import etree

from employers.lists.tables import LETTERS

PADDED = re.compile(r'((?:"[^"]*"|\\.)*)(0+)')  # 00000, or "EMP"0000
MONTH_ONLY = re.compile(r"(?:\[[^]]*\])?m+\W+y+(?:;@)?", re.IGNORECASE)  # what Excel makes of a typed "Feb 2027"
XLSX_BUILT_IN_FORMATS: dict[str, str] = {"17": "mmm-yy"}
ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


@dataclass
class Layout:
    """Rows count from 1 and columns from 0. Only the formats that change a cell's meaning are here."""

    hidden_rows: set[int] = field(default_factory=set)
    formats: dict[tuple[int, int], str] = field(default_factory=dict)


def read_layout(content: bytes, sheet_name: str) -> Layout:
    if not content.startswith(b"PK"):
        return xls_layout(content, sheet_name)
    archive = ZipFile(io.BytesIO(content))
    return (ods_layout if "content.xml" in archive.namelist() else xlsx_layout)(archive, sheet_name)


def matters(number_format: str) -> bool:
    return number_format != "0" and bool(PADDED.fullmatch(number_format) or MONTH_ONLY.fullmatch(number_format))


def elements(archive: ZipFile, path: str, *names: str) -> Iterator[Any]:
    """One at a time, since a whole sheet's tree would not fit in memory."""
    tags = [f"{{*}}{name}" for name in names]
    for _event, element in etree.iterparse(archive.open(path), tag=tags, resolve_entities=False):
        yield element
        element.clear()


def xlsx_layout(archive: ZipFile, sheet_name: str) -> Layout:
    parts = {}
    styles: dict[str, str] = {}
    for link in elements(archive, "xl/_rels/workbook.xml.rels", "Relationship"):
        parts[link.get("Id")] = path = posixpath.join("/xl", link.get("Target")).lstrip("/")
        if link.get("Type").endswith("/styles") and path in archive.namelist():
            styles = xlsx_styles(archive, path)
    sheet = next(each for each in elements(archive, "xl/workbook.xml", "sheet") if each.get("name") == sheet_name)
    layout, number = Layout(), 0
    for row in elements(archive, parts[sheet.xpath("string(@*[local-name()='id'])")], "row"):
        number, position = int(row.get("r", number + 1)), -1
        if row.get("hidden") in ("1", "true"):
            layout.hidden_rows.add(number)
        for cell in row if styles else ():
            letter = cell.get("r", "").rstrip("0123456789")
            position = LETTERS.index(letter) if letter in LETTERS else position + 1
            if len(cell) and cell.get("s") in styles:
                layout.formats[number, position] = styles[cell.get("s")]
    return layout


def xlsx_styles(archive: ZipFile, path: str) -> dict[str, str]:
    formats = dict(XLSX_BUILT_IN_FORMATS)
    styles: dict[str, str] = {}
    for group in elements(archive, path, "numFmts", "cellXfs"):
        formats |= {each.get("numFmtId"): each.get("formatCode") for each in group.iterfind("{*}numFmt")}
        styles |= {str(n): formats.get(each.get("numFmtId"), "") for n, each in enumerate(group.iterfind("{*}xf"))}
    return {style: number_format for style, number_format in styles.items() if matters(number_format)}


def xls_layout(content: bytes, sheet_name: str) -> Layout:
    book = xlrd.open_workbook(file_contents=content, formatting_info=True, on_demand=True, ragged_rows=True)
    sheet = book.sheet_by_name(sheet_name)
    formats = (book.format_map[style.format_key].format_str or "" for style in book.xf_list)
    styles = {style: number_format for style, number_format in enumerate(formats) if matters(number_format)}
    return Layout(
        {row + 1 for row, about in sheet.rowinfo_map.items() if about.hidden},
        {
            (row + 1, position): styles[cell.xf_index]
            for row in range(sheet.nrows)
            for position, cell in enumerate(sheet.row(row))
            if cell.xf_index in styles
        },
    )


def ods_layout(archive: ZipFile, sheet_name: str) -> Layout:
    """An ODS cell also holds its text as shown, which gives away the format."""
    layout, number = Layout(), 1
    for row in elements(archive, "content.xml", "table-row"):
        if next(row.iterancestors("{*}table")).get(f"{ODS_TABLE}name") != sheet_name:
            continue
        following, position = number + int(row.get(f"{ODS_TABLE}number-rows-repeated", 1)), 0
        if row.get(f"{ODS_TABLE}visibility", "visible") != "visible":
            layout.hidden_rows.update(range(number, following))
        for cell in row:
            if shown := re.fullmatch(r"([A-Z]+-?|(?=0))(\d+)", cell.findtext("{*}p", "")):
                layout.formats[number, position] = f'"{shown[1]}"' + "0" * len(shown[2])
            position += int(cell.get(f"{ODS_TABLE}number-columns-repeated", 1))
        number = following
    return layout
