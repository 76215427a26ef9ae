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
    pan = _sure_pan(layout.number)
    return CardReading(
        pan=pan,
        name=fields.parse_name(layout.name, person=fields.is_persons(pan)),
        father_name=fields.parse_name(layout.father_name, person=True),
        date=fields.parse_date(layout.date.text) if layout.date else None,
        problem=None if pan else _why_no_pan(lines, layout),
    )


def _sure_pan(line: Line | None) -> str | None:
    return fields.parse_pan(line.text) if line and line.certainty >= SURE and not line.cut_off else None


def _why_no_pan(lines: list[Line], layout: fields.Layout) -> Problem:
    if layout.number:
        cut_off = layout.number.cut_off
    else:
        sharp = layout.date is not None and layout.date.certainty >= SURE
        cut_off = any(line.cut_off for line in lines) or (sharp and not any(map(fields.is_caption, lines)))
    return Problem.CUT_OFF if cut_off else Problem.BLURRED
