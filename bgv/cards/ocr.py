"""Finds the text in a picture, whichever way it is turned, and reads it line by line."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate

import cv2
import numpy as np
from PIL import Image

from bgv.cards import networks, strips
from bgv.cards.lines import Line


@dataclass(frozen=True)
class Effort:
    survey_side: int  # pixels at which the whole picture is searched for text
    search_side: int  # pixels at which the part with text is searched for lines
    squeeze: float  # reading costs by the width, and narrowed text is nearly as legible


FAST = Effort(survey_side=352, search_side=576, squeeze=0.6)
CAREFUL = Effort(survey_side=736, search_side=960, squeeze=1.0)

CLOSER_LOOKS = ((0.85, False), (0.9, True), (1.1, False), (1.4, True))  # stretch, and whether to sharpen
PAGE_BUDGET = 600  # the length of text read on a page, in line heights; a card has about 120


class Scan:
    """The `lines` of a picture from top to bottom, and the quarter `turns` to the left that set it upright."""

    def __init__(self, picture: Image.Image, effort: Effort) -> None:
        self._pixels = np.asarray(picture)
        angle, boxes = _find_lines(self._pixels, effort)
        self._boxes: dict[Line, np.ndarray] = {}
        for box in boxes:
            (left, top), (right, _), _, (_, bottom) = (box @ _axes(angle).T).tolist()
            text, certainty = self._read(box, effort.squeeze, sharpen=False)
            self._boxes[Line(text, left, top, right, bottom, certainty, strips.touches_edge(self._pixels, box))] = box
        self.lines = sorted(self._boxes, key=lambda line: line.middle)
        self.turns = round(angle / (math.pi / 2))

    def reread(self, line: Line) -> Iterator[Line]:
        """Further readings of a line, each made differently, for as long as the caller wants more."""
        for stretch, sharpen in CLOSER_LOOKS:
            text, certainty = self._read(self._boxes[line], stretch, sharpen=sharpen)
            yield replace(line, text=text, certainty=certainty)

    def is_covered(self, line: Line) -> bool:
        return strips.is_covered(self._pixels, self._boxes[line])

    def _read(self, box: np.ndarray, stretch: float, *, sharpen: bool) -> tuple[str, float]:
        strip = strips.cut_out(self._pixels, box)
        characters = networks.recognise(strips.prepare(strip, stretch, sharpen=sharpen))
        certainty = min((character.certainty for character in characters if character.text.isalnum()), default=0)
        return strips.spell(characters, strip), certainty


def _find_lines(pixels: np.ndarray, effort: Effort) -> tuple[float, list[np.ndarray]]:
    """The angle at which the text runs, and a box for each line."""
    left, top, width, height = _printed_area(pixels)
    rough_boxes = networks.find_boxes(pixels[top : top + height, left : left + width], effort.survey_side)
    if not len(rough_boxes):
        return 0, []
    rough_boxes += (left, top)
    angle = _slope(rough_boxes)
    boxes = _worth_reading(_search_closer(pixels, rough_boxes, angle, effort.search_side))
    if _is_upside_down(pixels, boxes):
        return angle + math.pi, [np.roll(box, 2, axis=0) for box in boxes]
    return angle, boxes


def _printed_area(pixels: np.ndarray) -> tuple[int, int, int, int]:
    """Left, top, width and height without the blank margins: a photocopied card is a small part of its page."""
    step = math.ceil(max(pixels.shape) / 250)
    small = np.asarray(Image.fromarray(pixels).reduce(step).convert("L"))
    edges = cv2.morphologyEx(small, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    printed = cv2.dilate((edges >= edges.max() / 4).astype(np.uint8), np.ones((9, 9), np.uint8))
    left, top, width, height = cv2.boundingRect(printed)
    return left * step, top * step, width * step, height * step


def _slope(boxes: np.ndarray) -> float:
    """The angle of the lines, give or take half a turn. Squaring makes opposite directions agree."""
    long_sides = [max(complex(*(box[1] - box[0])), complex(*(box[3] - box[0])), key=abs) for box in boxes]
    return float(np.angle(sum(side**2 for side in long_sides))) / 2


def _axes(angle: float) -> np.ndarray:
    return np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]])


def _search_closer(pixels: np.ndarray, rough_boxes: np.ndarray, angle: float, side: int) -> np.ndarray:
    """Search again, zoomed in on the part that has text and with its lines level."""
    axes = _axes(angle)
    corners = rough_boxes.reshape(-1, 2) @ axes.T
    extent = np.ptp(corners, axis=0)
    margin = 0.08 * extent.max() + 8
    origin, size = corners.min(axis=0) - margin, (extent + 2 * margin).astype(int).tolist()
    zoomed = cv2.warpAffine(pixels, np.column_stack([axes, -origin]), size, borderMode=cv2.BORDER_REPLICATE)
    return (networks.find_boxes(zoomed, side) + origin) @ axes


def _worth_reading(boxes: np.ndarray) -> list[np.ndarray]:
    """Level lines, and on a crowded page only the shorter ones: headings and numbers, not prose."""
    lines = sorted((box for box in boxes if _length(box) > 1), key=_length)
    return [box for box, spent in zip(lines, accumulate(map(_length, lines)), strict=True) if spent <= PAGE_BUDGET]


def _length(box: np.ndarray) -> float:
    width, height = strips.box_size(box)
    return width / height


def _is_upside_down(pixels: np.ndarray, boxes: list[np.ndarray]) -> bool:
    widest = [strips.prepare(strips.cut_out(pixels, box), 1) for box in sorted(boxes, key=strips.box_size)[-5:]]
    return sum(networks.upside_down_odds(grey) - networks.upside_down_odds(np.rot90(grey, 2)) for grey in widest) > 0
