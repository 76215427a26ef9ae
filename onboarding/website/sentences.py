"""Finds the sentences in which a company speaks of itself, the section for each, and how much each tells."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from onboarding.sections import Claim, Section
from onboarding.website.blocks import Zone
from onboarding.website.company import Company
from onboarding.website.page import Page
from onboarding.website.topics import Topic, chance_of_introduction, sentence_chances

MIN_WORDS = 6
MAX_WORDS = 60
MAX_PARAGRAPHS = 90  # that the matcher is asked about
SENTENCES_IN_A_PARAGRAPH = 5
MAX_INTRODUCTIONS = 25  # statements that the matcher is asked about
OPENING_BLOCKS = 12  # of the home page, which introduce the company under whatever heading
LIKELY = 0.4
LEAST_CHANCES = (0.8, 0.6, 0.2)  # with none, one and two signs of a statement

_BREAK = re.compile(r"(?<=[.!?।])\s+(?=[A-Z\d“\"\u0900-\u097f])|(?<=[a-z]{3}\.)(?=[A-Z][a-z]+ )| \| ")
_ABBREVIATION = re.compile(
    r"\b(?:[A-Z]|Mr|Mrs|Ms|Dr|Prof|Er|Adv|CA|Smt|Sh|St|Mt|Pvt|PVT|Govt|Co|[Nn]o|Rs|Sr|Jr|M/s|vs|viz|e\.g|i\.e)\.$"
)
_NOT_PROSE = re.compile(r"^[“\"‘]|[{}<>|©@]|\. ?\.|…|https?:|[?:,]$|\b(?:and|of|the|to|with|for|in|an?)$")
_FIRST_PERSON = re.compile(r"\b(?:I|[Mm]y|me)\b(?![.-])")
_SOMEONE_ELSE = re.compile(r"\b(?:he|she|his|her)\b", re.IGNORECASE)
_SUBJECT = re.compile(r"([A-Z]\S*(?: [A-Z&]\S*){0,4})(?: the [^,]+,)? (?:is|are|was|has) ")
_DEFINITION = re.compile(r"\b(?:Acme(?:, [^,]+,)? is|[Ww]e are) (?:an?|the|one of) ")
_READER = re.compile(r"\byour?\b", re.IGNORECASE)
_ITSELF = re.compile(r"\b(?:we|our|the (?:company|firm))\b|हम", re.IGNORECASE)
_REFERS_BACK = re.compile(
    r"(?:Its?|He|She|His|Her|They|Their|This|These|That|Such|However|Also|Further(?:more)?|Moreover|Thus|So|But|And)\b"
)
_FIGURE = re.compile(r"\b\d{2}")
FOUNDING = re.compile(r"\b(?:founded|established|incorporated|started|since|began)\b.{0,40}\b(?:19|20)\d\d\b", re.I)
_PROPER_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+")

_LABELS = {
    "overview": Section.OVERVIEW,
    "positioning": Section.POSITIONING,
    "products": Section.PRODUCTS,
    "leadership": Section.LEADERSHIP,
    "awards": Section.AWARDS,
    "news": Section.NEWS,
    "customers": Section.CUSTOMERS,
}
# Where statements are looked for, the likeliest place first, with the section that each favours.
_PLACES = {
    Topic.ABOUT: Section.OVERVIEW,
    None: None,
    Topic.MISSION: Section.POSITIONING,
    Topic.MARKETS: Section.POSITIONING,
    Topic.STRENGTHS: Section.POSITIONING,
    Topic.HISTORY: Section.OVERVIEW,
    Topic.AWARDS: Section.AWARDS,
    Topic.TEAM: Section.LEADERSHIP,
    Topic.CUSTOMERS: Section.CUSTOMERS,
    Topic.PRODUCTS: Section.PRODUCTS,
    Topic.CONTACT: None,
}


class Statement(NamedTuple):
    section: Section
    claim: Claim
    worth: float


class _Paragraph(NamedTuple):
    text: str
    page: Page
    topic: Topic | None
    heading: str = ""
    is_opening: bool = False
    is_summary: bool = False  # written for search engines


def split_sentences(text: str) -> list[str]:
    sentences: list[str] = []
    for piece in _BREAK.split(text):
        if sentences and _ABBREVIATION.search(sentences[-1][-8:]):
            sentences[-1] += f" {piece}"
        else:
            sentences.append(piece)
    return sentences


def is_prose(text: str) -> bool:
    """Whether this is whole, and no question, quotation or leftover of markup."""
    return bool(text) and text[0].isalnum() and not text[0].islower() and not _NOT_PROSE.search(text)


def long_words(text: str, company: Company) -> set[str]:
    """Apart from the company's name. Each is cut to five letters, so that "exports" and "exporter" are one."""
    return set(re.findall(r"\b\w{5}", company.anonymise(text).casefold()))


