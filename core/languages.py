"""Which language a request, a turn or a job speaks. A language is a catalogue in `locale/`."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.middleware.locale import LocaleMiddleware
from django.utils import translation
from django.utils.cache import patch_vary_headers

# For staff, employers, partners, sources and other programs.
ENGLISH_ONLY_PATHS = re.compile(
    r"/(admin|api/(clients|docs|partners|schema)|c/[^/]+/organisation|hires|organisations|sources|webhooks)/"
)


def active_language() -> str:
    return translation.get_language() or settings.LANGUAGE_CODE


def language_names() -> dict[str, str]:
    """By code, each in its own language and script."""
    return dict(settings.LANGUAGES)


@contextmanager
def in_english() -> Iterator[None]:
    """For what staff, employers, partners or sources will read, whoever's turn it is written in."""
    with translation.override(settings.LANGUAGE_CODE):
        yield


def is_english_only(request: HttpRequest) -> bool:
    return bool(ENGLISH_ONLY_PATHS.match(request.path_info))


def chosen_language(request: HttpRequest) -> str | None:
    code = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME)
    return code if code in language_names() else None


def browser_language(request: HttpRequest) -> str:
    """The cookie, and then Accept-Language. The widget has a token, and sends its own choice in that header."""
    if is_english_only(request):
        return settings.LANGUAGE_CODE
    if request.META.get("HTTP_AUTHORIZATION", "").startswith("Bearer "):
        request.COOKIES.pop(settings.LANGUAGE_COOKIE_NAME, None)
    return translation.get_language_from_request(request)


def default_to_language(request: HttpRequest, code: str) -> None:
    """For a page that knows its reader's language better than their browser does. The switch still overrules it.

    English is also what is stored when nobody chose, so it leaves the choice to the browser.
    """
    if code != settings.LANGUAGE_CODE and not chosen_language(request):
        translation.activate(code)


def remember_language(response: HttpResponseBase, code: str) -> None:
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        code,
        max_age=settings.LANGUAGE_COOKIE_AGE,
        secure=settings.LANGUAGE_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


class LanguageMiddleware(LocaleMiddleware):
    """The browser's language, until a view finds the conversation that the page is about."""

    def process_request(self, request: HttpRequest) -> None:
        translation.activate(browser_language(request))

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if is_english_only(request):
            return response
        patch_vary_headers(response, ["Cookie"])  # Django names only Accept-Language
        return super().process_response(request, response)
