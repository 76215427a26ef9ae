import re

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from config.settings.installation import ASSETS_DIR
from core.colours import contrast, dark_shades, light_shades

BASE = re.findall(r"--([a-z-]+): light-dark\((#\w+), (#\w+)\)", (ASSETS_DIR / "static/css/base.css").read_text())
SCHEMES = [
    (light_shades, {name: light for name, light, _dark in BASE}),
    (dark_shades, {name: dark for name, _light, dark in BASE}),
]


def test_contrast_is_wcags():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert contrast("#ffffff", "#767676") == pytest.approx(4.54, abs=0.01)


@settings(max_examples=500)
@given(st.binary(min_size=3, max_size=3).map(lambda channels: f"#{channels.hex()}"))
@example("#ffffff")
@example("#ffff00")
@example("#0000ff")
@example("#959595")
def test_every_colour_can_be_read_in_light_and_dark(colour):
    """PDFs and emails have the light shades, on white."""
    for shades_of, page in SCHEMES:
        shades = shades_of(colour)
        grounds = [page["canvas"], page["surface"], page["sunken"]]
        texts = [
            *((shades.accent, ground) for ground in [*grounds, shades.accent_soft, shades.on_accent]),
            *((page[ink], shades.accent_soft) for ink in ("ink", "muted", "danger")),
            *((shades.on_fill, fill) for fill in (shades.fill, shades.fill_hover)),
        ]
        assert [pair for pair in texts if contrast(*pair) < 4.5] == []
        assert [ground for ground in grounds if contrast(shades.fill_edge, ground) < 3] == []


@pytest.mark.parametrize("colour", ["#ffd400", "#1a56db", "#111111", "#fafafa"])
def test_a_button_has_the_colour_itself_where_text_can_be_read_on_it(colour):
    assert light_shades(colour).fill == colour
