"""Real files through the real reader. The cards are synthetic specimens."""

import io
import json
import subprocess
import sys
from pathlib import Path

import pypdfium2
import pytest
from PIL import ExifTags, Image, ImageDraw

from bgv.cards import MAX_BYTES, MAX_PAGES, CardReading, Problem, Screening, media_type, read_card, screen_proof
from tests.bgv.journey import text_pdf

CARDS = Path(__file__).parents[2] / "benchmarks" / "cases" / "cards"
LABELS = {case["file"]: case for case in map(json.loads, (CARDS / "labels.jsonl").read_text().splitlines())}

AADHAAR_FRONT = ("Government of India", "Asha Nair", "DOB: 23/04/1991", "FEMALE", "2341 2341 2346")
AADHAAR_MASKED = (*AADHAAR_FRONT[:-1], "XXXX XXXX 2346")
AADHAAR_BACK = ("Unique Identification Authority of India", "Address:", "12 Lake Road, Kochi", "XXXX XXXX 2346")
BILL = ("Electricity bill", "Asha Nair", "12 Lake Road, Kochi")


def card(name):
    return (CARDS / name).read_bytes()


def specimen(texts):
    picture = Image.new("RGB", (1000, 630), "white")
    ImageDraw.Draw(picture).multiline_text((120, 60), "\n".join(texts), fill="black", font_size=38, spacing=55)
    return picture


def encode(picture, kind="PNG", **options):
    buffer = io.BytesIO()
    picture.save(buffer, kind, **options)
    return buffer.getvalue()


def pdf(first, *others):
    return encode(first, "PDF", save_all=True, append_images=others)


def assert_read_as_labelled(reading, name):
    found = [reading.pan, reading.name, reading.father_name, f"{reading.date:%d/%m/%Y}", reading.problem]
    assert found == [*(LABELS[name][field] for field in ("pan", "name", "father_name", "date")), None]


@pytest.mark.parametrize("name", ["006.heic", "012.jpg", "015.webp", "036.png", "039.pdf", "045.pdf"])
def test_cards_of_each_layout_and_format_are_read(name):
    assert_read_as_labelled(read_card(card(name), LABELS[name]["password"]), name)


def test_a_screenshot_of_an_e_pan_is_read():
    screenshot = pypdfium2.PdfDocument(card("043.pdf"))[0].render(scale=2).to_pil()
    assert_read_as_labelled(read_card(encode(screenshot)), "043.pdf")


def test_the_preview_is_upright_and_has_no_metadata():
    upright = Image.open(CARDS / "000.jpg")
    exif = Image.Exif()
    exif[ExifTags.Base.Artist] = "a secret"
    preview = read_card(encode(upright.rotate(90, expand=True), "JPEG", exif=exif, comment="a secret")).preview
    picture = Image.open(io.BytesIO(preview))
    assert (picture.format, picture.size) == ("JPEG", upright.size)
    assert picture.getpixel((870, 470)) == pytest.approx(upright.getpixel((870, 470)), abs=8)  # the holder's photo
    assert b"secret" not in preview


@pytest.mark.parametrize(
    ("name", "problem"),
    [("052.pdf", Problem.OTHER_DOCUMENT), ("055.jpg", Problem.CUT_OFF), ("059.jpg", Problem.BLURRED)],
)
def test_what_cannot_be_read_says_why(name, problem):
    reading = read_card(card(name))
    assert (reading.pan, reading.name, reading.problem) == (None, None, problem)


def test_a_thumb_over_half_of_the_last_letter_gives_no_pan_and_keeps_the_rest():
    picture = Image.open(CARDS / "003.jpg")
    ImageDraw.Draw(picture).ellipse((268, 390, 460, 490), fill=(200, 150, 120))
    reading = read_card(encode(picture))
    assert (reading.pan, reading.name, reading.problem) == (None, "G I MOHD FAIZ", Problem.CUT_OFF)


@pytest.mark.parametrize("password", [None, "01011990"])
def test_a_locked_pdf_needs_its_password(password):
    assert read_card(card("045.pdf"), password) == CardReading(problem=Problem.LOCKED)


