"""A site's logo as a small JPEG that shows on white paper."""

import io
from pathlib import Path
from tempfile import TemporaryDirectory

import filetype
import typst
from PIL import Image, ImageChops, ImageOps, ImageStat

from onboarding.files.limits import MAX_LOGO_PIXELS

LARGEST = (600, 240)
SMALLEST_SIDE = 16
MOSTLY_WHITE = 0.6  # such a logo was made for a dark header, and gets a dark ground
DARK_GROUND = "#14201d"

SVG_PAGE = b"""#set page(width: 600pt, height: 240pt, margin: 0pt, fill: none)
#image(bytes(sys.inputs.svg), format: "svg", width: 100%, height: 100%, fit: "contain")"""


def to_jpeg(content: bytes) -> bytes | None:
    """Raises for a file that is no picture."""
    if not filetype.is_image(content):
        content = _draw_svg(content)
    picture = Image.open(io.BytesIO(content), formats=["PNG", "JPEG", "WEBP", "GIF", "AVIF"])
    if picture.width * picture.height > MAX_LOGO_PIXELS:
        return None
    upright = ImageOps.exif_transpose(picture).convert("RGBA")
    logo = _on_its_ground(upright.crop(upright.getbbox()))
    if not logo or min(logo.size) < SMALLEST_SIDE:
        return None
    logo.thumbnail(LARGEST)
    logo.save(buffer := io.BytesIO(), "JPEG", quality=92, subsampling=0)
    return buffer.getvalue()


def _draw_svg(content: bytes) -> bytes:
    with TemporaryDirectory() as folder:  # an SVG may name other files, and Typst looks for them only here
        inputs = {"svg": content.decode("utf-8-sig", errors="replace")}
        (page := Path(folder, "logo.typ")).write_bytes(SVG_PAGE)
        return typst.compile(page, root=page.parent, format="png", ppi=72, sys_inputs=inputs)


def _on_its_ground(logo: Image.Image) -> Image.Image | None:
    """Without white margins. None if nothing is left."""
    alpha = logo.getchannel("A")
    if not alpha.getbbox():
        return None
    white = logo.convert("L").point(lambda level: level > 235)
    is_cut_out = ImageStat.Stat(alpha).mean[0] < 0.7 * 255
    needs_dark = is_cut_out and ImageStat.Stat(white, alpha).mean[0] > MOSTLY_WHITE
    flat = Image.new("RGB", logo.size, DARK_GROUND if needs_dark else "white")
    flat.paste(logo, mask=alpha)
    if needs_dark:
        return ImageOps.expand(flat, min(logo.size) // 5, DARK_GROUND)
    ink = ImageChops.invert(flat).point(lambda level: level > 12).getbbox()
    return flat.crop(ink) if ink else None
