"""PDFs, typeset from Typst templates with the fonts that ship beside this file."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder

if TYPE_CHECKING:
    import typst

FONTS = Path(__file__).resolve().parent / "fonts"


def render_pdf(template_name: str, data: Mapping[str, Any]) -> bytes:
    """Typeset a template such as "bgv/receipt.typ". See templates/core/document.typ for how to write one.

    `data` travels as JSON and is never part of the source, so people's text cannot become markup.
    """
    import typst

    # Typst refuses half of a surrogate pair, which is what an emoji that was cut in two leaves.
    text = json.dumps(data, cls=DjangoJSONEncoder, ensure_ascii=False).encode(errors="replace").decode()
    root = settings.TEMPLATES_DIR
    return typst.compile(root / template_name, root=root, font_paths=_fonts(), sys_inputs={"data": text})


@cache
def _fonts() -> "typst.Fonts":
    import typst

    return typst.Fonts(include_system_fonts=False, include_embedded_fonts=False, font_paths=[FONTS])
