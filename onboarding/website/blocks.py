"""Turns a document into the lines that a visitor reads, with what the markup says about each."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple

from lxml import etree
from lxml.html import HtmlElement

from onboarding.website.topics import Topic

MAX_CHARACTERS = 60_000  # the rest of a page is not read
MAX_BLOCKS = 1500
MAX_BLOCK_CHARACTERS = 3000
STYLED_HEADING = 7  # the level of a line that only looks like a heading
MAX_TITLE_WORDS = 10
SAME_BLOCK = 999  # deeper than any element that two blocks share


def _named(names: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z])(?:{names})(?![a-z])")


# Not the whole head: where a page leaves out its optional <body> tag, libxml2 may put the content there.
_NEVER_READ = (
    *("title", "script", "style", "noscript", "template", "svg", "iframe", "video", "dialog"),
    *("select", "textarea", "button", "label", "del", "s"),
)
_CONTROLS = _named(
    "cookies?|consent|gdpr|breadcrumbs?|modal|popup|btn|sr-only|visually-hidden|screen-reader-text"
    "|material-(?:icons|symbols)"
)
_MENU = _named("nav|navbar|navigation|menu|navmenu|submenu|dropdown|topbar|top-bar")
_QUOTATION = _named(r"testi(?:mon\w*)?|(?<!stats-)reviews?|comments?|blockquote")
_TITLE = _named("(?<!sub-)title|heading|name|eyebrow|h[1-6]|font-(?:semi)?bold|fw-bold")
_TOPIC_NAMES = {
    Topic.ASIDE: _named("faqs?|gallery|pricing|process|steps?|newsletter"),
    Topic.HISTORY: _named("timeline"),
    Topic.BLOG: _named("blogs?"),
    Topic.STRENGTHS: _named("why|whyus|choose"),
    Topic.TEAM: _named("team|founders?|doctors?"),
    Topic.CUSTOMERS: _named("clients|partners|brands"),
    Topic.PRODUCTS: _named("services?|products?"),
    Topic.CONTACT: _named("contact"),
    Topic.ABOUT: _named("about|aboutus"),
}
_COUNTER = re.compile(r"data-(?:target|count|counter|to|to-value|number|num|stop|end|value|val|purecounter-end)")
_HEADING_LEVELS = {f"h{level}": level for level in range(1, 7)}
_INLINE_TAGS = {
    *("a", "abbr", "b", "bdi", "br", "cite", "code", "em", "font", "i", "img"),
    *("mark", "q", "small", "span", "strong", "sub", "sup", "time", "u", "wbr"),
}
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u200d\u202a-\u202e\ufeff\ud800-\udfff]")
_PICTOGRAMS = re.compile("[\u2190-\u2604\u2606-\u2bff\ue000-\uf8ff\ufe0f\U0001f000-\U0001faff•»›]")


class Zone(Enum):
    BODY = auto()
    MENU = auto()
    FOOTER = auto()
    QUOTATION = auto()


@dataclass(eq=False)
class Block:
    """A heading, paragraph, list item or image description."""

    lines: list[str]  # as broken by <br> or by neighbouring elements
    tag: str
    # How deep the element lies that holds both this block and the one before. Deeper means that they belong together.
    shared_depth: int
    zone: Zone
    level: int | None
    shape: tuple[str, int]  # its tag and depth, which the titles of a row of cards share
    named_topic: Topic | None  # by the id or class of an element around it
    # The outline fills in the rest.
    headings: tuple["Block", ...] = field(default=(), repr=False)
    body: list["Block"] = field(default_factory=list, repr=False)  # what it is the nearest heading of
    topic: Topic | None = None
    label: "Block | None" = field(default=None, repr=False)  # the heading that names the topic

    @property
    def text(self) -> str:
        return " ".join(self.lines)

    @property
    def is_image(self) -> bool:
        return self.tag == "img"

    @property
    def is_label(self) -> bool:
        return self.label is self


def tidy(text: str) -> str:
    return " ".join(_INVISIBLE.sub("", text).split())


def lines_of(blocks: list[Block]) -> list[tuple[str, int]]:
    """Each line, with the depth that it shares with the one before."""
    return [
        (line, SAME_BLOCK if index else block.shared_depth)
        for block in blocks
        for index, line in enumerate(block.lines)
    ]


def read_blocks(document: HtmlElement) -> list[Block]:
    """The document's blocks in reading order. This strips the document, so take all else from it first."""
    etree.strip_elements(document, *_NEVER_READ, with_tail=False)
    return _Reader(document).read()


def decode_email(code: str) -> str:
    """Cloudflare hides an address from scrapers as hexadecimal, each byte mixed with the first."""
    with suppress(ValueError):
        key, *rest = bytes.fromhex(code)
        return bytes(byte ^ key for byte in rest).decode()
    return ""


class _Place(NamedTuple):
    tag: str = "body"
    depth: int = 0
    zone: Zone = Zone.BODY
    topic: Topic | None = None
    is_title: bool = False


