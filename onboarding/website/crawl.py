"""Fetches a company's home page and the few pages that say most about it."""

import re
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import takewhile
from threading import Event
from urllib.parse import urlsplit

from django.db import models
from django.utils.translation import gettext_lazy as _
from protego import Protego

from core import outbound
from core.errors import ServiceError
from onboarding.website.page import Link, Page, TooComplex, parse_page
from onboarding.website.topics import (
    MAX_HEADING_WORDS,
    SURE,
    Kind,
    Topic,
    chance_of,
    path_parts,
    topic_of_label,
    topic_of_path_part,
)

MAX_SECONDS = 20
EXTRA_SECONDS_TO_RENDER = 20
MAX_REQUEST_SECONDS = 8
MAX_PAGES = 12
MAX_PAGE_BYTES = 3_000_000
MAX_DOCUMENT_BYTES = 15_000_000
MAX_LINKS_JUDGED = 80
MAX_ROBOTS_BYTES = 512_000  # the rest is ignored, as RFC 9309 allows
PAGES_AT_ONCE = 6
MIN_WORDS_UNRENDERED = 80  # with fewer, scripts probably draw the page
MIN_WORDS = 10  # with fewer, a page is a spinner or a "coming soon"

# How many pages to read on each topic, the most useful first. Pages of single products take what room is left.
PAGES_WANTED = {
    Topic.ABOUT: 2,
    Topic.PRODUCTS: 3,
    Topic.CONTACT: 1,
    Topic.TEAM: 2,
    Topic.CUSTOMERS: 2,
    Topic.AWARDS: 1,
    Topic.NEWS: 1,
    Topic.STRENGTHS: 1,
    Topic.MISSION: 1,
    Topic.MARKETS: 1,
    Topic.HISTORY: 1,
    Topic.BLOG: 1,
    Topic.ONE_PRODUCT: 4,
}
_COLLECTIONS = {Topic.NEWS, Topic.BLOG, Topic.PRODUCTS, Topic.CUSTOMERS, Topic.ASIDE}
_FILE = re.compile(r"\.(?:pdf|jpe?g|png|gif|webp|svg|zip|docx?|pptx?|xlsx?|mp4|xml)$", re.IGNORECASE)
_HOME_OR_LANGUAGE = re.compile(r"home(?:-?page)?|default|main|welcome|[a-z]{2}(?:[-_][a-z]{2})?", re.IGNORECASE)


# Given a page's address, its HTML and the seconds left, gives the HTML once its scripts have run, or None.
Renderer = Callable[[str, bytes, float], str | None]


class Problem(models.TextChoices):
    UNREACHABLE = "unreachable", _("I couldn’t reach your website.")
    PRIVATE_ADDRESS = "private_address", _("That address isn’t on the public internet, so I can’t read it.")
    FORBIDDEN_BY_ROBOTS = "forbidden_by_robots", _("Your website’s robots.txt asks me not to read it.")
    BLOCKED = "blocked", _("Your website doesn’t let automated readers like me in.")
    TOO_LARGE = "too_large", _("Your website’s home page is too large for me to read.")
    NO_TEXT = "no_text", _("I found no text on your website. It may be empty, or need JavaScript to show anything.")


@dataclass(frozen=True)
class Site:
    """The pages that were read, the home page first; or no pages, and the reason."""

    pages: list[Page] = field(default_factory=list)
    problem: Problem | None = None
    pdf: bytes = b""  # in place of pages, when a link led to a document


def read_website(
    url: str, *, seconds: float = MAX_SECONDS, stop: Event | None = None, render: Renderer | None = None
) -> Site:
    """Read up to MAX_PAGES pages within `seconds`. A bad site is a `problem` in the result, never an exception.

    A site that has to be rendered gets longer. Once `stop` is set, no more pages are requested or parsed.
    """
    fetcher = _Fetcher(seconds, stop or Event(), render)
    try:
        home = _with_frames(fetcher, _read_home(fetcher, url))
    except _Unreadable as error:
        return Site(problem=error.problem)
    pages = [home, *_read_inner_pages(fetcher, home, _site_boundary(url, home))]
    if all(len(page.text.split()) < MIN_WORDS for page in pages):
        return Site(problem=Problem.NO_TEXT)
    # Many sites answer every address with the same page.
    distinct: dict[tuple[str, ...], Page] = {}
    for page in pages:
        distinct.setdefault(tuple(block.text for block in page.blocks), page)
    return Site(list(distinct.values()))


def read_link(url: str, *, stop: Event | None = None, render: Renderer | None = None) -> Site:
    """One page, or the bytes of a PDF."""
    fetcher = _Fetcher(MAX_SECONDS, stop or Event(), render, max_bytes=MAX_DOCUMENT_BYTES)
    try:
        page = _with_frames(fetcher, _read_home(fetcher, url))
    except _Unreadable as error:
        return Site(pdf=error.body) if error.body.startswith(b"%PDF-") else Site(problem=error.problem)
    return Site([page]) if len(page.text.split()) >= MIN_WORDS else Site(problem=Problem.NO_TEXT)


