import shutil
from datetime import date
from pathlib import Path

import pypdfium2
import pytest

from core import pdf

NAMES = {
    "Devanagari": "क्षितिज श्रीवास्तव",
    "Bengali": "সৌম্য চট্টোপাধ্যায়",
    "Gujarati": "ધ્રુવ પટેલ",
    "Gurmukhi": "ਹਰਪ੍ਰੀਤ ਕੌਰ",
    "Kannada": "ಶ್ರೀನಿವಾಸ",
    "Malayalam": "ലക്ഷ്മി നായർ",
    "Oriya": "ପ୍ରିୟା ଦାସ",
    "Tamil": "கார்த்திக்",
    "Telugu": "వెంకటేశ్వర్లు",
    "Arabic": "عائشہ صدیقی",
    "OlChiki": "ᱥᱟᱱᱛᱟᱲᱤ",
    "MeeteiMayek": "ꯃꯤꯇꯩ",
}


@pytest.fixture
def render(tmp_path, settings):
    """Render sample.typ from a templates folder that holds it and the real layout."""
    (tmp_path / "core").mkdir()
    shutil.copy(settings.TEMPLATES_DIR / "core/document.typ", tmp_path / "core")
    shutil.copy(Path(__file__).with_name("sample.typ"), tmp_path)
    settings.TEMPLATES_DIR = tmp_path
    usual = {"title": "Receipt", "text": "Thank you.", "rows": [], "simulated": False}
    return lambda **data: pdf.render_pdf("sample.typ", usual | data)


def pages(content):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(content)]


def test_a_document_is_a4_with_its_title_and_every_page_has_the_operator_and_a_number(render):
    content = render()
    document = pypdfium2.PdfDocument(content)
    assert (document.get_metadata_value("Title"), document[0].get_size()) == (
        "Receipt",
        pytest.approx((595, 842), abs=1),
    )
    assert [f"Acme Checks {number} / 2" in page for number, page in enumerate(pages(content), 1)] == [True, True]


@pytest.mark.parametrize("simulated", [True, False])
def test_every_page_of_a_simulated_document_says_so_and_no_page_of_a_real_one(render, simulated):
    assert ["Simulated" in page for page in pages(render(simulated=simulated))] == [simulated, simulated]


def test_a_table_shows_money_dates_numbers_and_badges(render):
    page = pages(render(rows=[("Paid", "₹499"), ("On", date(2027, 1, 2)), ("Checks", 4), ("GSTIN", None)]))[0]
    assert "Paid ₹499 On 2027-01-02 Checks 4 GSTIN Result Verified" in " ".join(page.split())


@pytest.mark.parametrize("text", ['#read("/sample.typ")', "*bold* $x$ <a> @b // c", '"] #panic() \\', "O'Neil -- ~"])
def test_peoples_text_stays_text(render, text):
    assert pages(render(title=text, text=text, rows=[(text, text)]))[0].count(text) >= 3


@pytest.mark.parametrize("text", ["a\x00b\x1bc", "a\ud83dc", "東京 🎉"])
def test_characters_that_no_font_has_do_not_stop_the_document(render, text):
    assert "Verified" in pages(render(title=text, text=text))[0]


@pytest.mark.parametrize(("script", "name"), NAMES.items())
def test_an_indian_name_is_set_in_its_scripts_font(render, script, name):
    content = render(title=name, text=name)
    assert f"NotoSans{script}-Regular".encode() in content
    assert f"NotoSans{script}-Bold".encode() in content


def test_a_long_unbroken_value_stays_on_the_page_and_can_be_copied(render):
    page = pypdfium2.PdfDocument(render(rows=[("Id", "W" * 300)]))[0]
    text = page.get_textpage()
    assert "W" * 300 in "".join(text.get_text_range().split())
    assert max(text.get_charbox(index)[2] for index in range(text.count_chars())) < page.get_width() - 50
