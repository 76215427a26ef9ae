"""A PDF's text with its headings, paragraphs and lists, which are told from sizes and positions."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from ctypes import c_double, create_string_buffer
from dataclasses import dataclass
from itertools import pairwise
from math import hypot
from statistics import median_low

import pypdfium2
from pypdfium2 import raw

from onboarding.files.limits import MAX_PDF_PAGES, PdfProblem

MAX_CHARACTERS = 60_000  # no further page is read
MIN_WORDS = 10
HEADING_WORDS = 12
PROSE_WORDS = 6  # on a line
HEADING_SIZE = 1.15  # times that of the body
TITLE_POINTS = 20
LETTER_GAP, WORD_GAP = 0.06, 0.15  # as shares of the size
JOINING_WORDS = {"a", "an", "and", "at", "by", "for", "in", "of", "the", "to", "with"}  # no line of a list ends so
BULLETS = "•●○◦▪■□◆❖➢➤►▶✓✔☑-–*·"
WRAPPED_AT_HYPHEN = "\x02"  # PDFium's mark


_NUMBERING = re.compile(r"^(?:\d{1,2}(?:\.\d*)+|0\d ?[/·|]?) ?(?=[^\W\d])")  # of a heading: "2.1", "02 /"


@dataclass(frozen=True)
class Glyph:
    character: str
    left: float
    bottom: float
    right: float
    size: float
    is_bold: bool
    follows_space: bool


class Line:
    def __init__(self, glyphs: list[Glyph]) -> None:
        self.text, self.left, self.right = _spell(glyphs), glyphs[0].left, glyphs[-1].right
        middle = glyphs[len(glyphs) // 2]  # a bullet or a first letter may have a size of its own
        self.bottom, self.size = middle.bottom, middle.size
        self.is_bold = all(glyph.is_bold for glyph in glyphs[1:] or glyphs)


Paragraph = list[Line]


def read_text(content: bytes) -> str | PdfProblem:
    try:
        with pypdfium2.PdfDocument(content) as pdf:
            if len(pdf) > MAX_PDF_PAGES:
                return PdfProblem.TOO_LONG
            paragraphs = list(_paragraphs_of(pdf))
    except pypdfium2.PdfiumError as error:
        return PdfProblem.LOCKED if error.err_code == raw.FPDF_ERR_PASSWORD else PdfProblem.DAMAGED
    if sum(len(_text_of(paragraph).split()) for paragraph in paragraphs) < MIN_WORDS:
        return PdfProblem.NO_TEXT
    return "\n".join(_marked_up(paragraphs))


def _paragraphs_of(pdf: pypdfium2.PdfDocument) -> Iterator[Paragraph]:
    room = MAX_CHARACTERS
    for page in pdf:
        text = page.get_textpage()
        yield from _join_wrapped(_lines(_glyphs(text, min(text.count_chars(), room))))
        if (room := room - text.count_chars()) <= 0:
            return


def _glyphs(page: pypdfium2.PdfTextPage, count: int) -> Iterator[Glyph]:
    """In the order of drawing, which follows a column to its end."""
    characters = [" ", *(_character(page, index) for index in range(count))]
    for index, (before, character) in enumerate(pairwise(characters)):
        if not character.isspace():
            left, _bottom, right, _top = page.get_charbox(index, loose=True)
            raw.FPDFText_GetCharOrigin(page, index, c_double(), baseline := c_double())
            yield Glyph(character, left, baseline.value, right, *_font_of(page, index), before.isspace())


def _lines(glyphs: Iterator[Glyph]) -> list[Line]:
    """A wide gap, as between cells, also ends a line."""
    runs: list[list[Glyph]] = []
    for glyph in glyphs:
        if runs and _is_beside(glyph, runs[-1][-1]):
            runs[-1].append(glyph)
        else:
            runs.append([glyph])
    return list(map(Line, runs))


def _is_beside(glyph: Glyph, last: Glyph) -> bool:
    size, widest_gap = max(glyph.size, last.size), 4 if last.character in BULLETS + "." else 1.5
    return abs(glyph.bottom - last.bottom) < size / 2 and -2 * size < glyph.left - last.right < widest_gap * size


def _spell(glyphs: list[Glyph]) -> str:
    """In S P A C E D capitals, only a wider gap than usual parts two words."""
    gaps = [(glyph.left - last.right) / (glyph.size or 1) for last, glyph in pairwise(glyphs)]
    usual = median_low(gaps) if len(gaps) > 2 else 0
    return glyphs[0].character + "".join(
        " " * (gap > usual + WORD_GAP if usual > LETTER_GAP else glyph.follows_space) + glyph.character
        for gap, glyph in zip(gaps, glyphs[1:], strict=True)
    )


def _character(page: pypdfium2.PdfTextPage, index: int) -> str:
    character = chr(raw.FPDFText_GetUnicode(page, index))
    if character == WRAPPED_AT_HYPHEN:
        return "-"
    # Symbol fonts keep their bullets among the private characters.
    return {"Co": "•", "Cc": " ", "Cn": " ", "Cs": " "}.get(unicodedata.category(character), character)


def _font_of(page: pypdfium2.PdfTextPage, index: int) -> tuple[float, bool]:
    """The size as it is drawn, and whether it is bold."""
    matrix, name = raw.FS_MATRIX(), create_string_buffer(128)
    raw.FPDFText_GetMatrix(page, index, matrix)
    raw.FPDFText_GetFontInfo(page, index, name, len(name), None)
    return round(raw.FPDFText_GetFontSize(page, index) * hypot(matrix.c, matrix.d), 1), b"bold" in name.value.lower()


def _join_wrapped(lines: list[Line]) -> list[Paragraph]:
    blocks: list[list[Line]] = []
    for line in lines:
        if blocks and _is_under(line, blocks[-1][-1]):
            blocks[-1].append(line)
        else:
            blocks.append([line])
    paragraphs: list[Paragraph] = []
    for block in blocks:
        width = max(line.right - line.left for line in block)
        has_sentences = any(line.text.endswith(".") for line in block)
        paragraphs.append([block[0]])
        for above, line in pairwise(block):
            if _continues(line, above, width, has_sentences):
                paragraphs[-1].append(line)
            else:
                paragraphs.append([line])
    return paragraphs


def _is_under(line: Line, above: Line) -> bool:
    is_near = 0 < above.bottom - line.bottom < 2.1 * line.size and line.left < above.right and above.left < line.right
    return is_near and abs(line.size - above.size) < 0.6 and line.text[0] not in BULLETS


def _continues(line: Line, above: Line, width: float, has_sentences: bool) -> bool:
    """A line of prose was wrapped if the next word would not have fitted on it. Short lines are a list's."""
    words, before = line.text.split(), above.text.split()
    if "@" in words[0]:
        return False
    is_title = line.size >= TITLE_POINTS and above.bottom - line.bottom < 1.3 * line.size
    if is_title or words[0][0].islower() or before[-1].endswith((",", "&", "-")):
        return True
    if line.is_bold != above.is_bold or ":" in " ".join(words[:3]):
        return False
    next_word = (line.right - line.left) * (len(words[0]) + 3) / len(line.text)
    is_full = above.right - above.left + next_word > 0.9 * width
    is_prose = len(before) >= PROSE_WORDS or (has_sentences and before[-1].islower())
    return (is_full and is_prose) or before[-1] in JOINING_WORDS


