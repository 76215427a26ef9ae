"""Chooses the claims of the nine sections, in the company's own words. What cannot be placed is left out."""

import re
from collections.abc import Iterable, Iterator

from rapidfuzz import fuzz, utils

from onboarding.labels import ClaimLabel
from onboarding.sections import Claim, Draft, Section
from onboarding.website import contact, lists, people, records, sentences
from onboarding.website.company import Company, squash
from onboarding.website.crawl import Site
from onboarding.website.page import Page

MAX_WORDS = 630  # which leaves room, within 700, for titles and the founder's details
LEAST_WORTH = 0.9  # of any sentence but a section's first
LEAST_WORTH_BESIDE_LIST = 1.5
SAME_WORDS_PERCENT = 78
OPENING_CHARACTERS = 45
LEAST_NEW_SHARE = 0.55  # of a sentence's longer words

_DATED = re.compile(r"\d{4}\b")

# The most words in each section. When all together are too many, the longest sections lose their last claims.
WORDS = {
    Section.OVERVIEW: 150,
    Section.POSITIONING: 130,
    Section.PRODUCTS: 240,
    Section.LEADERSHIP: 60,
    Section.AWARDS: 60,
    Section.NEWS: 60,
    Section.CONTACT: 70,
    Section.ONLINE_PRESENCE: 30,
    Section.CUSTOMERS: 70,
}
SENTENCES = {Section.OVERVIEW: 4, Section.POSITIONING: 4}  # and two in any other


def draft_from_site(site: Site, company_name: str) -> Draft:
    draft = draft_from_pages(site.pages, company_name)
    for home in site.pages[:1]:
        draft[Section.ONLINE_PRESENCE].insert(0, Claim(ClaimLabel.WEBSITE.before(home.url), home.url))
    return draft


def draft_from_pages(pages: list[Page], company_name: str) -> Draft:
    """All nine sections, each claim citing its page. A section is empty when the pages say nothing on it."""
    company = Company(company_name)
    products = list(lists.products(pages, company))
    statements = sentences.statements(pages, company)
    title = " ".join(f"{home.title} {home.description}" for home in pages[:1])
    said = _choose(statements, products, title, company)
    numbers = dict(records.headline_numbers(pages))
    leaders = list(people.leaders(pages, company)) or said[Section.LEADERSHIP]
    stated = records.credentials_stated_in([statement.claim for statement in statements], company)
    draft: Draft = {
        Section.OVERVIEW: [*said[Section.OVERVIEW], *_founding(pages, company, said[Section.OVERVIEW])],
        Section.POSITIONING: [
            *said[Section.POSITIONING][:2],
            *lists.strengths(pages),
            *said[Section.POSITIONING][2:],
        ],
        Section.PRODUCTS: products + said[Section.PRODUCTS][: 1 if products else 2],
        Section.LEADERSHIP: leaders or list(people.named_in(said[Section.OVERVIEW])),
        Section.AWARDS: _each_once([*records.credentials(pages, company), *said[Section.AWARDS], *stated]),
        Section.NEWS: [
            *records.news(pages, company, [c.text.partition(":")[0] for c in products]),
            *said[Section.NEWS],
        ],
        Section.CONTACT: list(contact.contact_details(pages, company)),
        Section.ONLINE_PRESENCE: list(contact.online_presence(pages, company)),
        Section.CUSTOMERS: [*lists.customers(pages, company), *said[Section.CUSTOMERS]],
    }
    for section, claim in numbers.items():
        draft[section].insert(1, claim)
    return _shortened(draft)


def _choose(statements: list[sentences.Statement], products: list[Claim], title: str, company: Company) -> Draft:
    """The introduction, and then the most telling statements that add to what has been said."""
    chosen: Draft = {section: [] for section in Section}
    offers = [statement for statement in statements if statement.section is Section.PRODUCTS]
    needed = offers if len(offers) == 1 and not products else []  # or that section would be left empty
    trade = " ".join([title, *(product.text for product in products)])
    if introduction := sentences.introduction([each for each in statements if each not in needed], company, trade):
        chosen[Section.OVERVIEW].append(introduction.claim)
    for section, claim, worth in statements:
        room = SENTENCES.get(section, 2) if worth >= LEAST_WORTH else 1
        said = [*chosen[Section.OVERVIEW], *chosen[section]]
        if section is Section.PRODUCTS and products:  # beside a list, most sentences only lead in to it
            room, said = int(worth >= LEAST_WORTH_BESIDE_LIST), said + products
            if not sentences.is_subject(claim.text, company):
                continue
        if section is Section.OVERVIEW and not _carries_on(said, claim.text, company):
            continue
        is_repeat = any(_repeats(claim.text, other.text) for claims in chosen.values() for other in claims)
        if len(chosen[section]) < room and not is_repeat and _adds_to(said, claim.text, company):
            chosen[section].append(claim)
    overview = chosen[Section.OVERVIEW]
    overview[1:] = sorted(overview[1:], key=lambda claim: _place_in_overview(claim.text))
    return chosen


def _carries_on(overview: list[Claim], text: str, company: Company) -> bool:
    """The overview is read as a paragraph, so a tagline or a caption is taken only where there is little else."""
    has_founding = any(sentences.FOUNDING.search(claim.text) for claim in overview)
    is_founding = not has_founding and sentences.FOUNDING.search(text)
    return len(overview) < 2 or sentences.is_subject(text, company) or bool(is_founding or _DATED.match(text))


def _place_in_overview(text: str) -> tuple[bool, bool]:
    """The founding follows the introduction, and a timeline's entry comes last."""
    return bool(_DATED.match(text)), not sentences.FOUNDING.search(text)


def _repeats(text: str, other: str) -> bool:
    """Sites say the same thing on every page, a little differently each time."""
    return _figures(text) <= _figures(other) and (
        text[:OPENING_CHARACTERS] == other[:OPENING_CHARACTERS]
        or fuzz.token_set_ratio(text, other, processor=utils.default_process) >= SAME_WORDS_PERCENT
    )


def _adds_to(claims: list[Claim], text: str, company: Company) -> bool:
    """By a figure, or by enough words that none of the claims has."""
    said = " ".join(claim.text for claim in claims)
    words, known = sentences.long_words(text, company), sentences.long_words(said, company)
    return not _figures(text) <= _figures(said) or len(words - known) >= LEAST_NEW_SHARE * len(words)


def _figures(text: str) -> set[str]:
    return set(re.findall(r"\d{2,}", text))


def _each_once(claims: Iterable[Claim]) -> list[Claim]:
    kept: list[Claim] = []
    for claim in claims:
        if not any(squash(claim.text) in squash(other.text) for other in kept):
            kept.append(claim)
    return kept


def _founding(pages: list[Page], company: Company, overview: list[Claim]) -> Iterator[Claim]:
    for record, url in company.records(pages):
        year = re.match(r"\d{4}", record.text("foundingDate"))
        if year and not any(year[0] in claim.text for claim in overview):
            yield Claim(f"Founded in {year[0]}.", url)
            return


def _shortened(draft: Draft) -> Draft:
    short: Draft = {section: [] for section in Section}
    for section, claims in draft.items():
        for claim in claims:
            if _words([*short[section], claim]) <= WORDS[section]:
                short[section].append(claim)
    while sum(map(_words, short.values())) > MAX_WORDS:
        max(short.values(), key=_words).pop()
    return short


def _words(claims: list[Claim]) -> int:
    return sum(len(claim.text.split()) + 1 for claim in claims)  # its bullet counts as one
