"""What a page holds that is no present fact about the company: filler, other people's words, and the past."""

import re
from itertools import islice, pairwise

from onboarding.website.blocks import Block, Zone
from onboarding.website.outline import NEVER_FACTS
from onboarding.website.topics import SURE, Kind, Topic, chance_of

MIN_QUOTATION_WORDS = 6
MAX_SIGNATURES = 40  # on a page, that the matcher is asked about
UNFINISHED = 3  # blocks of filler on a page, from which its counters are the template's too

_LOREM_IPSUM = re.compile(
    r"\b(?:lorem|ipsum|dolor|dolore|amet|consectetur|adipiscing|adipisicing|elitr?|eiusmod|tempor|labore|aliqua|enim"
    r"|veniam|quis|nostrud|duis|aute|irure|velit|nulla|sint|erat|rebum|clita|diam|stet|eos|justo|kasd|magna|sed|vero"
    r"|phasellus|feugiat|consequat|etiam|aliquam|nullam|blandit|tempus|lacus|ligula|felis|varius|pellentesque|cras"
    r"|condimentum|imperdiet|suscipit|odio|porttitor|veroeros|sagittis|vivamus|donec|fusce|vestibulum|aenean|nec"
    r"|purus|egestas|mauris|vitae|tellus|nunc|eget|risus|nisi|voluptatum|voluptatem|voluptas|quia|quae|aut|qui|ut)\b",
    re.IGNORECASE,
)
_DUMMY = re.compile(
    r"@(?:example|domain|email|company|your\w*|website|mysite)\.|\byour\w*@|\b(?:john|jane) doe\b|\bx{5}"
    r"|\b(?:fictional|somewhere) road\b|\b[A-Z]{2} 00000\b|\(800\) 555"
    r"|\b1234?,? (?:\w+ ){0,2}(?:street|st|avenue)\b|\b(?:your|fake) (?:street|st|city)\b|\bA108 Adam\b|\b21th\b"
    r"|\bcity, (?:state|country)\b|^hours of support$|^cups of coffee$",
    re.IGNORECASE,
)
_DUMMY_DIGITS = re.compile(r"1234567|2345678|3456789|9876543|(\d)\1{6}|^155[58]")
_YEAR = re.compile(r"((?:19|20)\d\d)(?: ?[-–] ?\d{2,4})?(?: ?[:–—-] .*)?")
_BEGINNING = re.compile(r"\b(?:founded|established|incorporated)\b", re.IGNORECASE)


def is_dummy_contact(text: str) -> bool:
    numbers = (re.sub(r"\D", "", number) for number in re.findall(r"(?<!\w)\d[\d ().-]{7,18}\d", text))
    return bool(_DUMMY.search(text)) or any(map(_DUMMY_DIGITS.search, numbers))


def is_lorem_ipsum(text: str) -> bool:
    return len({word.lower() for word in _LOREM_IPSUM.findall(text)}) >= 2


def without_filler(blocks: list[Block]) -> list[Block]:
    filler = {block for block in blocks if is_lorem_ipsum(block.text)}
    is_unfinished = len(filler) >= UNFINISHED
    for block in blocks:
        texts = [each for each in block.body if not each.is_image]
        is_title_of_filler = texts and texts[0] in filler and not texts[0].level and len(texts) <= 3
        if is_title_of_filler or (is_unfinished and re.match(r"[\d,]{1,6} ?[+%]?$", block.lines[0])):
            filler.add(block)
        if real := [line for line in block.lines if not is_dummy_contact(line)]:
            block.lines = real
        else:
            filler.add(block)
    for block in blocks:
        block.body = [each for each in block.body if each not in filler]
    return [block for block in blocks if block not in filler]


def without_other_voices(blocks: list[Block]) -> list[Block]:
    """A testimonial shows by its heading, its markup, its quotation marks or the name under it."""
    blocks = [block for block in blocks if block.zone is not Zone.QUOTATION and block.topic not in NEVER_FACTS]
    texts = [block for block in blocks if not block.is_image and block.topic not in (Topic.TEAM, Topic.MISSION)]
    long = {block for block in texts if len(block.text.split()) >= MIN_QUOTATION_WORDS}
    quoted = {block for block in long if block.text.startswith(("“", '"', "‘"))}
    pairs = (pair for pair in pairwise(texts) if pair[0] in long and _may_be_signed(*pair))
    for block, signature in islice(pairs, MAX_SIGNATURES):
        if chance_of(_name_in(signature), Kind.PERSON) >= SURE:
            quoted |= {block, signature}
    return [block for block in blocks if block not in quoted]


def _may_be_signed(block: Block, following: Block) -> bool:
    is_on_same_card = following.shared_depth >= block.shared_depth and not block.level and block.zone is Zone.BODY
    return is_on_same_card and block.topic is not Topic.ABOUT and 1 < len(_name_in(following).split()) <= 4


def _name_in(signature: Block) -> str:
    return signature.lines[0].lstrip("-–—~ ").partition(",")[0]


def without_the_past(blocks: list[Block]) -> list[Block]:
    """Of a timeline, only the founding and the latest entry still hold. Each is given its year."""
    years: dict[Block, str] = {}
    for index, block in enumerate(blocks):
        beside = [
            each
            for each in blocks[index - 1 : index]
            if block.shared_depth >= each.shared_depth and len(each.text) < 12
        ]
        dated = (_YEAR.fullmatch(each.lines[0]) for each in (block, *beside, *reversed(block.headings[-2:])))
        if block.topic not in (Topic.AWARDS, Topic.NEWS, Topic.BLOG) and (found := next(filter(None, dated), None)):
            years[block] = found[1]
    if len(set(years.values())) < 2:
        return blocks
    latest = max(years.values())
    past = {block for block, year in years.items() if year != latest and not _BEGINNING.search(block.text)}
    for block, year in years.items():
        if year not in block.text:
            block.lines = [f"{year}: {block.text}"]
    return [block for block in blocks if block not in past]
