"""Uploaded bytes to pages, and pages back to clean JPEGs."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import cv2
import numpy as np
import pi_heif
import pypdfium2
from PIL import Image, ImageOps

from bgv.cards import networks
from bgv.cards.limits import MAX_BYTES, MAX_PIXELS, PDF, media_type
from bgv.cards.lines import Line
from bgv.cards.results import Problem

LONGEST_SIDE = 2000  # pixels; enough for a card photocopied onto a whole page
ROOMY_PIXELS = 20_000_000  # a larger photo and the networks do not fit in 600 MB together
MAX_LINES = 1000  # taken from the text layer of one page

pi_heif.register_heif_opener(decode_threads=1, thumbnails=False)
Image.MAX_IMAGE_PIXELS = MAX_PIXELS
warnings.simplefilter("error", Image.DecompressionBombWarning)


class Undecodable(Exception):
    def __init__(self, problem: Problem) -> None:
        self.problem = problem


@dataclass(frozen=True)
class Page:
    picture: Image.Image
    text_layer: list[Line] = field(default_factory=list)


def count_pages(content: bytes, password: str | None) -> int:
    with _naming_the_problem(content), pypdfium2.PdfDocument(content, password=password) as pdf:
        return len(pdf)


def decode_page(content: bytes, password: str | None, index: int) -> Page:
    with _naming_the_problem(content):
        if media_type(content) != PDF:
            return Page(_photo(content))
        with pypdfium2.PdfDocument(content, password=password) as pdf:
            page = pdf[index]
            return Page(_render(page), _text_layer(page))


def draw_without_text(content: bytes, password: str | None, index: int) -> Image.Image:
    """What a PDF's page shows besides its text layer, such as a picture that was pasted in."""
    with _naming_the_problem(content), pypdfium2.PdfDocument(content, password=password) as pdf:
        page = pdf[index]
        for text in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_TEXT]):
            pypdfium2.raw.FPDFTextObj_SetTextRenderMode(text, pypdfium2.raw.FPDF_TEXTRENDERMODE_INVISIBLE)
        return _render(page)


@contextmanager
def _naming_the_problem(content: bytes) -> Iterator[None]:
    if len(content) > MAX_BYTES:
        raise Undecodable(Problem.TOO_LARGE)
    try:
        yield
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise Undecodable(Problem.TOO_LARGE) from error
    except pypdfium2.PdfiumError as error:
        locked = error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD
        raise Undecodable(Problem.LOCKED if locked else Problem.DAMAGED) from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:  # all are Pillow's words for damage
        raise Undecodable(Problem.DAMAGED) from error


def to_jpeg(picture: Image.Image, turns: int, longest_side: int) -> bytes:
    """A fresh JPEG with no metadata, turned left by so many quarters."""
    copy = picture.rotate(90 * turns, expand=True)
    copy.thumbnail((longest_side, longest_side), Image.Resampling.BILINEAR)
    copy.info.clear()
    buffer = io.BytesIO()
    copy.save(buffer, "JPEG", quality=85)
    return buffer.getvalue()


def _photo(content: bytes) -> Image.Image:
    photo: Image.Image = Image.open(io.BytesIO(content), formats=["JPEG", "PNG", "WEBP", "HEIF"])
    if photo.width * photo.height > ROOMY_PIXELS:
        networks.unload()
    if photo.format == "WEBP":
        photo = _webp(content)
    if photo.mode == "I;16":  # a scanner's grey, which a plain conversion would clip to white
        photo = photo.point(lambda level: level / 256).convert("L")
    if photo.has_transparency_data:
        # Smoother filters copy a transparent picture whole before they shrink it.
        photo.thumbnail((2 * LONGEST_SIDE, 2 * LONGEST_SIDE), Image.Resampling.NEAREST)
        photo = photo.convert("RGBA")
        photo.paste("white", mask=ImageOps.invert(photo.getchannel("A")))
        photo = photo.convert("RGB")
    photo.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.BILINEAR, reducing_gap=1)
    ImageOps.exif_transpose(photo, in_place=True)
    return photo.convert("RGB")


def _webp(content: bytes) -> Image.Image:
    """Pillow would hold four copies of it: 800 MB for the largest that we accept."""
    pixels = cv2.imdecode(np.frombuffer(content, np.uint8), cv2.IMREAD_COLOR_RGB)
    if pixels is None:
        raise Undecodable(Problem.DAMAGED)
    return Image.fromarray(pixels)


def _render(page: pypdfium2.PdfPage) -> Image.Image:
    for image in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]):
        width, height = image.get_px_size()
        if width * height > MAX_PIXELS:
            raise Undecodable(Problem.TOO_LARGE)
    return page.render(scale=LONGEST_SIDE / max(page.get_size())).to_pil().convert("RGB")


def _text_layer(page: pypdfium2.PdfPage) -> list[Line]:
    text = page.get_textpage()
    boxes = [text.get_rect(index) for index in range(min(text.count_rects(), MAX_LINES))]
    return [
        Line(" ".join(text.get_text_bounded(left, bottom, right, top).split()), left, -top, right, -bottom)
        for left, bottom, right, top in boxes  # a PDF measures upwards
    ]
