"""A strip is one line of text, cut out of the picture. A box is its four corners, clockwise from the top left."""

import math

import cv2
import numpy as np
from PIL import Image

from bgv.cards.networks import LINE_HEIGHT, Character


def box_size(box: np.ndarray) -> tuple[int, int]:
    return max(1, round(math.dist(box[0], box[1]))), max(1, round(math.dist(box[0], box[3])))


def cut_out(pixels: np.ndarray, box: np.ndarray) -> np.ndarray:
    width, height = box_size(box)
    level = np.array([[0, 0], [width, 0], [width, height]], np.float32)
    transform = cv2.getAffineTransform(box[:3].astype(np.float32), level)
    return cv2.warpAffine(pixels, transform, (width, height), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)


def prepare(strip: np.ndarray, stretch: float, *, sharpen: bool = False) -> np.ndarray:
    """The strip in grey, at full contrast and at the height that the networks expect."""
    height, width = strip.shape[:2]
    size = (max(16, round(stretch * LINE_HEIGHT * width / height)), LINE_HEIGHT)
    grey = np.asarray(Image.fromarray(strip).convert("L").resize(size, Image.Resampling.BICUBIC), np.float32)
    if sharpen:
        grey = 3 * cv2.GaussianBlur(grey, (0, 0), 1) - 2 * cv2.GaussianBlur(grey, (0, 0), 3.5)
    return (grey - grey.min()) * 255 / max(np.ptp(grey), 1)


def spell(characters: list[Character], strip: np.ndarray) -> str:
    """The text with its spaces. The recogniser drops many between capitals, so the gaps in the print get a say."""
    gaps = _gaps_before(characters, prepare(strip, 1))
    text = ""
    for character, gap in zip(characters, gaps, strict=True):
        if text[-1:].isupper() and character.text.isupper():
            spaced = character.space_odds * 2**gap > 1  # each pixel of gap doubles the odds
        else:
            spaced = character.space_odds > 0.3
        text += f" {character.text}" if spaced else character.text
    return text.strip()


def _gaps_before(characters: list[Character], grey: np.ndarray) -> np.ndarray:
    """How many columns without ink come before each character."""
    core = grey[5:-5]
    darkest = core.min(axis=0, keepdims=True)
    nearby = np.ones((1, LINE_HEIGHT), np.uint8)  # glare and shadow change along a line
    ink, paper = cv2.erode(darkest, nearby), cv2.dilate(np.percentile(core, 80, axis=0, keepdims=True), nearby)
    inked = np.flatnonzero(darkest < ink + 0.65 * (paper - ink))
    widths = np.diff(inked)
    following = np.searchsorted([each.place * grey.shape[1] for each in characters], inked[:-1] + widths / 2)
    gaps = np.zeros(len(characters) + 1)
    np.maximum.at(gaps, following, np.minimum(widths, 12))  # or a faint stroke alone would make a space
    return gaps[:-1]


def touches_edge(pixels: np.ndarray, box: np.ndarray) -> bool:
    """A box has a margin around its print, so one that leaves the picture has lost some, or nearly."""
    ends = np.array([box[0] + box[3], box[1] + box[2]]) / 2
    return bool((ends < 2).any() or (ends > np.array(pixels.shape[1::-1]) - 3).any())


def is_covered(pixels: np.ndarray, box: np.ndarray) -> bool:
    """Whether either end runs under something, such as a thumb: half a letter reads as another, with confidence."""
    width, height = box_size(box)
    reach = (box[1] - box[0]) * 0.3 * height / width
    strip = cut_out(pixels, box + np.array([-reach, reach, reach, -reach])).astype(np.float32)
    for columns in (strip, strip[:, ::-1]):
        beyond = np.median(columns[:, : height // 2 + 1], axis=(0, 1)) + 1
        paper = np.percentile(columns[:, height : 3 * height], 75, axis=(0, 1)) + 1
        other_hue = np.abs(beyond / beyond.sum() - paper / paper.sum()).max() > 0.06
        if other_hue or beyond.sum() < 0.75 * paper.sum():
            return True
    return False
