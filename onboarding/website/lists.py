"""Finds what sites set out as cards, lists and menus: products, strengths, markets and customers."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from statistics import mean

from onboarding.labels import ClaimLabel
from onboarding.sections import Claim
from onboarding.website.blocks import Block, Zone
from onboarding.website.company import Company, squash
from onboarding.website.page import Page
from onboarding.website.sentences import is_prose, split_sentences
from onboarding.website.topics import SURE, Kind, Topic, chance_of, sentence_chances, topic_of_label

MAX_NAME_WORDS = 8
MAX_USUAL_NAME_WORDS = 4  # on average in a row. Features are wordier.
MAX_DESCRIPTION_WORDS = 24
MAX_DESCRIBED = 8  # a longer range is listed by name
MAX_NAMES = 16  # in one list
MAX_PRODUCTS = 36
FEW_PRODUCTS = 4
MAX_LISTS = 5
MAX_ROWS = 40  # that the matcher is asked about
SAMPLE = 5  # names that show what a row holds

_NUMBERING = re.compile(r"^(?:\d{1,2}[.)](?!\d) ?|0\d |[-–*] )")
_TITLE_END = re.compile(r": | [-–—] ")
_LOGO = re.compile(r"\b(?:company |client |partner |brand )?logo(?: of)?\b", re.IGNORECASE)
_FILE_NAME = re.compile(r"\.(?:png|jpe?g|svg|webp|gif)|_|\d{3}|[-%+]\d|\d[%+]|^[a-z]+ ?\d+$", re.IGNORECASE)
_NO_NAMES = (Kind.ACTION, Kind.SLOGAN)


@dataclass
class Row:
    """The short lines that are set out alike under one heading."""

    page: Page
    blocks: list[Block]

    @property
    def first(self) -> Block:
        return self.blocks[0]

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(map(name_on, self.blocks)))

    @property
    def heading(self) -> Block | None:
        return self.first.headings[-1] if self.first.headings else None

    @property
    def is_labelled(self) -> bool:
        """Whether it stands straight under the heading that names its topic, and not on one of the cards there."""
        label, heading = self.first.label, self.heading
        return bool(label and heading and (heading is label or label.body in ([], [heading])))

    def share_of(self, *labels: Topic | Kind) -> float:
        return mean(chance_of(name, *labels) for name in self.names[:SAMPLE])


def name_on(block: Block) -> str:
    """A card's title, or what comes before the colon in "Audit: statutory and internal"."""
    text = block.text if block.level and len(block.text.split()) <= MAX_NAME_WORDS else block.lines[0]
    if not block.level and len(text.split()) > MAX_NAME_WORDS:
        text = _TITLE_END.split(text)[0]
    return _NUMBERING.sub("", _LOGO.sub("", text) if block.is_image else text).strip(" :-–,")


def rows_on(pages: list[Page], *topics: Topic | None, images: bool = False) -> list[Row]:
    rows: dict[object, list[Block]] = defaultdict(list)
    found = []
    for page in pages:
        for block in page.blocks if images else page.text_blocks:
            name = name_on(block)
            is_name = 0 < len(name.split()) <= MAX_NAME_WORDS and is_prose(name) and any(map(str.isalpha, name))
            if block.topic in topics and is_name and not block.is_label and not name.endswith((".", "!")):
                row = rows[page.url, block.headings[-1:], block.shape, block.zone, block.topic]
                if not row:
                    found.append(Row(page, row))
                row.append(block)
    return [row for row in found if len(row.names) > 1]


