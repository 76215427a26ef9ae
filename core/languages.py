"""Which language a request, a turn or a job speaks. A language is a catalogue in `locale/`."""

from django.conf import settings
from django.http import HttpRequest
from django.middleware.locale import LocaleMiddleware
from django.utils import translation

# For staff, employers, partners and sources.
ENGLISH_ONLY_PATHS = ("/admin/", "/api/clients/", "/api/partners/", "/hires/", "/organisations/", "/sources/")


def active_language() -> str:
    return translation.get_language() or settings.LANGUAGE_CODE


def in_english() -> translation.override:
    """For what staff, employers, partners or sources will read, whoever's turn it is written in."""
    return translation.override(settings.LANGUAGE_CODE)


class LanguageMiddleware(LocaleMiddleware):
    """The browser's language, until a view finds the conversation that the page is about."""

    def process_request(self, request: HttpRequest) -> None:
        if request.path_info.startswith(ENGLISH_ONLY_PATHS):
            translation.activate(settings.LANGUAGE_CODE)
        else:
            super().process_request(request)
