"""Renders a page. Chromium asks for each address, and gets only the site's own, fetched by the guarded client."""

import logging
import time
from base64 import b64encode
from contextlib import suppress
from threading import BoundedSemaphore, Event, Lock
from urllib.parse import urldefrag, urlsplit

from django.conf import settings

from core import outbound
from core.errors import ServiceError
from onboarding.rendering.chromium import Browser, BrowserFailed, Json, find_chromium, open_browser

logger = logging.getLogger(__name__)

MAX_SECONDS = 15  # for a page
LAST_SECONDS = 2  # of those, kept for taking the text of a page that never settles
PAGE_CLOCK_MS = 6000  # how far a page's timers are wound on, past a splash screen or a number that counts up
MAX_FILES = 150  # for a site
MAX_FILE_BYTES = 15_000_000
MAX_SITE_BYTES = 40_000_000
MAX_HTML_CHARACTERS = 3_000_000
WIDTH, HEIGHT = 1280, 6000  # a tall window, since many sections appear only when they are scrolled to

FETCHED = ("Script", "XHR", "Fetch")
# No dialogs, pop-ups, downloads, forms, frames, workers or plug-ins.
POLICY = "sandbox allow-scripts allow-same-origin; child-src 'none'; object-src 'none'"

_browsers = BoundedSemaphore(2)


class SiteRenderer:
    """Renders the pages of one site, from any thread. They share one allowance of files, each fetched once."""

    def __init__(self, stop: Event | None = None) -> None:
        self.is_missing = False  # whether a page needed a browser, and none would start
        self._stop = stop or Event()
        self._files: dict[str, outbound.Response | None] = {}
        self._fetching = Lock()

    def __call__(self, url: str, html: bytes, seconds: float) -> str | None:
        """The page's HTML once its scripts have run, or None."""
        program, ends_at = find_chromium(), time.monotonic() + seconds
        if settings.SITE_RENDERER == "off" or not program or self.is_missing:
            self.is_missing = True
            return None
        if not _browsers.acquire(timeout=max(seconds - LAST_SECONDS, 0)):
            return None
        try:
            return self._render(program, url, html, min(ends_at, time.monotonic() + MAX_SECONDS))
        except BrowserFailed as error:
            logger.warning("A page was not rendered. %s", error)
            return None
        finally:
            _browsers.release()

    def _render(self, program: str, url: str, html: bytes, ends_at: float) -> str | None:
        if self._stop.is_set():
            return None
        with open_browser(program, ends_at, is_sandboxed=settings.SITE_RENDERER != "unsandboxed") as browser:
            try:
                browser.call("Fetch.enable")  # for the whole browser, so that no tab or worker is left out
            except BrowserFailed as error:
                self.is_missing = time.monotonic() < ends_at
                raise BrowserFailed(
                    "Chromium did not start. It needs its sandbox, so it cannot run as root."
                ) from error
            tab = _open_tab(browser)
            browser.send("Page.navigate", tab, url=url)
            self._serve(browser, tab, url, html, ends_at - LAST_SECONDS)
            return None if self._stop.is_set() else _html_of(browser, tab)

    def _serve(self, browser: Browser, tab: str, url: str, html: bytes, until: float) -> None:
        """Answers the page's requests until it has settled."""
        is_open = False
        for event, params in browser.events(until):
            if event in ("Emulation.virtualTimeBudgetExpired", "Inspector.targetCrashed") or self._stop.is_set():
                return
            if event != "Fetch.requestPaused":
                continue
            if params["resourceType"] == "Document" and not is_open:
                is_open = True
                _fulfil(browser, params, html, {"Content-Type": "text/html", "Content-Security-Policy": POLICY})
                clock = {"policy": "pauseIfNetworkFetchesPending", "budget": PAGE_CLOCK_MS}
                browser.send("Emulation.setVirtualTimePolicy", tab, **clock, maxVirtualTimeTaskStarvationCount=100)
            else:
                self._answer(browser, params, url, until)

    def _answer(self, browser: Browser, paused: Json, page_url: str, until: float) -> None:
        request, kind = paused["request"], paused["resourceType"]
        is_allowed = request["method"] == "GET" and kind in FETCHED and is_same_site(request["url"], page_url)
        if kind == "Stylesheet":  # styles add no text, but an app may wait for them
            _fulfil(browser, paused, b"", {"Content-Type": "text/css"})
        elif not (is_allowed and (file := self._fetch(request["url"], until))):
            browser.send("Fetch.failRequest", requestId=paused["requestId"], errorReason="Aborted")
        elif file.redirects_to:  # Chromium asks again, so the new address is checked too
            _fulfil(browser, paused, b"", {"Location": file.redirects_to}, status=302)
        else:
            _fulfil(browser, paused, file.body, {"Content-Type": file.headers.get("Content-Type", "")})

    def _fetch(self, url: str, until: float) -> outbound.Response | None:
        """None of the page's headers or cookies are passed on."""
        url = urldefrag(url).url
        with self._fetching:
            if url not in self._files and len(self._files) < MAX_FILES and time.monotonic() < until:
                room = min(
                    MAX_FILE_BYTES, MAX_SITE_BYTES - sum(len(each.body) for each in self._files.values() if each)
                )
                self._files[url] = None
                with suppress(ServiceError):
                    self._files[url] = outbound.send(url, seconds=until - time.monotonic(), max_bytes=room)
            return self._files.get(url)


def is_same_site(url: str, page_url: str) -> bool:
    """The page's host and port, or a subdomain such as its API's."""
    host, own = (urlsplit(each).netloc.lower().removeprefix("www.") for each in (url, page_url))
    return f".{host}".endswith(f".{own}")


def _open_tab(browser: Browser) -> str:
    context = browser.call("Target.createBrowserContext")  # a private window, which stores nothing on disk
    browser.call("Browser.setDownloadBehavior", behavior="deny", **context)
    target = browser.call("Target.createTarget", url="about:blank", width=WIDTH, height=HEIGHT, **context)
    tab = browser.call("Target.attachToTarget", flatten=True, **target)["sessionId"]
    browser.send("Inspector.enable", tab)
    return tab


def _fulfil(browser: Browser, paused: Json, body: bytes, headers: dict[str, str], status: int = 200) -> None:
    headers = headers | {"Access-Control-Allow-Origin": "*"}
    browser.send(
        "Fetch.fulfillRequest",
        requestId=paused["requestId"],
        responseCode=status,
        responseHeaders=[{"name": name, "value": value} for name, value in headers.items()],
        body=b64encode(body).decode(),
    )


def _html_of(browser: Browser, tab: str) -> str | None:
    expression = f"document.documentElement.outerHTML.slice(0, {MAX_HTML_CHARACTERS}).toWellFormed()"
    html = browser.call("Runtime.evaluate", tab, expression=expression)["result"].get("value")
    return html if isinstance(html, str) else None
