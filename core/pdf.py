"""PDFs, typeset from Typst templates with the fonts that ship beside this file."""

import json
from base64 import b64encode
from collections.abc import Mapping
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any

import zxingcpp
from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder

from core.models.brand import get_brand

if TYPE_CHECKING:
    import typst

FONTS = Path(__file__).resolve().parent / "fonts"
LOGO_POINTS = (170, 40)


def render_pdf(template_name: str, data: Mapping[str, Any]) -> bytes:
    """Typeset a template such as "bgv/receipt.typ". See templates/core/document.typ for how to write one.

    `data` travels as JSON and is never part of the source, so people's text cannot become markup.
    """
    import typst

    # Typst refuses half of a surrogate pair, which is what an emoji that was cut in two leaves.
    text = json.dumps(data, cls=DjangoJSONEncoder, ensure_ascii=False).encode(errors="replace").decode()
    root = settings.TEMPLATES_DIR
    return typst.compile(root / template_name, root=root, font_paths=_fonts(), sys_inputs={"data": text})


def as_picture(jpeg: bytes, longest_side: int) -> str:
    """For a template's `picture`. Only text reaches Typst without touching the disk, so the JPEG goes inside an SVG."""
    from PIL import Image

    picture = Image.open(BytesIO(jpeg), formats=["JPEG"])
    if max(picture.size) > longest_side:
        picture.thumbnail((longest_side, longest_side), reducing_gap=1)
        picture.save(smaller := BytesIO(), "JPEG")
        jpeg = smaller.getvalue()
    size = f'width="{picture.width}" height="{picture.height}"'
    image = f'<image {size} href="data:image/jpeg;base64,{b64encode(jpeg).decode()}"/>'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{image}</svg>'


def letterhead() -> dict[str, Any]:
    """The operator's colour and logo, to go in `data` as "brand"."""
    brand = get_brand()
    return {
        "accent": brand.light.accent,
        "fill": brand.light.fill,
        "logo": as_picture(brand.logo_jpeg, max(brand.logo_width, brand.logo_height)) if brand.logo else None,
        "logo_width": brand.logo_size_within(*LOGO_POINTS)[0] if brand.logo else 0,
        "is_wordmark": brand.is_wordmark,
    }


def as_qr_code(text: str) -> str:
    """For a template's `picture`. Leave white space around it."""
    return zxingcpp.create_barcode(text, zxingcpp.BarcodeFormat.QRCode, ec_level="M").to_svg(add_quiet_zones=False)


@cache
def _fonts() -> "typst.Fonts":
    import typst

    return typst.Fonts(include_system_fonts=False, include_embedded_fonts=False, font_paths=[FONTS])