class _Unreadable(Exception):
    def __init__(self, problem: Problem, body: bytes = b"") -> None:
        self.problem, self.body = problem, body


class _Fetcher:
    """Fetches pages within one allowance of time, asking each host's robots.txt before every request."""

    def __init__(self, seconds: float, stop: Event, render: Renderer | None, max_bytes: int = MAX_PAGE_BYTES) -> None:
        self.ends_at = time.monotonic() + seconds
        self.stop, self.render, self.max_bytes = stop, render, max_bytes
        self.app = b""  # the home page's HTML, if scripts drew it
        self.robots: dict[str, Protego] = {}

    def fetch(self, url: str, topic: Topic | None = None, within: Callable[[str], bool] | None = None) -> Page:
        try:
            for _hop in range(outbound.MAX_REDIRECTS + 1):
                if within and not within(url):
                    break
                if not self._robots_for(url).can_fetch(url, outbound.USER_AGENT):
                    raise _Unreadable(Problem.FORBIDDEN_BY_ROBOTS)
                try:
                    response = self._get(url)
                except outbound.ClientErrorStatus as error:
                    if error.status != 404 or not self.app:
                        raise
                    # A static host does not know an app's routes, but the app does.
                    return self._rendered(parse_page(url, self.app, topic=topic), self.app)
                if response.redirects_to:
                    url = response.redirects_to
                    continue
                page = _parse(url, response, topic)
                if not page.refreshes_to or _key(page.refreshes_to) == _key(url):
                    return self._rendered(page, response.body)
                url = page.refreshes_to
        except (ServiceError, TooComplex, ValueError) as error:
            raise _Unreadable(_problem_for(error)) from error
        raise _Unreadable(Problem.UNREACHABLE)

    def _rendered(self, page: Page, body: bytes) -> Page:
        is_app = len(page.text.split()) < MIN_WORDS_UNRENDERED
        lacks_menu = page.topic is None and not (page.has_menu or page.included)
        needs_scripts = (is_app or lacks_menu) and b"<script" in body.lower()
        if self.render and needs_scripts and (html := self.render(page.url, body, self.ends_at - time.monotonic())):
            self._check_stop()
            if is_app and not self.app and page.topic is None:
                self.app = body
                self.ends_at += EXTRA_SECONDS_TO_RENDER
            return parse_page(page.url, html.encode(errors="replace"), "text/html; charset=utf-8", page.topic)
        return page

    def _robots_for(self, url: str) -> Protego:
        address = urlsplit(url)._replace(path="/robots.txt", query="", fragment="").geturl()
        if address not in self.robots:
            try:
                rules = self._get(address, follow_redirects=True).body[:MAX_ROBOTS_BYTES]
            except (outbound.ClientErrorStatus, outbound.TooManyRedirects):
                rules = b""  # RFC 9309: a missing file allows everything, and a failing server nothing
            self.robots[address] = Protego.parse(rules.decode("utf-8-sig", errors="replace"))
        return self.robots[address]

    def _get(self, url: str, *, follow_redirects: bool = False) -> outbound.Response:
        self._check_stop()
        response = outbound.send(
            url,
            headers={"Accept": "text/html, */*;q=0.5", "Accept-Language": "en"},
            seconds=min(MAX_REQUEST_SECONDS, self.ends_at - time.monotonic()),
            max_bytes=self.max_bytes,
            follow_redirects=follow_redirects,
        )
        self._check_stop()
        return response

    def _check_stop(self) -> None:
        if self.stop.is_set():
            raise _Unreadable(Problem.UNREACHABLE)


def _parse(url: str, response: outbound.Response, topic: Topic | None) -> Page:
    content_type = response.headers.get("Content-Type", "text/html")
    if "html" not in content_type.lower():
        raise _Unreadable(Problem.NO_TEXT, response.body)
    if len(response.body) > MAX_PAGE_BYTES:
        raise _Unreadable(Problem.TOO_LARGE)
    return parse_page(
        urlsplit(response.url)._replace(fragment=urlsplit(url).fragment).geturl(), response.body, content_type, topic
    )


def _problem_for(error: Exception) -> Problem:
    match error:
        case outbound.PrivateAddress():
            return Problem.PRIVATE_ADDRESS
        case outbound.TooLarge() | TooComplex():
            return Problem.TOO_LARGE
        case outbound.ClientErrorStatus(status=401 | 403):
            return Problem.BLOCKED
    return Problem.UNREACHABLE


def _read_home(fetcher: _Fetcher, url: str) -> Page:
    try:
        return fetcher.fetch(url)
    except _Unreadable as error:
        # People give a bare domain and https is assumed, but many small sites have a certificate only for www, or none.
        if error.problem is Problem.UNREACHABLE and url.startswith("https://"):
            return fetcher.fetch(url.replace("https", "http", 1))
        raise


