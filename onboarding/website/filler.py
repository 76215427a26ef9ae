"""Recognises what a template came with and nobody replaced."""

import re

from onboarding.website.blocks import Block

UNFINISHED = 3  # blocks of filler on a page, from which its counters are the template's too

_LOREM_IPSUM = re.compile(
    r"\b(?:lorem|ipsum|dolor|dolore|amet|consectetur|adipiscing|adipisicing|elitr?|eiusmod|tempor|labore|aliqua|enim"
    r"|veniam|quis|nostrud|duis|aute|irure|velit|nulla|sint|erat|rebum|clita|diam|stet|eos|justo|kasd|magna|sed|vero"
    r"|purus|egestas|mauris|vitae|tellus|nunc|eget|risus|nisi|voluptatum|voluptatem|voluptas|quia|quae|aut|qui|ut)\b",
    re.IGNORECASE,
)
_DUMMY = re.compile(
    r"@(?:example|domain|email|company|your\w*|website|mysite)\.|\byour\w*@|\b(?:john|jane) doe\b|\bx{5}"
    r"|\b1234?,? (?:\w+ ){0,2}(?:street|st|avenue)\b|\b(?:your|fake) (?:street|st|city)\b|\bA108 Adam\b|\b21th\b"
    r"|^hours of support$|^cups of coffee$",
    re.IGNORECASE,
)
_DUMMY_DIGITS = re.compile(r"1234567|2345678|3456789|9876543|(\d)\1{6}|^155[58]")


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
