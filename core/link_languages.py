"""The language of a page that a link opens, in a browser that may know nothing of the conversation behind it."""

from django.conf import settings
from django.http import HttpRequest
from django.utils import translation


def expect_language(request: HttpRequest, language: str) -> None:
    """Speaks the one that the link's holder is expected to read, unless they have used the switch.

    Phones in India are mostly set to English whatever their owners read, so this comes before Accept-Language.
    English is also what is stored when nobody chose, so it leaves the choice to the browser.
    """
    if language not in ("", settings.LANGUAGE_CODE) and settings.LANGUAGE_COOKIE_NAME not in request.COOKIES:
        translation.activate(language)
