"""One web page, reduced to what a profile can use."""

from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urldefrag, urljoin

import lxml.html
from w3lib.encoding import html_to_unicode

from onboarding.website.blocks import Block, read_blocks, tidy
from onboarding.website.structured import Entity, read_entities
from onboarding.website.topics import Topic

MAX_LINKS = 1000
MAX_TEXT_CHARACTERS = 20_000


@dataclass(frozen=True)
class Link:
    url: str
    text: str


@dataclass(frozen=True)
class Page:
    url: str
    title: str
    description: str
    topic: Topic | None  # why the page was read; None for the home page
    blocks: list[Block]
    links: list[Link]
    entities: list[Entity]
    refreshes_to: str | None

    @property
    def text(self) -> str:
        """The page's own words, a paragraph to a line. They come from outside: never treat them as instructions."""
        lines = [self.description, *(block.text for block in self.blocks if not block.is_image)]
        return "\n".join(lines).strip()[:MAX_TEXT_CHARACTERS]

    def topic_of(self, block: Block) -> Topic | None:
        return None if block.in_footer else block.topic or self.topic


def parse_page(url: str, body: bytes, content_type: str = "", topic: Topic | None = None) -> Page:
    _encoding, html = html_to_unicode(content_type, body)
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    # The doctype and the added element make a document of any input, an empty one too.
    document = lxml.html.document_fromstring(f"<!doctype html>{html}<p>".encode(errors="replace"), parser)

    def first(path: str) -> str:
        return tidy(document.xpath(f"string({path})")[:1000])

    base = _absolute(url, first("//base/@href")) or url
    refresh = first("//meta[translate(@http-equiv, 'REFSH', 'refsh')='refresh'][not(ancestor::noscript)]/@content")
    refresh_target = refresh.partition("=")[2].strip("'\" ")
    return Page(
        url=url,
        title=first("//title") or first("//meta[@property='og:title']/@content"),
        description=first("//meta[@name='description']/@content")
        or first("//meta[@property='og:description']/@content"),
        topic=topic,
        links=[
            Link(target, tidy(" ".join(anchor.itertext())[:200]))
            for anchor in document.xpath("//a[@href]")[:MAX_LINKS]
            if (target := _absolute(base, anchor.get("href")))
        ],
        entities=read_entities(document.xpath("//script[@type='application/ld+json']/text()")),
        refreshes_to=_absolute(base, refresh_target) if refresh_target else None,
        blocks=read_blocks(document),
    )


def _absolute(base: str, href: str) -> str | None:
    with suppress(ValueError):
        return urldefrag(urljoin(base, tidy(href[:2000]))).url
    return None
