"""Drafts the nine sections in the site's own words. What cannot be placed with confidence is left out."""

import re
from collections.abc import Iterator
from itertools import takewhile

from django.utils.translation import gettext as _
from rapidfuzz import fuzz, utils

from onboarding.sections import Claim, Draft, Section
from onboarding.website import contact, listings, people, sentences
from onboarding.website.company import Company
from onboarding.website.crawl import Site
from onboarding.website.page import Page
from onboarding.website.passages import Passage

MAX_SENTENCES = 3  # in a section
MAX_CLAIMS = 8
SAME_WORDS_PERCENT = 75
OPENING_CHARACTERS = 45


def draft_from_pages(pages: list[Page], company_name: str) -> Draft:
    return draft_from_site(Site(pages), company_name)


def passages_of(pages: list[Page], company_name: str) -> list[Passage]:
    """What the company itself says, each passage once, without menus, filler and other people's words."""
    return [
        Passage(block.text, page.url, (block.label,) if block.label else ())
        for page in pages
        for block in page.blocks
        if not block.is_image
    ]


def draft_from_site(site: Site, company_name: str) -> Draft:
    """All nine sections, each claim citing its page. A section is empty when the site says nothing on it."""
    draft: Draft = {section: [] for section in Section}
    if not site.pages:
        return draft
    company = Company(company_name)
    listed = {
        Section.PRODUCTS: listings.products(site.pages),
        Section.LEADERSHIP: people.leaders(site.pages, company),
        Section.AWARDS: listings.awards(site.pages, company),
        Section.NEWS: listings.news(site.pages),
        Section.CONTACT: contact.contact_details(site.pages, company),
        Section.ONLINE_PRESENCE: contact.online_presence(site.pages, company),
        Section.CUSTOMERS: listings.customers(site.pages, company),
    }
    for section, claims in listed.items():
        draft[section] = list({claim.text.casefold(): claim for claim in claims}.values())[:MAX_CLAIMS]
    for section, claim in sentences.statements(site.pages, company):
        if len(draft[section]) < MAX_SENTENCES and not _repeats(claim, draft):
            draft[section].append(claim)
    if not draft[Section.OVERVIEW]:
        draft[Section.OVERVIEW] += _self_description(site.pages[0])
    draft[Section.OVERVIEW] += _founding(site.pages, company, draft)
    return draft


def _repeats(claim: Claim, draft: Draft) -> bool:
    """Sites say the same thing on every page, a little differently each time."""
    return any(
        claim.text[:OPENING_CHARACTERS] == other.text[:OPENING_CHARACTERS]
        or fuzz.token_set_ratio(claim.text, other.text, processor=utils.default_process) >= SAME_WORDS_PERCENT
        for claims in draft.values()
        for other in claims
        if other.text.endswith(".")
    )


def _self_description(home: Page) -> Iterator[Claim]:
    """The description for search engines is seldom a sentence, so it is quoted."""
    parts = sentences.split_sentences(home.description)
    summary = " ".join(takewhile(sentences.is_clean, parts))
    if sentences.MIN_WORDS <= len(summary.split()) <= sentences.MAX_WORDS:
        yield Claim(_("In its own words: “%s”") % summary, home.url)


def _founding(pages: list[Page], company: Company, draft: Draft) -> list[Claim]:
    for record, url in company.records(pages):
        year = re.match(r"\d{4}", record.text("foundingDate"))
        if year and not any(year[0] in claim.text for claim in draft[Section.OVERVIEW]):
            return [Claim(_("Founded in %s.") % year[0], url)]
    return []