def _with_frames(fetcher: _Fetcher, page: Page) -> Page:
    """A page that has nothing but frames is what they show. Elsewhere a frame is a map, a video or an advertisement.

    A page with no menu takes in the files that its scripts would load.
    """
    is_empty = len(page.text.removeprefix(page.description).split()) < 2 * MIN_WORDS
    frames = []
    for url in (page.frames if is_empty else []) + ([] if page.has_menu else page.included):
        with suppress(_Unreadable):
            frames.append(fetcher.fetch(url, within=lambda url: _host(url) == _host(page.url)))
    main = max([page, *frames], key=lambda frame: len(frame.text)) if is_empty else page
    others = [frame for frame in (page, *frames) if frame is not main]
    return replace(
        main,
        url=page.url,
        blocks=[block for frame in (main, *others) for block in frame.blocks],
        links=[link for frame in (main, *others) for link in frame.links],
    )


def _read_inner_pages(fetcher: _Fetcher, home: Page, within: Callable[[str], bool]) -> list[Page]:
    def read(choice: tuple[str, Topic]) -> Page | None:
        try:
            return fetcher.fetch(*choice, within)
        except _Unreadable:
            return None

    chosen: dict[str, Topic] = {}
    pages: list[Page] = []
    with ThreadPoolExecutor(PAGES_AT_ONCE) as pool:
        # The team is often linked only from the about page, so single products wait for the last round.
        for find_topic in (_topic_of_link, _topic_of_link, _product_page):
            choices = _choose_links([home, *pages], chosen, within, find_topic)
            chosen |= choices
            pages += filter(None, pool.map(read, choices.items()))
    return pages


def _choose_links(
    pages: list[Page],
    chosen: dict[str, Topic],
    within: Callable[[str], bool],
    find_topic: Callable[[Link], Topic | None],
) -> dict[str, Topic]:
    """The best links not yet followed: one on every topic before a second on any, and short paths first."""
    seen = {_key(url) for url in [*chosen, *(page.url for page in pages)]}
    counts = Counter(chosen.values())
    links = dict.fromkeys(link for page in pages for link in page.links if within(link.url))
    fresh = [link for link in links if _key(link.url) not in seen and not _FILE.search(link.url)]
    ranked = []
    for link in sorted(fresh, key=lambda link: len(path_parts(link.url)))[:MAX_LINKS_JUDGED]:
        topic = find_topic(link)
        if topic and counts[topic] < PAGES_WANTED.get(topic, 0) and _key(link.url) not in seen:
            ranked.append((counts[topic], list(PAGES_WANTED).index(topic), link.url, topic))
            counts[topic] += 1
            seen.add(_key(link.url))
    return {url: topic for *_rank, url, topic in sorted(ranked)[: MAX_PAGES - 1 - len(chosen)]}


def _topic_of_link(link: Link) -> Topic | None:
    """By its address or else its text. /blog/why-solar is an article and /services/leadership a service."""
    *folders, name = ["", *path_parts(link.url)]
    if {topic_of_path_part(folder, exactly=True) for folder in folders[-2:]} & _COLLECTIONS:
        return topic if (topic := topic_of_path_part(name)) in _COLLECTIONS else None
    return topic_of_label(link.text, exactly=True) or topic_of_path_part(name) or topic_of_label(link.text)


def _product_page(link: Link) -> Topic | None:
    folders = {topic_of_path_part(folder, exactly=True) for folder in path_parts(link.url)[-3:-1]}
    is_item = 0 < len(link.text.split()) <= MAX_HEADING_WORDS and chance_of(link.text, Kind.ITEM) >= SURE
    return Topic.ONE_PRODUCT if is_item and not folders & (_COLLECTIONS - {Topic.PRODUCTS}) else None


def _site_boundary(given_url: str, home: Page) -> Callable[[str], bool]:
    """The home page's host with its subdomains; on a shared host, such as host.example/acme, only that folder."""
    host = _host(home.url)
    is_whole_host = _host(given_url) == host and not path_parts(given_url)
    folder = [] if is_whole_host else path_parts(home.url)

    def is_below(url: str) -> bool:
        return f".{_host(url)}".endswith(f".{host}") and path_parts(url)[: len(folder)] == folder

    if not any(is_below(link.url) and path_parts(link.url) != folder for link in home.links):
        folder = list(takewhile(_may_name_a_tenant, folder))  # the address was that of one page
    return is_below


def _may_name_a_tenant(part: str) -> bool:
    return not (_HOME_OR_LANGUAGE.fullmatch(part) or topic_of_path_part(part))


def _host(url: str) -> str:
    return urlsplit(url).netloc.lower().removeprefix("www.")


def _key(url: str) -> tuple[str, ...]:
    return (_host(url), *path_parts(url), urlsplit(url).query)
