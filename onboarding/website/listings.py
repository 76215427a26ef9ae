"""Finds what sites set out as cards and lists: products, awards, customers and news."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from itertools import groupby, pairwise

from dateutil.parser import parse as parse_date
from django.utils.formats import date_format

from onboarding.sections import Claim
from onboarding.website.blocks import Block
from onboarding.website.company import Company, squash
from onboarding.website.page import Page
from onboarding.website.sentences import any_of, is_clean, is_whole_sentence, split_sentences
from onboarding.website.topics import Topic, path_parts, topic_of_label

MAX_NAMES = 12
MAX_HEADLINES = 4

_NOT_A_NAME = any_of("we|our|us|you|your|how|why|what|who|more|all|is|are|that|it|every|no|not")
_HONOUR = any_of(r"awards?|prize|winner|medal|certified|accredited|ranked|rated|ISO ?\d+|top \d+|best .+")
_LOGO = any_of("(?:company |client |partner )?logo(?: of)?")
_NOT_A_BRAND = re.compile(
    r"\b(?:image|img|icon|photo|picture|banner|slide|client|customer|partner|brand|untitled|screenshot|arrow|shape)"
    r"s?\d*\b|\.(?:png|jpe?g|svg|webp|gif)|_|\d{3}|[-%+]\d|\d[%+]",
    re.IGNORECASE,
)
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.?"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_DATE = re.compile(rf"\b(?:{_DAY} {_MONTH},? \d{{4}}|{_MONTH} {_DAY},? \d{{4}}|\d{{4}}-\d\d-\d\d)", re.IGNORECASE)


def products(pages: list[Page]) -> Iterator[Claim]:
    """Each product once, with its description where the site gives one."""
    seen = set()
    described: list[str] = []  # the page of each product that has a description
    for name, description, url in [*_product_records(pages), *_product_cards(pages), *_product_links(pages)]:
        if not _is_item_name(name) or squash(name) in seen:
            continue
        seen.add(squash(name))
        summary = split_sentences(description)[0]
        if is_whole_sentence(summary):
            described.append(url)
            yield Claim(f"{name}: {summary}", url)
        # Once the range is known, bare names on other pages tend to be its virtues: "Cost Effective".
        elif len(described) < 3 or url == described[0]:
            yield Claim(name, url)


def _product_records(pages: list[Page]) -> Iterator[tuple[str, str, str]]:
    for page in pages:
        for entity in page.entities:
            if entity.is_a("Product", "Service", "SoftwareApplication"):
                yield entity.text("name"), entity.text("description"), page.url


def _product_cards(pages: list[Page]) -> Iterator[tuple[str, str, str]]:
    for page in pages:
        blocks = [block for block in page.blocks if page.topic_of(block) is Topic.PRODUCTS and not block.is_image]
        cards_by_shape = defaultdict(list)
        for title, body in pairwise(blocks):
            is_title = title.level or (title.tag != "li" and is_whole_sentence(split_sentences(body.text)[0]))
            if is_title and not title.is_label and _is_item_name(title.text):
                description = "" if body.level or body.bond < title.bond else body.text
                cards_by_shape[title.tag, title.label].append((title.text, description, page.url))
        # Products come as a run of like cards. A lone heading is a slogan.
        cards = max(cards_by_shape.values(), key=len, default=[])
        if len(cards) > 1:
            yield from cards


def _product_links(pages: list[Page]) -> Iterator[tuple[str, str, str]]:
    """The names of the pages under /products/ or /services/."""
    for page in pages:
        for link in page.links:
            parts = path_parts(link.url)
            is_own = link.url.split("/")[2:3] == page.url.split("/")[2:3]
            if is_own and len(parts) > 1 and topic_of_label(parts[-2]) is Topic.PRODUCTS:
                yield link.text, "", page.url


def _is_item_name(text: str) -> bool:
    return (
        1 <= len(text.split()) <= 7
        and text[0].isalnum()
        and text[-1] not in ".,"
        and any(map(str.isupper, text))
        and is_clean(text)
        and not _NOT_A_NAME.search(text)
        and not topic_of_label(text)
    )


def awards(pages: list[Page], company: Company) -> Iterator[Claim]:
    for record, url in company.records(pages):
        yield from (Claim(award, url) for award in record.texts("award"))
    for page in pages:
        for block in page.blocks:
            if page.topic_of(block) is Topic.AWARDS and _names_an_honour(block):
                yield Claim(block.text, page.url)


def _names_an_honour(block: Block) -> bool:
    longest = 25 if block.level or block.tag == "li" else 10  # a longer paragraph is a caption or an introduction
    return (
        not (block.is_label or block.is_image or _NOT_A_NAME.search(block.text) or topic_of_label(block.text))
        and 2 <= len(block.text.split()) <= longest
        and _HONOUR.search(block.text) is not None
        and is_clean(re.sub("[“”]", "", block.text))
    )


def customers(pages: list[Page], company: Company) -> Iterator[Claim]:
    """Names under the site's own heading, which says whether they are customers or partners."""
    seen: set[str] = set()
    for page in pages:
        listed = [block for block in page.blocks if block.topic is Topic.CUSTOMERS and not block.is_label]
        for label, blocks in groupby(listed, key=lambda block: block.label):
            names = {squash(name): name for block in blocks if (name := _brand(block, company))}
            fresh = [name for key, name in names.items() if key not in seen][:MAX_NAMES]
            if len(fresh) > 1:
                seen.update(names)
                yield Claim(f"{label.rstrip(':.…')}: {', '.join(fresh)}", page.url)


