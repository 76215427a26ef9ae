"""Finds the whole sentences in which a company states something about itself, and the section for each."""

import re
from collections.abc import Iterator

from onboarding.sections import Claim, Section
from onboarding.website.company import Company
from onboarding.website.page import Page
from onboarding.website.topics import Topic

MIN_WORDS = 6
MAX_WORDS = 60


def any_of(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{words})\b", re.IGNORECASE)


_BREAK = re.compile(r"(?<=[.!?])\s+(?=[A-Z\d“\"])")
_ABBREVIATION = re.compile(r"\b(?:[A-Z]|Mr|Mrs|Ms|Dr|Prof|Er|Adv|Smt|Sh|St|Mt|Pvt|Co|No|Rs|Sr|Jr|M/s|vs|e\.g|i\.e)\.$")
_CALL_TO_ACTION = re.compile(
    r"(?:please|click|call|contact|book|get|learn|read|see|view|explore|discover|join|sign|subscribe|request|schedule"
    r"|start|try|download|visit|find|let|ready|talk|apply|shop|buy|order|check|meet|follow|reach|send|enquire|know"
    r"|welcome|need|want|looking|thank|thanks|choose|browse|ask|tell|watch"
    r"|stop|step|experience|don.t|unlock|enjoy|imagine|take|say|elevate|boost|transform|fill)\b",
    re.IGNORECASE,
)
_BOILERPLATE = any_of(
    "cookies?|javascript|browser|privacy policy|rights reserved|copyright|this (?:web)?site|this page|personal data"
    "|lorem|ipsum|dolor|consectetur|coming soon|under construction|wordpress|click|below|hiring|(?:john|jane) doe"
)
_NOT_PROSE = re.compile(r"[“”\"{}<>|©→]|\. ?\.|…|https?:")
_PERSONAL = re.compile(r"\b(?:I|[Mm]y|me)\b")
_ADDRESSES_READER = any_of("you|your|yours")
# Such a sentence needs the one before it.
_REFERS_BACK = any_of(
    r"he|she|his|her|these|those|also|such (?!as)|this|that(?:'s|’s| is) why|however|therefore|instead|the same"
)
_OPENING_CLAUSE = (
    r"(?:(?:Founded|Established|Incorporated|Started|Based|Headquartered|Located|Since|In|At|With|Today|For|Over|From"
    r"|As|Unlike|Led|Backed)\b[^;:]{0,100}?(?:, | (?=we )))?"
)

_SECTION_CUES = {
    Section.AWARDS: any_of(
        r"(?:won|received|earned|wins) .{0,80}(?:awards?|prize)|(?:was|been) (?:awarded|named|ranked|recogni[sz]ed)"
        r"|(?:is|are) (?:an? )?(?:ISO|SOC|CMMI)[^,]{0,40}certified|(?:recogni[sz]ed|accredited|certified) by"
    ),
    Section.CUSTOMERS: re.compile(
        r"\b(?:(?:clients|customers|partners|brands) (?:include|including|such as|like)|trusted by"
        r"|partner(?:ed|s|ship) with|authori[sz]ed (?:partner|dealer|distributor|reseller) (?:of|for)) (?:the )?[A-Z]"
    ),
    Section.OVERVIEW: any_of("founded|established in|incorporated|headquartered|based in|started in|began"),
    Section.LEADERSHIP: re.compile(r"\b(?:is|are) (?:led|headed|run) by (?:[a-z-]+ ){0,2}[A-Z]"),
    Section.POSITIONING: any_of(
        r"mission|vision|speciali[sz]\w+|unlike|leader in|largest|the only|the first|focus(?:es|ed)? on|serves?"
        r"|sets us apart|known for|aims? to|our goal"
    ),
    Section.PRODUCTS: any_of("(?:services|products) include"),
}
_DEFINES = r"(?:is|are) (?:an?|the|one of)"
_OFFERS = r"(?:(?:offer|provide|manufacture|sell)s?|supply|supplies)"
_DOES = r"(?:build|make|design|develop|operate|run|help|deliver|create|empower)s?"


