"""Research's slow part: fetching and decoding. It runs in another thread, so that Stop need not wait for it."""

from base64 import b64encode
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from threading import Event
from typing import TypeVar

from django.utils.translation import gettext as _

from core import outbound
from core.errors import ServiceError
from core.jobs import renew_lease
from core.logos import MAX_LOGO_BYTES, read_logo
from core.models import Job
from onboarding.details import Details
from onboarding.rendering import SiteRenderer
from onboarding.website import Problem, Site, logo_address, read_website

STOP_CHECK_S = 0.5
LOGO_SECONDS = 5

Result = TypeVar("Result")


@contextmanager
def in_background(job: Job, work: Callable[[Event], Result]) -> Iterator[Callable[[], Result]]:
    """Gives a function that waits for the result. The work's event is set once the block is left."""
    thread, stop = ThreadPoolExecutor(1), Event()
    running = thread.submit(work, stop)
    thread.shutdown(wait=False)

    def wait_for_result() -> Result:
        while wait([running], STOP_CHECK_S).not_done:
            renew_lease(job)  # raises JobLost after Stop
        return running.result()

    try:
        yield wait_for_result
    finally:
        stop.set()


@dataclass(frozen=True)
class OwnSite:
    site: Site = field(default_factory=Site)
    logo: str = ""
    needs_browser: bool = False

    @property
    def problem(self) -> str:
        if self.needs_browser:
            return _("Your website needs JavaScript to show its text, and I can't run that here.")
        return str(self.site.problem.label) if self.site.problem else ""


def read_own_site(details: Details, stop: Event) -> OwnSite:
    if "company_website" not in details:
        return OwnSite()
    renderer = SiteRenderer(stop)
    site = read_website(str(details["company_website"]), stop=stop, render=renderer)
    address = logo_address(site.pages, str(details["company_name"]))
    logo = _fetch_logo(address) if address and not stop.is_set() else ""
    return OwnSite(site, logo, needs_browser=renderer.is_missing and site.problem is Problem.NO_TEXT)


def _fetch_logo(address: str) -> str:
    with suppress(ServiceError):
        file = outbound.send(address, seconds=LOGO_SECONDS, max_bytes=MAX_LOGO_BYTES, follow_redirects=True)
        return b64encode(read_logo(file.body) or b"").decode()
    return ""
