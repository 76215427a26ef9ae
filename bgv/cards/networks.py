"""RapidOCR's three networks, run directly.

Its own pipeline is several times slower, and hides the probabilities from which we judge doubt and find spaces.
"""

import string
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import cv2
import numpy as np
import onnxruntime
from rapidocr.ch_ppocr_det.utils import DBPostProcess

DETECTOR = "PP-OCRv6_det_small"
RECOGNISER = "PP-OCRv6_rec_small"
ORIENTER = "ch_ppocr_mobile_v2.0_cls_mobile"

LINE_HEIGHT = 48  # pixels, as the networks were trained
ALPHABET = string.ascii_letters + string.digits + "/-.,:'’&()@* "
LOOK_ALIKES = ("Oo0", "Iil1", "Ss5", "Zz2", "Cc", "Kk", "Pp", "Uu", "Vv", "Ww", "Xx", "Yy")
SPACE = ALPHABET.index(" ")

cv2.setNumThreads(1)


class Character(NamedTuple):
    text: str
    certainty: float
    place: float  # along its line, from 0 to 1
    space_odds: float  # that a space comes before it


def find_boxes(pixels: np.ndarray, longest_side: int) -> np.ndarray:
    """The four corners of each line of text, found on a copy of this size."""
    height, width = pixels.shape[:2]
    size = [max(32, round(side * longest_side / max(height, width) / 32) * 32) for side in (width, height)]
    grey = cv2.resize(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), size, interpolation=cv2.INTER_AREA)
    grey = cv2.normalize(grey, grey, 0, 255, cv2.NORM_MINMAX)  # for dim photos
    heat = _run(DETECTOR, grey)
    boxes, _ = DBPostProcess(box_thresh=0.4, unclip_ratio=1.6, use_dilation=True)(heat[None], (height, width))
    return boxes.reshape(-1, 4, 2).astype(np.float32)


def upside_down_odds(grey: np.ndarray) -> float:
    start = cv2.resize(grey[:, : 5 * LINE_HEIGHT], (4 * LINE_HEIGHT, LINE_HEIGHT))
    return float(_run(ORIENTER, start)[1])


def recognise(grey: np.ndarray) -> list[Character]:
    odds = _run(RECOGNISER, grey)[:, _alphabet_columns()]  # a row for each step along the strip
    best = odds.argmax(axis=1)
    starts = np.flatnonzero(np.diff(best, prepend=-1))
    characters, space_odds = [], 0.0
    for start, steps in zip(starts, np.split(odds, starts[1:]), strict=True):
        if best[start] >= SPACE:  # or no character at all
            space_odds = max(space_odds, float(steps[:, SPACE].max()))
            continue
        text = ALPHABET[best[start]].replace("’", "'")
        # Position tells look-alikes apart later, so hesitating between them is no doubt.
        alike = next((group for group in LOOK_ALIKES if text in group), text)
        certainty = steps[:, [ALPHABET.index(other) for other in alike]].sum(axis=1).max()
        characters.append(Character(text, float(certainty), (start + len(steps) / 2) / len(odds), space_odds))
        space_odds = 0.0
    return characters


def load() -> None:
    for name in (DETECTOR, RECOGNISER, ORIENTER):
        _network(name)
    _alphabet_columns()


def unload() -> None:
    """Free the networks and their working memory. They load again when next needed."""
    _network.cache_clear()


@cache
def _alphabet_columns() -> list[int]:
    """Where the recogniser puts each character of the alphabet, and last its mark for "no character"."""
    known = _network(RECOGNISER).get_modelmeta().custom_metadata_map["character"].splitlines()
    columns = ["", *known, " "]
    return [columns.index(character) for character in [*ALPHABET, ""]]


def _run(name: str, grey: np.ndarray) -> np.ndarray:
    batch = np.tile(grey.astype(np.float32) / 127.5 - 1, (1, 3, 1, 1))
    return _network(name).run(None, {"x": batch})[0][0]


@cache
def _network(name: str) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False  # no two pictures have the same shape
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(str(files("rapidocr") / "models" / f"{name}.onnx"), options)