def split_sentences(text: str) -> list[str]:
    sentences: list[str] = []
    for piece in _BREAK.split(text):
        if sentences and _ABBREVIATION.search(sentences[-1][-8:]):
            sentences[-1] += f" {piece}"
        else:
            sentences.append(piece)
    return sentences


def is_clean(text: str) -> bool:
    """Whether text is free of calls to action, notices, filler, quotations and leftovers of markup."""
    return not (
        _CALL_TO_ACTION.match(text) or _BOILERPLATE.search(text) or _NOT_PROSE.search(text) or _PERSONAL.search(text)
    ) and not text.endswith(("?", "!", ":"))


def is_whole_sentence(text: str) -> bool:
    words = text.split()
    return MIN_WORDS <= len(words) <= MAX_WORDS and not words[0].islower() and text.endswith(".") and is_clean(text)


def statements(pages: list[Page], company: Company) -> Iterator[tuple[Section, Claim]]:
    """Sentences whose subject is the company. Those that name it come before those that say "we"."""
    found = [
        (section, Claim(sentence, page.url))
        for page in pages
        for passage, topic in _passages(page, company)
        for sentence in split_sentences(passage)
        if _is_statement(sentence, company) and (section := _section_for(sentence, topic, company))
    ]
    return iter(sorted(found, key=lambda entry: not company.is_named_in(entry[1].text)))


def _passages(page: Page, company: Company) -> Iterator[tuple[str, Topic | None]]:
    if page.topic is Topic.NEWS:  # articles speak of other companies, and of times gone by
        return
    if page.topic in (None, Topic.ABOUT):
        yield page.description, Topic.ABOUT
    yield from ((record.text("description"), Topic.ABOUT) for record, _url in company.records([page]))
    for block in page.blocks:
        topic = page.topic_of(block)
        is_off_topic = block.is_image or topic in (Topic.ASIDE, Topic.NEWS, Topic.CONTACT)
        if not is_off_topic and not _is_testimonial(block.text, company):
            yield block.text, topic


def _is_testimonial(text: str, company: Company) -> bool:
    """Whether this is a quotation, or its "we" is someone who deals with the company."""
    about_dealings = (
        rf"\b(?:[Ww]e|[Oo]ur)\b[^.]{{0,80}} (?:with|recommend|chose|hired|thank|use|used) {company.pattern}"
        rf"|\b(?:[Ww]orking|[Pp]artnering) with {company.pattern}[^.]{{0,80}} (?:we|us|our)\b"
        rf"|{company.pattern}[^.]{{0,30}} (?:(?:help|g[ai]ve|save)\w* us|\w+ed our)\b"
    )
    return text.startswith(("“", '"', "‘")) or re.search(about_dealings, text) is not None


def _is_statement(sentence: str, company: Company) -> bool:
    if not is_whole_sentence(sentence) or _REFERS_BACK.search(sentence):
        return False
    if _ADDRESSES_READER.search(sentence):  # "Acme backs up your data" informs; "We care about you" does not
        return re.match(company.pattern, sentence) is not None
    return (
        re.match(rf"{_OPENING_CLAUSE}(?:The |M/s\.? )?(?:{company.pattern}|(?:[Ww]e|[Oo]ur)\b)", sentence) is not None
    )


def _section_for(sentence: str, topic: Topic | None, company: Company) -> Section | None:
    def company_is_subject_of(verb: str) -> bool:
        return re.search(rf"(?:{company.pattern}(?: [A-Z(][\w.()]*){{0,4}}|\b[Ww]e) {verb}\b", sentence) is not None

    cued = next((section for section, cue in _SECTION_CUES.items() if cue.search(sentence)), None)
    if topic is Topic.CUSTOMERS:  # "we" may be the customer
        return cued if cued is Section.CUSTOMERS else None
    if company_is_subject_of(_DEFINES) and cued is not Section.CUSTOMERS:
        return Section.OVERVIEW
    if cued:
        return cued
    if company_is_subject_of(_OFFERS):
        return Section.PRODUCTS
    if topic is Topic.STRENGTHS:
        return Section.POSITIONING
    is_introduction = topic is Topic.ABOUT or company.is_named_in(sentence)
    return Section.OVERVIEW if is_introduction and company_is_subject_of(_DOES) else None
