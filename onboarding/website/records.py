"""Finds what a company has to show: headline numbers, credentials, awards and news."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from itertools import pairwise

from dateutil.parser import parse as parse_date
from django.utils.formats import date_format

from onboarding.sections import Claim, Section
from onboarding.website.blocks import Block, Zone, lines_of
from onboarding.website.company import Company, squash
from onboarding.website.lists import name_on
from onboarding.website.page import Page
from onboarding.website.sentences import is_prose, speaks_of_itself
from onboarding.website.topics import SURE, Kind, Topic, chance_of

MAX_NUMBERS = 5
MAX_HEADLINES = 4
MAX_JUDGED = 50  # lines on a page that the matcher is asked about

_AMOUNT = r"[1-9][\d,.]* ?(?:[KkML]|Cr|Lakhs?)?"
_NUMBER = re.compile(rf"{_AMOUNT} ?[+%]?")
_NUMBER_AND_NOUN = re.compile(rf"({_AMOUNT} ?\+) (.+)")
_COUNTS_CUSTOMERS = re.compile(r"\b(?:clients?|customers?|partners|brands)$", re.IGNORECASE)
_ABOUT_ITSELF = (None, Topic.ABOUT, Topic.MISSION, Topic.STRENGTHS, Topic.MARKETS, Topic.CUSTOMERS, Topic.AWARDS)

_REGISTRATIONS = {
    "GSTIN": r"\b(\d\d[A-Z]{5}\d{4}[A-Z][A-Z\d]Z[A-Z\d])\b",
    "CIN": r"\b([LU]\d{5}[A-Z]{2}\d{4}[A-Z]{3}\d{6})\b",
    "Udyam": r"\b(UDYAM-[A-Z]{2}-\d\d-\d{7})\b",
    "FSSAI": r"(?i:FSSAI)\D{0,30}(\d{14})\b",
    "RERA": r"RERA\b[^\d]{0,30}?\b([A-Z][A-Z/-]*\d[A-Z\d/-]{4,60})",
    "IEC": r"\bIEC\b[^\d]{0,15}?\b([A-Z]{5}\d{4}[A-Z]|\d{10})\b",
}
_STANDARD = r"ISO[ -]?\d{4,5}(?: ?[:-] ?\d{4})?"
_HELD = r"(?i:certified|approved|registered|accredited|recogni[sz]ed|licen[sc]ed|compliant)"
_BADGE = re.compile(rf"(?:An? )?(?:{_STANDARD}|[A-Z][A-Z.-]{{2,8}}|Govt\.?|Government) {_HELD}(?: \w+){{0,2}}")
_HONOUR = re.compile(r"\b(?:[A-Z]{3,}|(?:19|20)\d\d|(?i:award|prize|winner|medal|member|council|association))\b")

_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.?"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_DATE = re.compile(rf"\b(?:{_DAY} {_MONTH},? \d{{4}}|{_MONTH} {_DAY},? \d{{4}}|\d{{4}}-\d\d-\d\d)", re.IGNORECASE)


def headline_numbers(pages: list[Page]) -> Iterator[tuple[Section, Claim]]:
    """Such as "500+ projects", on one line, from the first page that has any."""
    for page in pages:
        blocks = [block for block in page.text_blocks if block.topic in _ABOUT_ITSELF]
        numbers = {number: f"{number} {noun}" for number, noun in _numbers(blocks) if _is_noun(noun)}
        if len(numbers) > 1 or any("+" in number for number in numbers):
            for section in (Section.POSITIONING, Section.CUSTOMERS):
                is_wanted = section is Section.CUSTOMERS
                if texts := [text for text in numbers.values() if bool(_COUNTS_CUSTOMERS.search(text)) == is_wanted]:
                    yield section, Claim(" · ".join(texts[:MAX_NUMBERS]), page.url)
            return


def _numbers(blocks: list[Block]) -> Iterator[tuple[str, str]]:
    for (line, depth), (following, next_depth) in pairwise([*lines_of(blocks), ("", -1)]):
        if both := _NUMBER_AND_NOUN.fullmatch(line):
            yield both[1], both[2]
        elif _NUMBER.fullmatch(line) and next_depth > depth:
            is_step_or_year = re.fullmatch(r"\d\.?|(?:19|20)\d\d|100 ?%|\d{7,}", line)
            if not is_step_or_year:
                yield line.replace(" +", "+"), following


def _is_noun(text: str) -> bool:
    return len(text.split()) <= 4 and text[:1].isalpha() and not text.endswith((".", "?", "!"))


def credentials(pages: list[Page], company: Company) -> Iterator[Claim]:
    for record, url in company.records(pages):
        yield from (Claim(award, url) for award in record.texts("award"))
    # There, "Registrations" and "FSSAI registered" may be what a consultant offers.
    pages = [page for page in pages if page.topic not in (Topic.PRODUCTS, Topic.ONE_PRODUCT)]
    for page in pages:
        listed = [block for block in page.blocks if block.topic is Topic.AWARDS][:MAX_JUDGED]
        honours = [block.text for block in listed if _names_an_honour(block)]
        if initials := [text for text in dict.fromkeys(honours) if text.isupper() and len(text.split()) <= 2]:
            yield Claim(", ".join(initials), page.url)
        yield from (Claim(text, page.url) for text in honours if text not in initials)
    for page in pages:
        blocks = [
            block
            for block in page.blocks
            if block.topic in (*_ABOUT_ITSELF, Topic.CONTACT) or block.zone is Zone.FOOTER
        ]
        for block in blocks:
            is_denied = bool(block.body) and block.body[0].text.lower() in ("no", "pending")
            yield from (Claim(line, page.url) for line in block.lines if _BADGE.fullmatch(line) and not is_denied)
        text = " ".join(
            block.text for block in page.blocks if block.topic not in (Topic.BLOG, Topic.NEWS, Topic.PRODUCTS)
        )
        for name, pattern in _REGISTRATIONS.items():
            if number := re.search(pattern, text):
                yield Claim(f"{name}: {number[1]}", page.url)


def credentials_stated_in(claims: list[Claim], company: Company) -> Iterator[Claim]:
    """The credential alone, out of "We are an ISO 9001 certified maker of pumps"."""
    subject = rf"(?:\b[Ww]e|\bIt|{company.pattern}(?: [A-Z][\w.]*){{0,3}})"
    stated = re.compile(rf"{subject} (?:is|are)(?: an?)? ((?:{_STANDARD}|[A-Z][A-Z.]{{2,8}})[ -]{_HELD})")
    return (Claim(phrase, claim.source) for claim in claims for phrase in stated.findall(claim.text))


def _names_an_honour(block: Block) -> bool:
    heading = block.headings[-1] if block.headings else None
    is_caption = not block.level and block.tag != "li" and heading is not None and not heading.is_label
    return (
        not (block.is_label or block.is_image or is_caption or (_NUMBER.match(block.text) and "+" in block.text))
        and len(block.text.split()) <= (25 if block.level or block.tag == "li" else 10)
        and block.label is not None
        and is_prose(block.text)
        and _HONOUR.search(block.text) is not None
        and chance_of(name_on(block), Kind.ACTION, Kind.SLOGAN) < SURE
    )


def news(pages: list[Page], company: Company, products: list[str]) -> Iterator[Claim]:
    """Dated headlines about the company or one of its products, the newest first."""
    own_names = [name for name in products if re.search(r"[a-z][A-Z]|\d", name)]  # "ChillTrack", but not "Audit"
    items = {
        squash(headline): (day, headline, page.url)
        for page in pages
        for headline, written in _headlines(page)
        if 4 <= len(headline.split()) <= 25 and is_prose(headline) and (day := _date(written))
        if speaks_of_itself(headline, company) or any(name in headline for name in own_names)
    }
    for day, headline, url in sorted(items.values(), reverse=True)[:MAX_HEADLINES]:
        yield Claim(f"{headline} ({date_format(day, 'j F Y')})", url)


def _headlines(page: Page) -> Iterator[tuple[str, str]]:
    """Each headline, with the text that may hold its date."""
    for entity in page.entities:
        if entity.is_a("NewsArticle", "BlogPosting"):
            yield entity.text("headline"), entity.text("datePublished")
    blocks = [block for block in page.text_blocks if block.topic in (Topic.NEWS, Topic.BLOG)]
    for index, block in enumerate(blocks):
        if len(block.text) < 80 and _DATE.search(block.text) and (headline := _headline_beside(blocks, index)):
            yield headline, block.text


def _headline_beside(blocks: list[Block], dateline: int) -> str | None:
    """The heading on the same card as a date. Where two are equally near, the date could belong to either."""
    depths = {}
    for index in range(max(dateline - 3, 0), min(dateline + 4, len(blocks))):
        if index != dateline and blocks[index].level and not blocks[index].is_label:
            first, last = sorted((index, dateline))
            depths[blocks[index].text] = min(block.shared_depth for block in blocks[first + 1 : last + 1])
    nearest = [headline for headline, depth in depths.items() if depth == max(depths.values())]
    return nearest[0] if len(nearest) == 1 else None


def _date(text: str) -> date | None:
    if written := _DATE.search(text):
        with suppress(ValueError):
            return parse_date(written[0]).date()
    return None