def _text_of(paragraph: Paragraph) -> str:
    text = "".join(line.text.strip() + ("" if line.text.strip().endswith("-") else " ") for line in paragraph)
    return " ".join(unicodedata.normalize("NFKC", text).split())  # which undoes ligatures


def _marked_up(paragraphs: list[Paragraph]) -> Iterator[str]:
    sizes = Counter(line.size for paragraph in paragraphs for line in paragraph for _character in line.text)
    body = sizes.most_common(1)[0][0]
    seen: Counter[str] = Counter()
    texts = Counter(map(_text_of, paragraphs))
    for paragraph in paragraphs:
        text, first = _text_of(paragraph), paragraph[0]
        seen[text] += 1
        is_running_header = texts[text] > 2 and seen[text] > 1
        if (
            is_running_header
            or "....." in text
            or not any(map(str.isalnum, text))
            or (text.isdigit() and len(text) < 3)
        ):
            continue  # or a line of the contents, or a page's number
        is_short = len(text.split()) <= HEADING_WORDS and not text.endswith(".")
        if text[0] in BULLETS:
            yield f"- {text.lstrip(BULLETS + ' ')}"
        elif is_short and (first.is_bold or first.size >= HEADING_SIZE * body):
            level = 2 if first.size >= 1.4 * body else 3 if first.size >= HEADING_SIZE * body else 4
            level = 2 if text.startswith("0") and _NUMBERING.match(text) else level  # "02 / Purpose" opens a chapter
            yield f"{'#' * level} {_NUMBERING.sub('', text)}"
        else:
            yield text
