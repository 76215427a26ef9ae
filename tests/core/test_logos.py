import io

import pytest
from PIL import Image, ImageDraw

from core.logos import read_logo
from tests.onboarding.brochures import logo_of

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 30 10">{}</svg>'


def picture_of(content):
    return Image.open(io.BytesIO(read_logo(content)), formats=["JPEG"])


@pytest.mark.parametrize("kind", ["PNG", "WEBP", "GIF", "JPEG"])
def test_a_logo_loses_its_margins(kind):
    logo = picture_of(logo_of(ground="white", kind=kind))
    assert logo.size == pytest.approx((201, 61), abs=16)


def test_a_white_logo_gets_a_dark_ground_and_a_dark_one_a_white():
    assert max(picture_of(logo_of("white")).getpixel((0, 0))) < 60
    assert min(picture_of(logo_of("navy")).getpixel((0, 0))) > 240


def test_an_svg_is_drawn_without_the_files_that_it_names(tmp_path):
    assert picture_of(SVG.format('<rect width="30" height="10" fill="red"/>').encode()).size == (600, 200)
    (file := tmp_path / "private.png").write_bytes(logo_of())
    assert read_logo(SVG.format(f'<image width="30" height="10" href="{file}"/>').encode()) is None


@pytest.mark.parametrize("content", [b"", b"<html>Not found</html>", logo_of()[:200], logo_of(size=(1, 1))])
def test_what_is_no_logo_is_left_out(content):
    assert read_logo(content) is None


def drawn(*shapes):
    picture = Image.new("RGBA", (400, 100))
    for box, colour in shapes:
        ImageDraw.Draw(picture).ellipse(box, colour)
    picture.save(buffer := io.BytesIO(), "PNG")
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("shapes", "is_on_dark"),
    [
        ([((0, 0, 399, 99), "black")], False),
        ([((0, 0, 399, 99), "#ffee55")], True),
        ([((0, 0, 99, 99), "crimson"), ((120, 40, 399, 60), "white")], True),
        ([((0, 0, 399, 99), "navy"), ((10, 10, 389, 89), "white")], False),
    ],
    ids=["black", "pale yellow", "a red emblem with white words", "white inside a dark badge"],
)
def test_a_transparent_logo_gets_a_margin_of_the_ground_that_it_shows_on(shapes, is_on_dark):
    logo = Image.open(io.BytesIO(read_logo(drawn(*shapes), with_margin=True))).convert("L")
    assert logo.getpixel((logo.width // 2, 2)) == pytest.approx(28 if is_on_dark else 255, abs=10)


def test_a_png_of_16_bit_greys_is_read():
    Image.new("I;16", (60, 20), 100 * 256).save(buffer := io.BytesIO(), "PNG")
    assert picture_of(buffer.getvalue()).getpixel((30, 10)) == (100, 100, 100)
