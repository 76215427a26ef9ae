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


_BREAK = re.compile(r"(?<=[.!?])\s+(?=[A-Z“\"])")
_ABBREVIATION = re.compile(r"\b(?:[A-Z]|Mr|Mrs|Ms|Dr|Prof|Er|Adv|Smt|Sh|St|Mt|Pvt|Co|No|Rs|Sr|Jr|M/s|vs|e\.g|i\.e)\.$")
_CALL_TO_ACTION = re.compile(
    r"(?:please|click|call|contact|book|get|learn|read|see|view|explore|discover|join|sign|subscribe|request|schedule"
    r"|start|try|download|visit|find|let|ready|talk|apply|shop|buy|order|check|meet|follow|reach|send|enquire|know"
    r"|welcome|need|want|looking|thank|thanks|choose|browse|ask|tell|watch)\b",
    re.IGNORECASE,
)
_BOILERPLATE = any_of(
    "cookies?|javascript|browser|privacy policy|rights reserved|copyright|this (?:web)?site|this page|personal data"
    "|lorem|ipsum|dolor|consectetur|coming soon|under construction|wordpress|click|below|hiring|(?:john|jane) doe"
)
_NOT_PROSE = re.compile(r"[“”\"{}<>|©→]|\.\.|…|https?:")
_PERSONAL = re.compile(r"\b(?:I|[Mm]y|me)\b")
_ADDRESSES_READER = any_of("you|your|yours")
# Such a sentence needs the one before it.
_REFERS_BACK = any_of(r"these|those|also|such (?!as)|this|that(?:'s|’s| is) why|however|therefore|instead|the same")
_OPENING_CLAUSE = (
    r"(?:(?:Founded|Established|Incorporated|Started|Based|Headquartered|Located|Since|In|At|With|Today|For|Over|From"
    r"|As|Unlike|Led|Backed)\b[^.;:]{0,100}?,? )?"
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
    Section.OVERVIEW: any_of("founded|established in|incorporated|headquartered|based in|started in"),
    Section.LEADERSHIP: re.compile(r"\b(?:led|headed|run) by (?:[a-z-]+ ){0,2}[A-Z]"),
    Section.POSITIONING: any_of(
        r"mission|vision|speciali[sz]\w+|unlike|leading|leader|largest|the only|the first|focus(?:es|ed)? on|serves?"
        r"|sets us apart|known for|aims? to|our goal"
    ),
    Section.PRODUCTS: any_of("offers?|provides?|manufactures?|sells?|supply|supplies|(?:services|products) include"),
}
_SAYS_WHAT_IT_IS = any_of("(?:is|are) (?:an?|the|one of)|builds?|makes?|designs?|develops?|operates?|runs?|helps?")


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
    return MIN_WORDS <= len(text.split()) <= MAX_WORDS and text.endswith(".") and is_clean(text)


def statements(pages: list[Page], company: Company) -> Iterator[tuple[Section, Claim]]:
    """Sentences whose subject is the company. Those that name it come before those that say "we"."""
    candidates = [candidate for page in pages for candidate in _own_sentences(page, company)]
    for claim, topic in sorted(candidates, key=lambda candidate: not company.is_named_in(candidate[0].text)):
        if section := _section_for(claim.text, topic, company):
            yield section, claim


def _own_sentences(page: Page, company: Company) -> Iterator[tuple[Claim, Topic | None]]:
    if page.topic is Topic.NEWS:  # articles speak of other companies, and of times gone by
        return
    subject = re.compile(rf"{_OPENING_CLAUSE}(?:The |M/s\.? )?(?:{company.pattern}|(?:[Ww]e|[Oo]ur)\b)")
    passages = [(page.description, Topic.ABOUT)] if page.topic in (None, Topic.ABOUT) else []
    passages += [(entity.text("description"), Topic.ABOUT) for entity, _url in company.records([page])]
    paragraphs = [(block.text, page.topic_of(block)) for block in page.blocks if not block.is_image]
    for text, topic in [*passages, *paragraphs]:
        if topic in (Topic.ASIDE, Topic.NEWS, Topic.CONTACT) or text.startswith(("“", '"', "‘")):
            continue
        for sentence in split_sentences(text):
            stands_alone = not (_ADDRESSES_READER.search(sentence) or _REFERS_BACK.search(sentence))
            # On a customer's or a leader's card, "we" may be somebody else.
            if stands_alone and is_whole_sentence(sentence) and subject.match(sentence):
                yield Claim(sentence, page.url), topic


def _section_for(sentence: str, topic: Topic | None, company: Company) -> Section | None:
    cued = next((section for section, cue in _SECTION_CUES.items() if cue.search(sentence)), None)
    if cued in (Section.AWARDS, Section.CUSTOMERS, Section.LEADERSHIP):
        return cued
    if topic in (Topic.CUSTOMERS, Topic.TEAM):
        return None
    if re.search(rf"{company.pattern}[\w .()]{{0,30}} is (?:an?|the|one of)\b", sentence):
        return Section.OVERVIEW
    if cued:
        return cued
    if topic is Topic.STRENGTHS:
        return Section.POSITIONING
    is_introduction = topic is Topic.ABOUT or company.is_named_in(sentence)
    return Section.OVERVIEW if is_introduction and _SAYS_WHAT_IT_IS.search(sentence) else None
