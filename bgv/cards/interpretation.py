"""What the lines of one page amount to."""

from bgv.cards import fields, kinds
from bgv.cards.lines import SURE, Line
from bgv.cards.results import CardReading, Problem


def interpret(lines: list[Line]) -> CardReading:
    if kinds.is_aadhaar(lines):
        return CardReading(problem=Problem.AADHAAR)
    if not kinds.is_pan_card(lines):
        legible = sum(line.certainty >= SURE and len(line.text) > 5 for line in lines)
        return CardReading(problem=Problem.OTHER_DOCUMENT if legible >= 3 else Problem.BLURRED)
    layout = fields.locate(lines)
    pan, problem = _number(layout.number)
    return CardReading(
        pan=pan,
        name=fields.parse_name(layout.name, person=fields.is_persons(pan)),
        father_name=fields.parse_name(layout.father_name, person=True),
        date=fields.parse_date(layout.date.text) if layout.date else None,
        problem=problem,
    )


def _number(line: Line | None) -> tuple[str | None, Problem | None]:
    if line and line.cut_off:
        return None, Problem.CUT_OFF
    if line and line.certainty >= SURE and (pan := fields.parse_pan(line.text)):
        return pan, None
    return None, Problem.BLURRED
