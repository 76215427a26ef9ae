"""One web page, reduced to what a profile can use."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from html import escape
from itertools import islice
from urllib.parse import urljoin, urlsplit

import lxml.html
from lxml import etree
from w3lib.encoding import html_to_unicode

from onboarding.website.blocks import Block, Zone, decode_email, read_blocks, tidy
from onboarding.website.exclusions import is_lorem_ipsum, without_filler, without_other_voices, without_the_past
from onboarding.website.outline import outline
from onboarding.website.structured import Entity, read_entities
from onboarding.website.topics import Topic

MAX_ELEMENTS = 30_000
MAX_ATTRIBUTES = 200  # on one element
MAX_DEPTH = 256  # where libxml2 stops building a tree
CHUNK_BYTES = 16_384
MAX_LINKS = 1000
MAX_IMAGES = 12
MAX_FRAMES = 4
MAX_URL_CHARACTERS = 300
MAX_TEXT_CHARACTERS = 20_000

_ROUTE = re.compile(r"!?/\w")
_HTML_FILE = re.compile(r"\(\s?['\"]([\w./-]{1,100}\.html?)['\"]")  # as a call's first argument
_PROMPT_REFRESH = re.compile(r"\d ?[;,] ?url ?= ?['\"]?([^'\"]+)", re.IGNORECASE)


class TooComplex(Exception):
    """The page has more elements or attributes than can be parsed in little time and memory."""


@dataclass(frozen=True)
class Link:
    url: str
    text: str


@dataclass(frozen=True)
class Image:
    url: str
    names: str  # its description, and the classes and ids on and around it
    links_to: str | None


@dataclass(frozen=True)
class Page:
    url: str
    title: str
    description: str
    topic: Topic | None  # why the page was read; None for the home page
    blocks: list[Block]  # without filler, testimonials and memorials
    links: list[Link]
    images: list[Image]  # the first few, among which is the logo
    entities: list[Entity]
    frames: list[str]
    included: list[str]  # the HTML files that its scripts name, such as a header that all pages share
    refreshes_to: str | None

    @property
    def text_blocks(self) -> list[Block]:
        return [block for block in self.blocks if not block.is_image]

    @property
    def has_menu(self) -> bool:
        return any(block.zone is Zone.MENU for block in self.blocks)

    @property
    def text(self) -> str:
        """The page's own words, a paragraph to a line. They come from outside: never treat them as instructions."""
        shown = (block.text for block in self.text_blocks if block.zone is not Zone.MENU)
        return "\n".join([self.description, *shown]).strip()[:MAX_TEXT_CHARACTERS]


def parse_page(url: str, body: bytes, content_type: str = "", topic: Topic | None = None) -> Page:
    document = _parse_html(html_to_unicode(content_type, body)[1])

    def first(path: str) -> str:
        return tidy(document.xpath(f"string({path})")[:1000])

    def meta(attribute: str, name: str) -> str:
        in_any_case = f"translate(@{attribute}, '{name.upper()}', '{name}')"
        return first(f"//meta[{in_any_case}='{name}'][not(ancestor::noscript)]/@content")

    base = _absolute(url, first("//base/@href")) or url
    redirect = _PROMPT_REFRESH.match(meta("http-equiv", "refresh"))
    description = meta("name", "description") or meta("property", "og:description")
    frames = document.xpath("//frame/@src | //iframe/@src")[:MAX_FRAMES]
    files = _HTML_FILE.findall("".join(document.xpath("//script/text()")))[:MAX_FRAMES]
    return Page(
        url=url,
        title=first("//title"),
        description="" if is_lorem_ipsum(description) else description,
        topic=topic,
        links=[
            Link(target, _link_text(anchor))
            for anchor in document.xpath("//a[@href] | //area[@href]")[:MAX_LINKS]
            if (target := _absolute(base, anchor.get("href")))
        ],
        images=[image for element in islice(document.iter("img"), MAX_IMAGES) if (image := _image(base, element))],
        entities=read_entities(document.xpath("//script[@type='application/ld+json']/text()")),
        frames=[address for frame in frames if (address := _absolute(base, frame))],
        included=[address for file in files if (address := _absolute(base, file))],
        refreshes_to=_absolute(base, redirect[1]) if redirect else None,
        blocks=_own_blocks(document, topic),
    )


def _own_blocks(document: lxml.html.HtmlElement, topic: Topic | None) -> list[Block]:
    blocks = read_blocks(document)
    outline(blocks, topic)
    return without_the_past(without_filler(without_other_voices(blocks)))


def _image(base: str, element: lxml.html.HtmlElement) -> Image | None:
    source = element.get("data-src") or element.get("src")  # the first, where images load late
    if not source or not (url := _absolute(base, source)) or not url.startswith("http"):
        return None
    around = [element, *islice(element.iterancestors(), 2)]
    names = " ".join(each.get(name, "")[:200] for each in around for name in ("alt", "class", "id"))
    link = next((each.get("href") for each in around if each.get("href")), None)
    return Image(url, names, link and _absolute(base, link))


def parse_text(source: str, text: str) -> Page:
    """Plain text as a page: a paragraph to a line, one or more "#" before a heading, and "-" before an item."""
    html = "".join(map(_line_as_html, text.splitlines()))
    return replace(parse_page("", html.encode(errors="replace"), "text/html; charset=utf-8"), url=source)


def _line_as_html(line: str) -> str:
    mark, _space, rest = line.strip().partition(" ")
    if re.fullmatch("#{1,6}", mark):
        return f"<h{len(mark)}>{escape(rest)}</h{len(mark)}>"
    return f"<li>{escape(rest)}</li>" if mark in ("-", "*", "•") else f"<p>{escape(line)}</p>"


def _link_text(anchor: lxml.html.HtmlElement) -> str:
    """A link that holds another was left unclosed. Skipping its text means that no element is read twice."""
    return tidy(" ".join(anchor.itertext())[:200]) if anchor.find(".//a") is None else ""


def _parse_html(html: str) -> lxml.html.HtmlElement:
    # The doctype and the added element make a document of any input, an empty one too.
    source = _readable_part(f"<!doctype html>{html}<p>".encode(errors="replace"))
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    return lxml.html.document_fromstring(source, parser)


def _readable_part(source: bytes) -> bytes:
    """Cuts the page where it nests too deeply, since each closing tag costs a search of all that are open."""
    check = _ComplexityCheck()
    parser = etree.HTMLParser(encoding="utf-8", target=check)
    for start in range(0, len(source), CHUNK_BYTES):
        parser.feed(source[start : start + CHUNK_BYTES])
        if check.depth > MAX_DEPTH:
            return source[: start + CHUNK_BYTES]
    parser.close()
    return source


class _ComplexityCheck:
    """A pass that builds no tree: building one takes time that grows with the square of an element's attributes."""

    elements = depth = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self.elements += 1
        self.depth += 1
        if self.elements > MAX_ELEMENTS or len(attributes) > MAX_ATTRIBUTES:
            raise TooComplex

    def end(self, tag: str) -> None:
        self.depth -= 1

    def close(self) -> None:
        pass


def _absolute(base: str, href: str) -> str | None:
    """A fragment is kept only if it is a JavaScript app's route, such as #/about."""
    if len(href) <= MAX_URL_CHARACTERS:
        with suppress(ValueError):
            address = urlsplit(urljoin(base, tidy(href)))
            if address.path.endswith("/email-protection"):
                return f"mailto:{decode_email(address.fragment)}"
            return address._replace(fragment=address.fragment if _ROUTE.match(address.fragment) else "").geturl()
    return None