@pytest.mark.parametrize("name", ["000.jpg", "001.png", "002.webp", "006.heic", "039.pdf"])
def test_a_truncated_file_is_damaged(name):
    assert read_card(card(name)[:3000]) == CardReading(problem=Problem.DAMAGED)


def test_too_many_bytes_pixels_or_pages_are_refused():
    dot = Image.new("1", (1, 1))
    for content in (bytes(MAX_BYTES + 1), encode(Image.new("1", (8000, 7000))), pdf(dot, *[dot] * MAX_PAGES)):
        assert read_card(content) == CardReading(problem=Problem.TOO_LARGE)


@pytest.mark.parametrize("size", [(1, 1), (3000, 1), (2, 900)])
def test_a_sliver_of_a_picture_is_illegible(size):
    assert read_card(encode(Image.new("RGBA", size))).problem is Problem.BLURRED


@pytest.mark.parametrize(("texts", "angle"), [(AADHAAR_MASKED, 90), (AADHAAR_BACK, 180)])
def test_nothing_of_an_aadhaar_card_comes_back(texts, angle):
    assert read_card(encode(specimen(texts).rotate(angle, expand=True))) == CardReading(problem=Problem.AADHAAR)


def test_a_pan_card_copied_together_with_an_aadhaar_card_is_refused():
    pan_card, sheet = Image.open(CARDS / "000.jpg"), Image.new("RGB", (1400, 2000), "white")
    sheet.paste(pan_card, (200, 150))
    sheet.paste(specimen(AADHAAR_FRONT), (200, 1000))
    assert read_card(encode(sheet)) == CardReading(problem=Problem.AADHAAR)
    assert read_card(pdf(pan_card, specimen(AADHAAR_BACK))) == CardReading(problem=Problem.AADHAAR)


def test_a_proof_becomes_a_jpeg_for_each_page():
    screening = screen_proof(pdf(specimen(BILL), specimen(BILL)))
    assert (screening.problem, [media_type(page) for page in screening.pages]) == (None, ["image/jpeg"] * 2)


@pytest.mark.parametrize("word", ["Offer", "Payslip", "Letter", "SOS", "906", "No. 6", "8"])
def test_a_proof_with_too_little_to_read_is_not_turned(word):
    page = Image.open(io.BytesIO(screen_proof(text_pdf(word)).pages[0])).convert("L")
    _left, _top, right, bottom = page.point(lambda shade: 255 * (shade < 128)).getbbox()
    assert (right < page.width / 2, bottom < page.height / 2, page.width > page.height) == (True, True, True)


def test_a_proof_that_can_be_read_is_set_upright():
    page = Image.open(io.BytesIO(screen_proof(encode(specimen(BILL).rotate(90, expand=True))).pages[0]))
    assert page.width > page.height


def test_a_proof_with_aadhaar_on_a_later_page_gives_no_pages():
    assert screen_proof(pdf(specimen(BILL), specimen(AADHAAR_MASKED))) == Screening(problem=Problem.AADHAAR)


def test_a_locked_or_damaged_proof_says_so():
    assert screen_proof(card("045.pdf")) == Screening(problem=Problem.LOCKED)
    assert screen_proof(b"not a picture") == Screening(problem=Problem.DAMAGED)


def test_the_type_is_judged_by_content():
    found = [media_type(card(name)) for name in ("000.jpg", "001.png", "002.webp", "006.heic", "039.pdf")]
    assert found == ["image/jpeg", "image/png", "image/webp", "image/heic", "application/pdf"]
    assert [media_type(content) for content in (b"", b"<svg/>", b"GIF89a")] == [None] * 3


def test_importing_the_reader_loads_no_heavy_library():
    script = "import sys, bgv.cards; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "bgv.cards" in loaded
    assert not {"numpy", "PIL", "cv2", "onnxruntime", "pypdfium2"} & set(loaded)


def test_a_scan_in_sixteen_bit_grey_is_read():
    grey = Image.open(CARDS / "001.png").convert("L").convert("I").point(lambda level: level * 257)
    assert_read_as_labelled(read_card(encode(grey.convert("I;16"))), "001.png")


def test_an_aadhaar_picture_pasted_on_to_an_e_pan_is_seen():
    content = (Path(__file__).parent / "epan_with_aadhaar.pdf").read_bytes()
    assert read_card(content) == CardReading(problem=Problem.AADHAAR)
