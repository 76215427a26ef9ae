"""A piece of a source, with where it stands."""

from dataclasses import dataclass

from onboarding.website.blocks import Block, Zone
from onboarding.website.company import Company
from onboarding.website.contact import contact_details
from onboarding.website.lists import customers
from onboarding.website.page import Page
from onboarding.website.sentences import MIN_WORDS, is_testimonial, speaks_of_itself
from onboarding.website.topics import Topic

MAX_JUDGED = 25  # paragraphs on a page that the matcher is asked about


@dataclass(frozen=True)
class Passage:
    text: str
    source: str  # a page's address, a document's title, or TOLD_BY_PERSON
    headings: tuple[str, ...] = ()  # those above it, the outermost first


def passages_of(pages: list[Page], company_name: str) -> list[Passage]:
    """What the company itself says, each passage once, without menus, filler and other people's words."""
    company = Company(company_name)
    passages: dict[tuple[str, tuple[str, ...]], Passage] = {}
    for page in pages:
        if page.topic is None and page.description:
            passages[page.description, ()] = Passage(page.description, page.url)
        unplaced = [block for block in page.text_blocks if _may_be_quoted(block)][:MAX_JUDGED]
        quoted = {block for block in unplaced if is_testimonial(block.text, company)}
        for block in page.text_blocks:
            if block not in quoted and _is_its_own(block, company):
                headings = tuple(heading.text for heading in block.headings)
                passages.setdefault((block.text, headings[-1:]), Passage(block.text, page.url, headings))
    listed = (*contact_details(pages, company), *customers(pages, company))  # from links, menus and logos too
    return [*passages.values(), *(Passage(claim.text, claim.source) for claim in listed)]


def _is_its_own(block: Block, company: Company) -> bool:
    if block.zone is Zone.MENU:
        return block.topic is Topic.PRODUCTS
    if block.topic in (Topic.BLOG, Topic.NEWS):
        return speaks_of_itself(block.text, company)
    return block.topic is not Topic.TECHNOLOGIES


def _may_be_quoted(block: Block) -> bool:
    return block.topic in (None, Topic.CUSTOMERS) and len(block.text.split()) >= MIN_WORDS
