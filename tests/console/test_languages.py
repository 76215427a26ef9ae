"""Staff work in English on conversations that are in Hindi."""

from io import BytesIO
from zipfile import ZipFile

import pytest

from console.privacy.export import files_of, zipped
from tests.console.staff import INBOX
from tests.dialogue import Person

pytestmark = pytest.mark.django_db


@pytest.fixture
def asha():
    return Person("onboarding").submits("language", language="hi")


def test_staff_see_the_language_and_their_pages_stay_english(meera, asha):
    meera.browser.cookies["django_language"] = "hi"
    assert '<span class="badge">Hindi</span>' in meera.opens(INBOX).text
    meera.does("take_over", asha, reason="Asked for help")
    asha.looks().hears("हमारी टीम के एक सदस्य जुड़ गए हैं")
    page = meera.reads(asha)
    assert "<dt>Language</dt><dd>Hindi</dd>" in page
    assert "Set up my company" in page


def test_an_export_is_in_its_conversations_language(asha):
    archive = ZipFile(BytesIO(b"".join(zipped(files_of(asha.conversation)))))
    assert "असिस्टेंट, " in archive.read(f"{asha.conversation}/conversation.txt").decode()
