import pytest

from tests.standins.gemini import API_KEY, GeminiStandIn
from tests.standins.website import Website


@pytest.fixture
def company_site(settings):
    settings.OUTBOUND_ALLOW_LOOPBACK = True
    with Website() as site:
        yield site


@pytest.fixture
def google(settings):
    """Gives the product a Gemini key, and a stand-in to use it on."""
    with GeminiStandIn() as standin:
        settings.GEMINI_API_KEY, settings.GOOGLE_GEMINI_BASE_URL = API_KEY, standin.url
        yield standin
