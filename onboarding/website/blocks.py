"""Turns a document into the lines that a visitor reads, without menus, notices and testimonials."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from lxml import etree
from lxml.html import HtmlElement

from onboarding.website.topics import Topic, topic_of_label

MAX_CHARACTERS = 60_000  # the rest of a page is not read
MAX_BLOCK_CHARACTERS = 3000

# Not the whole head: where a page leaves out its optional <body> tag, libxml2 may put the content there.
_NEVER_READ = (
    *("title", "script", "style", "noscript", "template", "svg", "iframe", "video"),
    *("select", "textarea", "button", "label", "del", "s"),
)
_CLUTTER_TAGS = {"nav", "aside", "dialog", "blockquote", "form"}
_CLUTTER_ROLES = {"navigation", "menu", "dialog", "alertdialog", "search"}
_CLUTTER_NAMES = re.compile(
    r"testimon|(?<![a-z])(?:cookies?|consent|gdpr|nav|navbar|navigation|menu|breadcrumbs?|modal|popup|newsletter"
    r"|reviews?|comments?|btn|sr-only|visually-hidden|screen-reader-text|material-(?:icons|symbols))(?![a-z])",
    re.IGNORECASE,
)
_HEADING_LEVELS = {f"h{level}": level for level in range(1, 7)}
_INLINE_TAGS = {
    *("a", "abbr", "b", "bdi", "br", "cite", "code", "em", "font", "i", "img"),
    *("mark", "q", "small", "span", "strong", "sub", "sup", "time", "u", "wbr"),
}
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u202a-\u202e\ufeff\ud800-\udfff]")


@dataclass
class Block:
    """A heading, paragraph, list item or image description."""

    lines: list[str]  # as broken by <br> or by neighbouring elements
    tag: str
    # How deep the element lies that holds both this block and the one before. Deeper means that they belong together.
    bond: int
    in_footer: bool
    topic: Topic | None = None  # named by the nearest label above
    label: str = ""
    is_label: bool = False

    @property
    def text(self) -> str:
        return " ".join(self.lines)

    @property
    def level(self) -> int | None:
        return _HEADING_LEVELS.get(self.tag)

    @property
    def is_image(self) -> bool:
        return self.tag == "img"


def tidy(text: str) -> str:
    return " ".join(_INVISIBLE.sub("", text).split())


def read_blocks(document: HtmlElement) -> list[Block]:
    """The document's blocks in reading order. This strips the document, so take all else from it first."""
    etree.strip_elements(document, *_NEVER_READ, with_tail=False)
    blocks = _Reader(document).read()
    _assign_topics(blocks)
    return [block for block in blocks if block.topic is not Topic.TESTIMONIALS]


def _names(element: HtmlElement) -> str:
    return f"{element.get('class', '')} {element.get('id', '')}"


def _looks_like_clutter(element: HtmlElement) -> bool:
    return (
        element.tag in _CLUTTER_TAGS
        or element.get("role") in _CLUTTER_ROLES
        or element.get("hidden") is not None
        or "display:none" in element.get("style", "").replace(" ", "")
        or _CLUTTER_NAMES.search(_names(element)) is not None
    )


class _Reader:
    def __init__(self, document: HtmlElement) -> None:
        self.document = document
        # Themes put names such as "has-cookie-banner" on what wraps the whole page, and ASP.NET wraps it in a form.
        content = list(islice(document.iter("main", "h1"), 1))
        self.wrappers = {
            document,
            *document.findall("body"),
            *content,
            *(content[0].iterancestors() if content else ()),
        }
        self.blocks: list[Block] = []
        self.pending: list[str] = []
        self.bond = 0
        self.characters = 0

    def read(self) -> list[Block]:
        self._visit(self.document, "body", depth=0, in_footer=False)
        return self.blocks

    def _visit(self, element: HtmlElement, tag: str, depth: int, in_footer: bool) -> None:
        # libxml2 stops at a depth of 256, well within Python's limit on recursion.
        if self.characters >= MAX_CHARACTERS or (element not in self.wrappers and _looks_like_clutter(element)):
            return
        starts_block = element.tag not in _INLINE_TAGS
        if starts_block:
            self._end_block(tag, depth - 1, in_footer)
            tag = tag if tag in _HEADING_LEVELS else element.tag
            in_footer = in_footer or (element not in self.wrappers and "footer" in f"{tag} {_names(element)}")
        elif element.tag == "img" and not "".join(self.pending[-3:]).strip():
            self.pending = [element.get("alt", "")]
            self._end_block("img", depth - 1, in_footer)
        self.pending.append("\n" if element.tag == "br" else _on_one_line(element.text))
        for child in element:
            self._visit(child, tag, depth + 1, in_footer)
            self.pending.append(_text_after(child))
        if starts_block:
            self._end_block(tag, depth, in_footer)
        self.bond = min(self.bond, depth - 1) if starts_block or not self.pending else self.bond

    def _end_block(self, tag: str, depth: int, in_footer: bool) -> None:
        text = "".join(self.pending)[:MAX_BLOCK_CHARACTERS]
        self.pending = []
        if lines := [line for line in map(tidy, text.split("\n")) if line]:
            self.blocks.append(Block(lines, tag, self.bond, in_footer))
            self.bond = depth
            self.characters += sum(map(len, lines))


def _on_one_line(text: str | None) -> str:
    return (text or "").replace("\n", " ")


def _text_after(element: HtmlElement) -> str:
    """Neighbouring elements with no words between them are nearly always styled as lines of their own."""
    tail = _on_one_line(element.tail)
    are_words = len(element.text or "") > 1  # animations wrap every letter in an element
    return "\n" if are_words and not tail.strip() and element.getnext() is not None else tail


class _Label(NamedTuple):
    text: str
    topic: Topic
    level: int
    depth: int  # of the element that holds the heading and what it introduces


def _assign_topics(blocks: list[Block]) -> None:
    """A heading that names a topic gives it to what follows, until its section ends or a heading of its rank."""
    labels: list[_Label] = []
    for index, (block, text) in enumerate(_with_labels(blocks)):
        labels = [label for label in labels if label.depth <= block.bond and label.level < (block.level or 7)]
        if block.level and (topic := topic_of_label(text)):
            # A subtitle and an introduction may come before the first card.
            depth = min((following.bond for following in blocks[index + 1 : index + 5]), default=0)
            labels.append(_Label(text, topic, block.level, depth))
            block.is_label = True
        if labels and not block.in_footer:
            block.topic, block.label = labels[-1].topic, labels[-1].text


def _with_labels(blocks: list[Block]) -> Iterator[tuple[Block, str]]:
    """Pairs each block with its label: its own text, or the small line above a slogan ("Our services")."""
    above = None
    for block in blocks:
        if block.level and above and not topic_of_label(block.text) and topic_of_label(above.text):
            is_eyebrow = above.tag != "li" and (above.level or 7) > block.level and block.bond >= above.bond
            yield block, above.text if is_eyebrow else block.text
        else:
            yield block, block.text
        above = above if block.is_image else block
