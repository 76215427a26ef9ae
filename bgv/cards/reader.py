"""Reading a page of a card and screening a page of a proof, as the child process does them."""

from dataclasses import replace

from bgv.cards import decoding, fields, kinds, networks
from bgv.cards.decoding import LONGEST_SIDE, Page, Undecodable, to_jpeg
from bgv.cards.interpretation import interpret
from bgv.cards.lines import SURE
from bgv.cards.ocr import CAREFUL, FAST, Scan
from bgv.cards.proofreading import proofread
from bgv.cards.results import CardReading, Problem, Screening

PREVIEW_SIDE = 1200
FEWEST_LINES, SHORTEST_LINE = 2, 6  # with less to read, as on a door, which way is up would be a guess


def warm_up() -> None:
    """Loads the networks before the first card. Importing this module has loaded everything else."""
    networks.load()


def count_pages(content: bytes, password: str | None) -> int:
    """One for a PDF that cannot be opened, since reading its first page tells why."""
    try:
        return decoding.count_pages(content, password)
    except Undecodable:
        return 1


def read_card_page(content: bytes, password: str | None, index: int) -> CardReading:
    try:
        page = decoding.decode_page(content, password, index)
        reading = _read_page(page)
        if page.text_layer and kinds.is_aadhaar(Scan(decoding.draw_without_text(content, password, index), FAST).lines):
            return CardReading(problem=Problem.AADHAAR)
    except Undecodable as error:
        return CardReading(problem=error.problem)
    return reading


def screen_proof_page(content: bytes, index: int) -> Screening:
    try:
        page = decoding.decode_page(content, None, index)
    except Undecodable as error:
        return Screening(problem=error.problem)
    if kinds.is_aadhaar(page.text_layer) or kinds.is_aadhaar((scan := Scan(page.picture, CAREFUL)).lines):
        return Screening(problem=Problem.AADHAAR)
    is_legible = sum(line.certainty >= SURE and len(line.text) >= SHORTEST_LINE for line in scan.lines) >= FEWEST_LINES
    return Screening(pages=(to_jpeg(page.picture, scan.turns if is_legible else 0, LONGEST_SIDE),))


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
        if reading.worth > best.worth:
            best, turns = reading, scan.turns
        if (number := fields.locate(lines).number) and number.cut_off and reading.problem is Problem.CUT_OFF:
            break  # looking harder could only guess at what is hidden
    if best.problem is Problem.AADHAAR:
        return best
    return replace(best, preview=to_jpeg(page.picture, turns, PREVIEW_SIDE))


def _is_complete(reading: CardReading) -> bool:
    return all([reading.pan, reading.name, reading.date, reading.father_name or not fields.is_persons(reading.pan)])