def speaks_of_itself(text: str, company: Company) -> bool:
    return company.is_named_in(text) or _ITSELF.search(text) is not None


def is_testimonial(paragraph: str, company: Company) -> bool:
    return any(
        _FIRST_PERSON.search(sentence) or sentence_chances(company.anonymise(sentence))["testimonial"] >= LIKELY
        for sentence in split_sentences(paragraph)[:SENTENCES_IN_A_PARAGRAPH]
    )


def statements(pages: list[Page], company: Company) -> list[Statement]:
    """The most telling first."""
    paragraphs: dict[str, _Paragraph] = {}
    for paragraph in (each for page in pages for each in _paragraphs(page, company)):
        paragraphs.setdefault(paragraph.text, paragraph)
    in_order = sorted(paragraphs.values(), key=lambda paragraph: list(_PLACES).index(paragraph.topic))
    found = [
        statement
        for paragraph in in_order[:MAX_PARAGRAPHS]
        if paragraph.topic is Topic.ABOUT or not is_testimonial(paragraph.text, company)
        for position, text in enumerate(islice(_passages(paragraph.text), SENTENCES_IN_A_PARAGRAPH))
        if (statement := _judge(text, position, paragraph, company))
    ]
    return sorted(found, key=lambda statement: -statement.worth)


def introduction(found: list[Statement], company: Company, trade: str) -> Statement | None:
    """The one that best says what the company does, wherever it stood. `trade` is the site's title and products."""
    trade_words = long_words(trade, company)

    def merit(statement: Statement) -> float:
        text = statement.claim.text
        return (
            1.2 * chance_of_introduction(company.anonymise(text))
            + 0.1 * min(len(long_words(text, company) & trade_words), 6)
            + 0.4 * bool(_DEFINITION.search(company.anonymise(text)))
            + is_subject(text, company) * (0.5 if company.is_named_in(text[:80]) else 0.2)
            + 0.3 * (statement.section is Section.OVERVIEW)
            + 0.15 * statement.worth
        )

    general = [statement for statement in found if statement.section <= Section.PRODUCTS]
    return max(general[:MAX_INTRODUCTIONS], key=merit, default=None)


def _paragraphs(page: Page, company: Company) -> Iterator[_Paragraph]:
    if page.topic in (Topic.NEWS, Topic.BLOG, Topic.ONE_PRODUCT):
        return
    for index, block in enumerate(each for each in page.text_blocks if each.zone is not Zone.MENU):
        if block.topic not in _PLACES or len(block.text.split()) < MIN_WORDS:
            continue
        heading = block.headings[-1] if block.headings else None
        is_on_card = heading is not None and not heading.is_label and len(heading.body) <= 2
        if not (is_on_card and block.topic is Topic.PRODUCTS) and (not block.level or block.text.endswith(".")):
            is_titled = heading and (
                (block.topic is Topic.MISSION and len(heading.body) <= 2)
                or (is_on_card and block.topic is Topic.STRENGTHS)
            )
            is_opening = page.topic is None and index < OPENING_BLOCKS and not (is_on_card and block.topic)
            is_opening |= block.topic is Topic.ABOUT and not is_on_card
            yield _Paragraph(block.text, page, block.topic, heading.text if heading and is_titled else "", is_opening)
    if page.topic is None:
        for summary in (page.description, *(record.text("description") for record, _url in company.records([page]))):
            yield _Paragraph(summary, page, None, is_opening=True, is_summary=True)


def _passages(paragraph: str) -> Iterator[str]:
    """Sentences that can stand alone. One that refers back stays with the one before it, if there is room."""
    passage = ""
    for sentence in split_sentences(paragraph):
        if not _REFERS_BACK.match(sentence):
            yield from filter(None, [passage])
            passage = sentence
        elif passage and is_prose(sentence) and len(f"{passage} {sentence}".split()) <= MAX_WORDS * 0.8:
            passage += f" {sentence}"
        else:
            yield from filter(None, [passage])
            passage = ""
    yield from filter(None, [passage])


