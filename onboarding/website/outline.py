"""Works out which headings stand above each block, and so its topic.

Templates choose a heading's level for its size, so the nesting of elements counts for more than the level does.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from onboarding.website.blocks import STYLED_HEADING, Block, Zone
from onboarding.website.topics import Topic, topic_of_label

MAX_INTRODUCTION = 4  # blocks: a small line, a title, a subtitle and a paragraph
MAX_CARD = 12
MAX_JUDGED = 60  # headings on a page that the matcher is asked about
NEVER_FACTS = (Topic.TESTIMONIALS, Topic.FORMER_PEOPLE)


def outline(blocks: list[Block], page_topic: Topic | None) -> None:
    """Fills in each block's headings, body and topic."""
    for zone in Zone:
        _nest([block for block in blocks if block.zone is zone], ())
    alike = Counter((block.headings[-1:], block.shape) for block in blocks if block.level)
    named: dict[Block, Topic | None] = {}
    for block in blocks:
        if block.level:
            # "Customer support" on one of a row of cards names that card, not a part of the page.
            is_card = alike[block.headings[-1:], block.shape] > 2 and any(map(named.get, block.headings))
            is_card = is_card and len(block.body) < MAX_INTRODUCTION
            exactly = is_card or block.zone is not Zone.BODY or len(named) > MAX_JUDGED
            named[block] = topic_of_label(block.text, exactly=exactly)
            # Among products, "Audit services" is one of them.
            is_among_products = Topic.PRODUCTS in (page_topic, *map(named.get, block.headings))
            if named[block] is Topic.PRODUCTS and is_among_products and alike[block.headings[-1:], block.shape] > 1:
                named[block] = topic_of_label(block.text, exactly=True)
        labels = [heading for heading in (*block.headings, block) if named.get(heading)]
        block.label = next((label for label in labels if named[label] in NEVER_FACTS), labels[-1] if labels else None)
        unlabelled = (block.named_topic or page_topic) if block.zone is Zone.BODY else None
        block.topic = named[block.label] if block.label else unlabelled


def _nest(blocks: list[Block], above: tuple[Block, ...]) -> None:
    """Goes through the parts of one element. A heading, or a part that only introduces, stands above what follows."""
    parts = list(_parts(blocks))
    shapes = Counter(map(_shape, parts))
    current: list[list[Block]] = []  # introductions, each as its headings
    for part, following in pairwise([*parts, []]):
        _find_small_title(part, following)
        headings = [block for block in part if block.level]
        is_card = len(part) > 1 and shapes[_shape(part)] > 1
        if headings and not (len(part) > 1 and _are_cards(part, is_card)):
            while current and _rank(current[-1]) >= _rank(headings) and not _is_small_title(current[-1], part):
                if len(part) > 1 and _rank(current[-1]) == _rank(headings) and not current[-1][-1].body:
                    break  # a heading stands above something
                current.pop()
        chain = (*above, *(heading for introduction in current for heading in introduction))
        if len(part) > 1:
            _nest(part, chain)
        else:
            part[0].headings = chain
            if chain:
                chain[-1].body.append(part[0])
        headings = [block for block in part if block.level]  # with any small title that was found inside
        if headings and not is_card and _only_introduces(part, headings):
            merged = current.pop() if current and _is_small_title(current[-1], part) else []
            current.append(merged + headings)


def _parts(blocks: list[Block]) -> Iterator[list[Block]]:
    loosest = min((block.shared_depth for block in blocks[1:]), default=0)
    starts = [index for index, block in enumerate(blocks) if not index or block.shared_depth == loosest]
    return (blocks[start:end] for start, end in pairwise([*starts, len(blocks)]))


def _shape(part: list[Block]) -> tuple[str, int]:
    return next((block for block in part if block.level), part[0]).shape


def _rank(headings: list[Block]) -> int:
    return min(heading.level or STYLED_HEADING for heading in headings)


def _find_small_title(part: list[Block], following: list[Block]) -> None:
    """A plain line that names a topic is a heading: "Our services" above a slogan, or "Products" above a submenu."""
    block = part[0]
    if len(part) == 1 and following and not (block.level or block.is_image):
        is_above = block.tag != "li" or following[0].shape[1] > block.shape[1]
        if is_above and topic_of_label(block.text, exactly=True):
            block.level = STYLED_HEADING


def _is_small_title(introduction: list[Block], part: list[Block]) -> bool:
    """Whether a lone heading comes straight before a larger one, so that the two are one title."""
    last = introduction[-1]
    return len(introduction) == 1 and last.body in ([], part[:1]) and (last.level or 0) > (part[0].level or 99)


def _are_cards(part: list[Block], is_repeated: bool) -> bool:
    """Whether this is one small card among others, or a row of them, and so no section of its own."""
    headings = [block for block in part if block.level]
    is_row = len(headings) > 1 and any(heading.shape == headings[0].shape for heading in headings[1:])
    is_card = is_repeated and len(headings) == 1 and len(part) <= MAX_CARD
    return (is_row or is_card) and not topic_of_label(headings[0].text, exactly=True)


def _only_introduces(part: list[Block], headings: list[Block]) -> bool:
    others = [block for block in part if not block.level]
    is_row = len({heading.shape for heading in headings}) < len(headings)
    return len(part) <= MAX_INTRODUCTION and len(others) <= 1 and not is_row and not any(b.is_image for b in others)
