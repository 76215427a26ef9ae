"""Reading a card and screening a proof, as the child process does them."""

from dataclasses import replace

from bgv.cards import fields, kinds
from bgv.cards.decoding import LONGEST_SIDE, Page, Undecodable, decode, to_jpeg
from bgv.cards.interpretation import interpret
from bgv.cards.ocr import CAREFUL, FAST, Scan
from bgv.cards.proofreading import proofread
from bgv.cards.results import CardReading, Problem, Screening

PREVIEW_SIDE = 1200


def read_card(content: bytes, password: str | None) -> CardReading:
    readings = []
    try:
        for page in decode(content, password):  # all of them: a scan often has the Aadhaar card on its next page
            readings.append(reading := _read_page(page))
            if reading.problem is Problem.AADHAAR:
                return reading
    except Undecodable as error:
        return CardReading(problem=error.problem)
    return max(readings, key=_worth)


def screen_proof(content: bytes) -> Screening:
    pages = []
    try:
        for page in decode(content):
            if kinds.is_aadhaar(page.text_layer) or kinds.is_aadhaar((scan := Scan(page.picture, CAREFUL)).lines):
                return Screening(problem=Problem.AADHAAR)
            pages.append(to_jpeg(page.picture, scan.turns, LONGEST_SIDE))
    except Undecodable as error:
        return Screening(problem=error.problem)
    return Screening(pages=tuple(pages))


def _read_page(page: Page) -> CardReading:
    """The cheapest way first, and a dearer one only while something is missing."""
    best, turns = interpret(page.text_layer), 0
    for effort in (FAST, CAREFUL):
        if best.problem is Problem.AADHAAR or _is_complete(best):
            break
        scan = Scan(page.picture, effort)
        reading = interpret(lines := proofread(scan))
        if best.pan and reading.pan and reading.pan != best.pan:
            best = replace(best, pan=None, problem=Problem.BLURRED)
            break
        if _worth(reading) > _worth(best):
            best, turns = reading, scan.turns
        if (number := fields.locate(lines).number) and number.cut_off and reading.problem is Problem.CUT_OFF:
            break  # looking harder could only guess at what is hidden
    if best.problem is Problem.AADHAAR:
        return best
    return replace(best, preview=to_jpeg(page.picture, turns, PREVIEW_SIDE))


def _is_complete(reading: CardReading) -> bool:
    return all([reading.pan, reading.name, reading.date, reading.father_name or not fields.is_persons(reading.pan)])


def _worth(reading: CardReading) -> tuple[bool, bool, int, bool]:
    """Ranks the readings of one upload. Having seen an Aadhaar card outranks everything."""
    found = sum(map(bool, [reading.name, reading.father_name, reading.date]))
    return reading.problem is Problem.AADHAAR, bool(reading.pan), found, reading.problem is not Problem.BLURRED