def products(pages: list[Page], company: Company) -> Iterator[Claim]:
    """The main range with its descriptions, and then the other names, a line for each heading."""
    pages = [page for page in pages if page.topic not in (Topic.BLOG, Topic.NEWS)]
    rows = sorted(
        rows_on(pages, Topic.PRODUCTS, Topic.ONE_PRODUCT, Topic.STRENGTHS, None),
        key=lambda row: -_prominence(row),
    )
    seen: list[set[str]] = []
    explained: set[str] = set()
    lists: dict[tuple[str, str], list[str]] = defaultdict(list)
    for row in filter(_holds_products, rows[:MAX_ROWS]):
        if len(seen) >= MAX_PRODUCTS or len(lists) >= MAX_LISTS:
            break
        is_tags = not (row.first.level or row.first.tag == "li")  # such as "Bestseller" on each card
        is_features = row.heading is not None and name_on(row.heading) in explained
        if (seen and is_tags) or is_features or (len(seen) >= FEW_PRODUCTS and not _adds_to_range(row)):
            continue
        is_main = not seen
        blocks = [block for block in row.blocks[:MAX_NAMES] if _is_new_product(name_on(block), seen, company)]
        described = [(name_on(block), _description(block)) for block in blocks] if is_main else []
        if len(described) <= MAX_DESCRIBED and sum(bool(text) for _name, text in described) > len(described) / 2:
            explained = {name for name, text in described if text}
            yield from (Claim(": ".join(filter(None, parts)), row.page.url) for parts in described)
        elif len(blocks) > 1:
            label = ClaimLabel.WE_OFFER if is_main else ClaimLabel.WE_ALSO_OFFER
            lists[_title(row, label), row.page.url] += map(name_on, blocks)
    yield from (_list(title, names, url) for (title, url), names in lists.items())
    for page in pages if len(seen) < FEW_PRODUCTS else ():  # its data for search engines rewords the same range
        records = (entity for entity in page.entities if entity.is_a("Product", "Service", "SoftwareApplication"))
        names = [record.text("name") for record in islice(records, max(MAX_DESCRIBED - len(seen), 0))]
        yield from (Claim(name, page.url) for name in names if _is_new_product(name, seen, company))


def _prominence(row: Row) -> float:
    block = row.first
    return (
        2 * (block.topic is Topic.PRODUCTS)
        + row.is_labelled
        + bool(block.level)
        + (block.zone is Zone.BODY)
        + 0.6 * (row.page.topic is None)
        - 0.1 * min(mean(len(name.split()) for name in row.names), 6)
        - 3 * (row.page.topic not in (None, Topic.PRODUCTS) and block.zone is Zone.BODY)
        + 0.1 * min(len(row.names), 5)
    )


def _holds_products(row: Row) -> bool:
    """The less the structure says, the surer the matcher must be."""
    block = row.first
    if block.level and block.zone is Zone.FOOTER:  # the titles of its columns
        return False
    if block.topic is not Topic.PRODUCTS:
        is_set_out = block.level or block.tag == "li"
        return bool(is_set_out) and len(row.names) > 2 and row.share_of(Kind.ITEM) >= 0.6
    if row.is_labelled and (block.level or block.tag == "li"):
        return row.share_of(Kind.VIRTUE, Kind.PERSON, *_NO_NAMES) < 0.55
    if block.level:
        return row.share_of(Kind.ITEM) >= 0.35
    # Under a category's name are products, and under a product's name its features.
    return (block.tag == "li" or row.is_labelled) and row.share_of(Kind.ITEM) >= (0.5 if row.is_labelled else 0.75)


def _adds_to_range(row: Row) -> bool:
    """Once the range is known, other rows tend to be features, steps and specifications."""
    block = row.first
    if block.topic is Topic.PRODUCTS and row.is_labelled:
        is_wordy = mean(len(name.split()) for name in row.names) > MAX_USUAL_NAME_WORDS
        return row.share_of(Kind.ITEM) >= 0.8 if is_wordy else row.share_of(Kind.ITEM) > row.share_of(Kind.VIRTUE)
    if block.topic is Topic.PRODUCTS and block.level and row.share_of(Kind.ITEM) >= 0.8:
        return True
    is_category = row.heading is not None and chance_of(name_on(row.heading), Kind.ITEM) >= SURE
    return is_category and not any(name[0].isdigit() for name in row.names) and row.share_of(Kind.ITEM) >= 0.8


