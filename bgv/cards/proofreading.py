"""A scan's first reading is only good enough to find the fields. This reads them again until it is sure."""

from collections import defaultdict
from dataclasses import replace

from bgv.cards import fields, kinds
from bgv.cards.lines import SURE, Line
from bgv.cards.ocr import Scan

LIKELY = 0.6
CERTAIN = 0.97  # blurred numbers have been misread, twice alike, at 0.95


def proofread(scan: Scan) -> list[Line]:
    if not kinds.is_pan_card(scan.lines):
        return scan.lines
    layout = fields.locate(scan.lines)
    better = {line: _best_reading(scan, line) for line in [*layout.name, *layout.father_name]}
    if layout.date:
        better[layout.date] = _best_reading(scan, layout.date)
    if layout.number:
        better[layout.number] = _confirm_number(scan, layout.number)
    return [better.get(line, line) for line in scan.lines]


def _best_reading(scan: Scan, line: Line) -> Line:
    """The first sure reading, or else the one with most support. Hindi gets none, and is left blank."""
    support: dict[str, float] = defaultdict(float)
    for reading in scan.reread(line):
        if reading.certainty >= SURE:
            return reading
        if reading.certainty >= LIKELY:
            support[reading.text] += reading.certainty
    return replace(line, text=max(support, key=support.__getitem__, default=""), certainty=LIKELY)


def _confirm_number(scan: Scan, line: Line) -> Line:
    """A PAN's check letter is secret, so it is sure only when two readings agree and no likely one differs."""
    if line.cut_off or scan.is_covered(line):
        return replace(line, cut_off=True)
    readings = [line]
    for reading in scan.reread(line):
        readings.append(reading)
        likely = [each for each in readings if fields.parse_pan(each.text) and each.certainty >= LIKELY]
        if len({fields.parse_pan(each.text) for each in likely}) > 1:
            break
        if len(likely) >= 2 and (best := max(likely, key=lambda each: each.certainty)).certainty >= CERTAIN:
            return best
    return replace(line, certainty=0)