def _brand(block: Block, company: Company) -> str | None:
    name = _LOGO.sub("", block.text).strip(" -–")
    is_listed = block.is_image or block.tag == "li"
    is_proper = all(not word.islower() or len(word) <= 3 for word in name.split())
    if is_listed and is_proper and _is_item_name(name) and not _NOT_A_BRAND.search(name):
        return None if company.is_named_in(name) else name
    return None


def news(pages: list[Page]) -> Iterator[Claim]:
    """Dated headlines, the newest first. With no date, nobody can tell whether a headline is news."""
    items = [
        (day, headline, page.url)
        for page in pages
        for headline, written in _headlines(page)
        if 4 <= len(headline.split()) <= 25 and is_clean(headline) and (day := _date(written))
    ]
    distinct = {squash(item[1]): item for item in items}.values()
    for day, headline, url in sorted(distinct, key=lambda item: item[0], reverse=True)[:MAX_HEADLINES]:
        yield Claim(f"{headline} ({date_format(day, 'j F Y')})", url)


def _headlines(page: Page) -> Iterator[tuple[str, str]]:
    """Each headline, with the text that may hold its date."""
    for entity in page.entities:
        if entity.is_a("NewsArticle", "BlogPosting"):
            yield entity.text("headline"), entity.text("datePublished")
    blocks = [block for block in page.blocks if page.topic_of(block) is Topic.NEWS and not block.is_image]
    for index, block in enumerate(blocks):
        if len(block.text) < 80 and _DATE.search(block.text) and (headline := _headline_beside(blocks, index)):
            yield headline, block.text


def _headline_beside(blocks: list[Block], dateline: int) -> str | None:
    """The heading on the same card as a date. Where two are equally near, the date could belong to either."""
    bonds = {}
    for index in range(max(dateline - 3, 0), min(dateline + 4, len(blocks))):
        if index != dateline and blocks[index].level and not blocks[index].is_label:
            first, last = sorted((index, dateline))
            bonds[blocks[index].text] = min(block.bond for block in blocks[first + 1 : last + 1])
    nearest = [headline for headline, bond in bonds.items() if bond == max(bonds.values())]
    return nearest[0] if len(nearest) == 1 else None


def _date(text: str) -> date | None:
    if written := _DATE.search(text):
        with suppress(ValueError):
            return parse_date(written[0]).date()
    return None