def _judge(text: str, position: int, paragraph: _Paragraph, company: Company) -> Statement | None:
    words = text.split()
    is_sentence = MIN_WORDS <= len(words) <= MAX_WORDS and sum(map(str.islower, words)) >= max(2, len(words) / 6)
    if not (is_sentence and is_prose(company.anonymise(text))) or text.endswith("!") or _FIRST_PERSON.search(text):
        return None
    is_own = speaks_of_itself(text, company)
    if position and paragraph.heading and paragraph.topic is Topic.STRENGTHS:  # a card's text leans on its opening
        return None
    is_fragment = len(words) < 8 and not text.endswith((".", "।"))
    if is_fragment or not (
        is_own or paragraph.heading or (paragraph.is_opening and (position == 0 or _FIGURE.search(text)))
    ):
        return None
    if not is_own and (subject := _SUBJECT.match(text)) and subject[1].strip() not in paragraph.page.title:
        return None
    chances = sentence_chances(company.anonymise(split_sentences(text)[0]))
    # The more the structure says that this is a statement, the less sure the matcher need be.
    is_well_placed = paragraph.is_opening or _PLACES[paragraph.topic] is Section.POSITIONING
    signs = is_subject(text, company) + bool(paragraph.heading) + (is_well_placed and not _READER.search(text))
    if sum(chances[label] for label in _LABELS) < LEAST_CHANCES[min(signs, 2)] or chances["testimonial"] >= LIKELY:
        return None
    if chances["unknown"] > 0.25 and not (is_subject(text, company) or paragraph.heading):
        return None
    scores = {section: chances[label] for label, section in _LABELS.items()}
    if favoured := _PLACES[paragraph.topic] or (Section.OVERVIEW if paragraph.is_summary else None):
        scores[favoured] += 0.9 if favoured is Section.POSITIONING else 0.5
    if is_own and FOUNDING.search(text):
        scores[Section.OVERVIEW] += 1
    section = max(scores, key=lambda section: scores[section])
    if not _suits(section, text, scores[section], paragraph, company):
        return None
    worth = min(scores[section], 1) + 0.3 * (position == 0) + _worth(text, section, paragraph, company)
    if paragraph.heading and not is_subject(text, company):
        text = f"{paragraph.heading.rstrip(': ')}: {text}"
    return Statement(section, Claim(text, paragraph.page.url), worth)


def is_subject(text: str, company: Company) -> bool:
    """Whether the company opens the sentence or one of its clauses, unlike in "Discover great deals at Acme"."""
    return bool(
        re.search(
            r"(?:^|, | and (?=we ))(?:[Tt]he |At |M/s\.? )?(?:Acme|(?i:we|our|company|firm))\b|हम",
            company.anonymise(text),
        )
    )


def _suits(section: Section, text: str, score: float, paragraph: _Paragraph, company: Company) -> bool:
    if section <= Section.PRODUCTS:  # and so is no part of someone's biography
        is_personal = _SOMEONE_ELSE.search(text) or (paragraph.topic is Topic.TEAM and not FOUNDING.search(text))
        return not is_personal
    if section is Section.NEWS:  # with no year, nobody can tell whether it is news
        return score >= LIKELY and bool(re.search(r"\b20\d\d", text)) and paragraph.topic is not Topic.TEAM
    needs_names = section in (Section.LEADERSHIP, Section.CUSTOMERS)
    is_own = speaks_of_itself(text, company) or section is Section.LEADERSHIP
    return score >= LIKELY and is_own and not (needs_names and _names_in(text, company) < 2)


def _worth(text: str, section: Section, paragraph: _Paragraph, company: Company) -> float:
    """Figures and names tell a reader more than praise does."""
    return (
        0.5 * (company.is_named_in(text) and section is Section.OVERVIEW)
        + 0.3 * speaks_of_itself(text, company)
        + 0.4 * bool(FOUNDING.search(text))
        + 0.6 * bool(_FIGURE.search(text))
        + 0.1 * min(_names_in(text, company), 4)
        + 0.05 * min(text.count(","), 4)
        + 0.3 * (paragraph.is_opening or paragraph.topic in (Topic.MISSION, Topic.MARKETS))
        - 0.6 * bool(_READER.search(text))
        + 0.3 * bool(_DEFINITION.search(company.anonymise(text)))
        - 0.3 * paragraph.is_summary
        - 0.4 * (len(text.split()) < 10)
        - 0.3 * (not text.endswith((".", "।")))
    )


def _names_in(text: str, company: Company) -> int:
    return sum(name != "Acme" for name in _PROPER_NAME.findall(company.anonymise(text)))
