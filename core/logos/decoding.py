"""A logo as a small JPEG, on a ground that it shows against."""

import io
from pathlib import Path
from tempfile import TemporaryDirectory

import filetype
import typst
from PIL import Image, ImageChops, ImageFilter, ImageOps

from core.logos import MAX_LOGO_PIXELS

LARGEST = (600, 240)
WORKING_SIZE = (3000, 3000)  # before its margins are trimmed
SMALLEST_SIDE = 16
DARK_GROUND = "#14201d"
PALE, DARK = 200, 70  # the grey levels beyond which ink is lost on white, and on the dark ground

SVG_PAGE = b"""#set page(width: 600pt, height: 240pt, margin: 0pt, fill: none)
#image(bytes(sys.inputs.svg), format: "svg", width: 100%, height: 100%, fit: "contain")"""


def to_jpeg(content: bytes, with_margin: bool) -> bytes | None:
    """Raises for a file that is no picture."""
    if not filetype.is_image(content):
        content = _draw_svg(content)
    picture = Image.open(io.BytesIO(content), formats=["PNG", "JPEG", "WEBP", "GIF", "AVIF"])
    if picture.width * picture.height > MAX_LOGO_PIXELS:
        return None
    upright = ImageOps.exif_transpose(picture)
    if upright.mode == "I;16":  # converting would clip these greys to white
        upright = upright.point(lambda level: level / 256)
    upright = upright.convert("RGBA")
    upright.thumbnail(WORKING_SIZE)
    is_pale = _is_pale(upright)
    ground = DARK_GROUND if is_pale else "white"
    logo = _trimmed_on(ground, upright)
    if not logo or min(logo.size) < SMALLEST_SIDE:
        return None
    logo.thumbnail(LARGEST)
    if is_pale or with_margin:
        logo = ImageOps.expand(logo, min(logo.size) // 6, ground)
        logo.thumbnail(LARGEST)
    logo.save(buffer := io.BytesIO(), "JPEG", quality=92, subsampling=0)
    return buffer.getvalue()


def _draw_svg(content: bytes) -> bytes:
    with TemporaryDirectory() as folder:  # an SVG may name other files, and Typst looks for them only here
        inputs = {"svg": content.decode("utf-8-sig", errors="replace")}
        (page := Path(folder, "logo.typ")).write_bytes(SVG_PAGE)
        return typst.compile(page, root=page.parent, format="png", ppi=72, sys_inputs=inputs)


def _is_pale(logo: Image.Image) -> bool:
    """Made for a dark header. Only ink that borders on transparency counts: white letters on a badge show anywhere."""
    small = logo.crop(logo.getbbox())
    small.thumbnail(LARGEST)
    ink = small.getchannel("A").point(lambda level: 255 * (level > 127))
    outline = ImageChops.subtract(ink, ink.filter(ImageFilter.MinFilter(3)))
    levels = small.convert("L").histogram(outline)
    return sum(levels[PALE:]) > max(sum(levels[:DARK]), sum(levels) / 4)


def _trimmed_on(ground: str, logo: Image.Image) -> Image.Image | None:
    """Without margins. None if nothing is left."""
    blank = Image.new("RGB", logo.size, ground)
    flat = blank.copy()
    flat.paste(logo, mask=logo)
    ink = ImageChops.difference(flat, blank).point(lambda level: level > 12).getbbox()
    return flat.crop(ink) if ink else None