class _Reader:
    def __init__(self, document: HtmlElement) -> None:
        self.document = document
        # Themes put names such as "has-cookie-banner" on what wraps the whole page.
        content = list(islice(document.iter("main", "h1"), 1))
        around = content[0].iterancestors() if content else ()
        self.wrappers = {document, *document.findall("body"), *content, *around}
        self.blocks: list[Block] = []
        self.pending: list[str] = []
        self.shared_depth = 0
        self.characters = 0

    def read(self) -> list[Block]:
        self._visit(self.document, _Place())
        return self.blocks

    def _visit(self, element: HtmlElement, outer: _Place) -> None:
        # libxml2 stops at a depth of 256, well within Python's limit on recursion.
        names = "" if element in self.wrappers else _names(element)
        is_full = self.characters >= MAX_CHARACTERS or len(self.blocks) >= MAX_BLOCKS
        if is_full or _CONTROLS.search(names) or (element not in self.wrappers and _is_hidden(element)):
            return
        place = _place_of(element, names, outer)
        starts_block = element.tag not in _INLINE_TAGS or place.tag == "li" != outer.tag
        if starts_block:
            self._end_block(outer)
        elif element.tag == "img" and not "".join(self.pending[-3:]).strip():
            self.pending = [element.get("alt", "")]
            self._end_block(outer._replace(tag="img", is_title=False))
        self.pending.append(_own_text(element))
        for child in element:
            self._visit(child, place if starts_block else outer._replace(depth=place.depth, zone=place.zone))
            self.pending.append(_text_after(child))
        if starts_block:
            self._end_block(place)
        self.shared_depth = (
            min(self.shared_depth, outer.depth) if starts_block or not self.pending else self.shared_depth
        )

    def _end_block(self, place: _Place) -> None:
        text = _PICTOGRAMS.sub(" ", "".join(self.pending)[:MAX_BLOCK_CHARACTERS])
        self.pending = []
        if lines := [line for line in map(tidy, text.split("\n")) if line]:
            is_title = place.is_title and len(text.split()) <= MAX_TITLE_WORDS and not lines[-1].endswith(".")
            level = _HEADING_LEVELS.get(place.tag, STYLED_HEADING if is_title else None)
            shape = place.tag, place.depth
            self.blocks.append(Block(lines, place.tag, self.shared_depth, place.zone, level, shape, place.topic))
            self.shared_depth = place.depth
            self.characters += sum(map(len, lines))


def _names(element: HtmlElement) -> str:
    names = f"{element.get('class', '')} {element.get('id', '')} {element.get('role', '')}"[:500]
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "-", names).lower().strip()


def _is_hidden(element: HtmlElement) -> bool:
    return element.get("hidden") is not None or "display:none" in element.get("style", "").replace(" ", "")


def _place_of(element: HtmlElement, names: str, outer: _Place) -> _Place:
    tag, zone, topic = str(element.tag), outer.zone, outer.topic
    if _QUOTATION.search(f"{tag} {names}"):
        zone = Zone.QUOTATION
    elif zone is Zone.BODY and "footer" in f"{tag} {names}".replace("card-footer", ""):
        zone = Zone.FOOTER
    elif zone is Zone.BODY and (tag in ("nav", "aside") or _MENU.search(names)):
        zone = Zone.MENU
    if names:
        topic = next((topic for topic, pattern in _TOPIC_NAMES.items() if pattern.search(names)), topic)
    if outer.tag in _HEADING_LEVELS or (outer.tag == "li" and tag in _INLINE_TAGS):
        tag = outer.tag
    elif tag == "a" and _is_in_row_of_links(element):
        tag = "li"
    is_title = tag in ("dt", "summary") or bool(_TITLE.search(names)) or _is_all_bold(element)
    return _Place(tag, outer.depth + 1, zone, topic, is_title)


def _is_in_row_of_links(link: HtmlElement) -> bool:
    neighbours = (link.getprevious(), link.getnext())
    return not (link.tail or "").strip() and any(
        other is not None and other.tag == "a" and not (other.tail or "").strip() for other in neighbours
    )


def _is_all_bold(element: HtmlElement) -> bool:
    return (
        len(element) == 1
        and element[0].tag in ("b", "strong")
        and not tidy(f"{element.text or ''}{element[0].tail or ''}")
    )


def _own_text(element: HtmlElement) -> str:
    """With what a script would put there: a hidden email address, or the number that a counter runs up to."""
    if element.tag == "br":
        return "\n"
    if code := element.get("data-cfemail"):
        return decode_email(code)
    text = (element.text or "").replace("\n", " ")
    if text.strip(" +%") in ("", "0") and not len(element):
        for name, value in element.items():
            if _COUNTER.fullmatch(name) and value.replace(",", "").isdecimal():
                return value + text.strip(" 0") + element.get("data-suffix", "")
    return text


def _text_after(element: HtmlElement) -> str:
    """Neighbouring elements with no words between them are nearly always styled as lines of their own."""
    tail = (element.tail or "").replace("\n", " ")
    are_words = len(element.text or "") > 1  # animations wrap every letter in an element
    return "\n" if are_words and not tail.strip() and element.getnext() is not None else tail