def _is_new_product(name: str, seen: list[set[str]], company: Company) -> bool:
    key = _stems(name) - _stems("and best service solution")
    if not key or any(len(key & other) >= 0.7 * len(key | other) or key < other for other in seen):
        return False
    name = company.anonymise(name)
    if topic_of_label(name, exactly=True) or chance_of(name, *_NO_NAMES) >= 0.75 or chance_of(name, Kind.VIRTUE) >= 0.9:
        return False
    seen.append(key)
    return True


def _stems(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"\w+", text.casefold())}


def _description(block: Block) -> str:
    texts = [each.text for each in block.body if not (each.is_image or each.level or each.tag == "li")]
    text = texts[0] if texts else block.text.partition(name_on(block))[2].lstrip(" :-–—")
    sentence = split_sentences(text)[0]
    says_more = len(_stems(sentence) - _stems(name_on(block))) > 3
    if (
        says_more
        and is_prose(sentence)
        and not sentence.endswith("!")
        and len(sentence.split()) <= MAX_DESCRIPTION_WORDS
    ):
        chances = sentence_chances(sentence)
        return sentence if chances["testimonial"] < SURE and chances["unknown"] < 0.99 else ""
    return ""


def strengths(pages: list[Page]) -> Iterator[Claim]:
    """The first list of markets, and the first of reasons to choose the company."""
    markets = (
        row
        for row in rows_on(pages, Topic.MARKETS)
        if _is_full_list(row) and (row.first.level or row.first.tag == "li")
    )
    for row in islice(markets, 1):
        yield _list(_title(row, ClaimLabel.MARKETS), row.names[:MAX_DESCRIBED], row.page.url)
    reasons = filter(_is_full_list, rows_on(pages, Topic.STRENGTHS)[:MAX_ROWS])
    for row in islice((row for row in reasons if row.share_of(Kind.VIRTUE) > row.share_of(Kind.ITEM, Kind.ACTION)), 1):
        yield _list(ClaimLabel.STRENGTHS, row.names[:MAX_DESCRIBED], row.page.url)


def _is_full_list(row: Row) -> bool:
    return row.is_labelled and len(row.names) > 2


def customers(pages: list[Page], company: Company) -> Iterator[Claim]:
    """Names under the site's own heading, which says whether they are customers, partners or brands that it sells."""
    seen: set[str] = set()
    for row in rows_on(pages, Topic.CUSTOMERS, images=True)[:MAX_ROWS]:
        names = [name for name in row.names[: 2 * MAX_NAMES] if squash(name) not in seen and _is_brand(name, company)]
        is_listed = row.first.label and (row.is_labelled or row.first.is_image or row.first.level)
        if is_listed and len(names) > 1 and row.share_of(Kind.VIRTUE, Kind.PERSON, *_NO_NAMES) < 0.55:
            seen.update(map(squash, names))
            yield _list(_title(row, ClaimLabel.CUSTOMERS, row.first.label), names, row.page.url)


def _is_brand(name: str, company: Company) -> bool:
    is_proper = all(not word.islower() or len(word) <= 3 for word in name.split())
    is_other = company.is_named_in(name) or _FILE_NAME.search(name) or topic_of_label(f"{name}s", exactly=True)
    return is_proper and not is_other and chance_of(name, Kind.VIRTUE, *_NO_NAMES) < 0.97


def _title(row: Row, default: str, heading: Block | None = None) -> str:
    """The row's own heading, unless that is a slogan."""
    for block in filter(None, [heading] if heading else [row.heading, row.first.label]):
        name = name_on(block)
        if (
            is_prose(name)
            and len(name.split()) <= 5
            and (block.is_label or chance_of(name, Kind.ITEM, Topic.PRODUCTS) >= SURE)
        ):
            return (name.capitalize() if name.isupper() or name.islower() else name).rstrip(".!")
    return default


def _list(title: str, names: list[str], url: str) -> Claim:
    listed = names[:MAX_NAMES]
    separator = "; " if any("," in name for name in listed) else ", "
    return Claim(f"{title}: {separator.join(listed)}", url)
