"""Carries out a change, such as "remove the awards", with no model. An ambiguous one is not carried out."""

import re
from collections.abc import Sequence
from dataclasses import replace

from onboarding import drafts, limits
from onboarding.agents.profile import brief, merging, section_words
from onboarding.sections import Claim, Draft, Section
from onboarding.validators import HONORIFICS
from onboarding.website import split_sentences

MAX_COMMAND_LENGTH = 600  # a longer one is for the editor
GROWING = (Section.PRODUCTS, Section.AWARDS, Section.NEWS, Section.CUSTOMERS)  # where a new fact replaces none

# What people call each section, and the words that hint at it.
NAMES = {
    Section.OVERVIEW: "(?:company )?overview|intro|introduction|summary|description",
    Section.POSITIONING: "(?:market )?positioning",
    Section.PRODUCTS: "products? (?:&|and) services?|products?|services?",
    Section.LEADERSHIP: "leadership(?: team)?|team|leaders",
    Section.AWARDS: "awards? (?:&|and) recognition|awards?|recognition",
    Section.NEWS: "(?:recent )?news",
    Section.CONTACT: "contact(?: info| information| details)?",
    Section.ONLINE_PRESENCE: "online presence|social(?: media| links)?|links",
    Section.CUSTOMERS: "(?:notable )?customers? (?:/|&|and) partners?|(?:notable )?customers?|clients?|partners?",
}
HINTS = {
    Section.OVERVIEW: "founded|established|employees|staff",
    Section.POSITIONING: "market|competitors?",
    Section.PRODUCTS: "sell|offer",
    Section.LEADERSHIP: "c[etfo]o|(?:co-?)?founders?|directors?",
    Section.AWARDS: "won|prize|certified|certification",
    Section.NEWS: "launched|raised|opened|announced",
    Section.CONTACT: "phone|e-?mail|address|city",
    Section.ONLINE_PRESENCE: "website|linkedin|twitter|instagram|facebook|youtube",
    Section.CUSTOMERS: "work with|serve",
}
_TITLES = {section: rf"{names}|section {section.value}" for section, names in NAMES.items()}
_SECTION = rf"(?:the |our )?(?P<section>{'|'.join(_TITLES.values())})(?: section)?"


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.I)


_POLITENESS = _pattern(r"^(?:(?:yes|ok|okay|looks good|but|and|also|please|pls|just|(?:can|could) you)\b[, ]*)+")
_BRIEF = "(?:a bit |much |more )?(?:brief|briefer|short|shorter|concise)"
_SHORTEN = _pattern(rf"(?:(?:make|keep) (?=.* {_BRIEF}$)|shorten ){_SECTION}(?: {_BRIEF})?")
_ADD = _pattern(rf"(?:add|mention|include) (?P<that>that )?(?P<text>.+?)(?: (?:to|in|under) {_SECTION})?")
_ADD_TO = _pattern(rf"add to {_SECTION}: (?P<text>.+)")
_CAVEAT = _pattern(r"\b(?:not|no|never|only|instead|but|remove|change|delete)\b|n't\b")
_REMOVE = _pattern(
    r"(?:remove|delete|drop|take out|leave out) (?P<whole>the (?:line|sentence|part|bit) (?:about|on) )?"
    rf"(?P<text>.+?)(?: from {_SECTION})?"
)
_SECTIONS = _pattern(rf"(?:(?:^|,? and |, )(?:the |our )?(?:{'|'.join(_TITLES.values())})(?: sections?)?){{1,9}}")
_REPLACE = _pattern(rf"(?:change|replace) (?P<old>.+?) (?:to|with) (?P<new>.+?)(?: in {_SECTION})?")
_QUOTES = "\"'“”‘’"


def named_sections(text: str) -> list[Section]:
    return [section for section in Section if re.search(rf"\b(?:{_TITLES[section]})\b", text, re.I)]


def hinted_sections(text: str) -> list[Section]:
    return [section for section in Section if re.search(rf"\b(?:{_TITLES[section]}|{HINTS[section]})\b", text, re.I)]


def likely_section(text: str, draft: Draft) -> Section | None:
    """The section that the text names, or hints at, or that holds a name or figure from it."""
    marks = [word.strip(".,!?" + _QUOTES) for word in text.split()[1:] if word[0].isupper() or word[0].isdigit()]
    holding = list({section for mark in marks[:10] if len(mark) > 2 for section, _claim in _find(mark, draft)})
    guesses = named_sections(text), section_words.sections_named(text), hinted_sections(text), holding
    return next((found[0] for found in guesses if len(found) == 1), None)


def place_facts(facts: Sequence[str]) -> Draft:
    """Each goes to the one section that it hints at, or else to the overview."""
    placed = [{_section_for(fact) or Section.OVERVIEW: merging.claims_in(fact)} for fact in facts]
    return drafts.combine(*placed)


def add_fact(fact: str, draft: Draft) -> Draft | None:
    """None if the fact has no clear place, or may be meant to replace a claim, as "our CEO is Meera" may."""
    fact = _bare(words_to_add(fact) or fact)
    section = _section_for(fact)
    if not section or _CAVEAT.search(fact) or (draft[section] and section not in GROWING):
        return None
    return _add(draft, fact + ".", [section])


def words_to_add(text: str) -> str:
    """The fact in "mention that we export tea", or "" if the command gives none."""
    command = _ADD.fullmatch(_bare(text)) if len(text) <= MAX_COMMAND_LENGTH else None
    return command["text"] + "." if command and command["that"] else ""


def apply_command(text: str, draft: Draft) -> Draft | None:
    """Raises SectionTooLarge."""
    if len(text) > MAX_COMMAND_LENGTH:
        return None
    text = _bare(text)
    if command := _SHORTEN.fullmatch(text):
        shorter = brief.shorten(draft, _scope(command))
        return shorter if shorter != draft else None
    if command := _ADD_TO.fullmatch(text):
        return _add(draft, command["text"], _scope(command))
    if command := _ADD.fullmatch(text):
        return _add_if_literal(draft, command)
    if command := _REMOVE.fullmatch(text):
        return _remove(draft, command)
    if command := _REPLACE.fullmatch(text):
        return _replace(draft, command)
    emptied = section_words.sections_to_empty(text)
    return draft | {section: [] for section in emptied} if emptied else None


def _section_for(fact: str) -> Section | None:
    sections = hinted_sections(fact)
    return sections[0] if len(sections) == 1 else None


def _bare(text: str) -> str:
    return _POLITENESS.sub("", " ".join(text.split())).rstrip(".!?").removesuffix(" please").rstrip(",")


def _scope(command: re.Match[str]) -> list[Section]:
    return named_sections(command["section"]) if command["section"] else list(Section)


def _find(words: str, draft: Draft) -> list[tuple[Section, Claim]]:
    pattern = _whole(words)
    return [(section, claim) for section, claims in draft.items() for claim in claims if pattern.search(claim.text)]


def _whole(words: str) -> re.Pattern[str]:
    return _pattern(rf"(?<!\w){re.escape(words)}(?!\w)")


def _find_one(words: str, draft: Draft, command: re.Match[str]) -> tuple[Section, Claim] | None:
    found = _find(words, {section: draft[section] for section in _scope(command)})
    return found[0] if words and len(found) == 1 else None


def _add(draft: Draft, text: str, sections: list[Section]) -> Draft | None:
    if len(sections) != 1 or not text.strip(_QUOTES):
        return None
    return drafts.combine(draft, {sections[0]: merging.claims_in(text.strip(_QUOTES))})


def _add_if_literal(draft: Draft, command: re.Match[str]) -> Draft | None:
    """ "Add Tata Steel to customers" gives the words to add. "Add more detail to the overview" does not."""
    text = command["text"]
    if _CAVEAT.search(text) or set(named_sections(text)) - set(_scope(command)):  # there may be a second command in it
        return None
    if command["that"]:
        return _add(draft, text + ".", _scope(command) if command["section"] else hinted_sections(text))
    return _add(draft, text, _scope(command)) if text[0].isupper() or text[0] in _QUOTES else None


def _remove(draft: Draft, command: re.Match[str]) -> Draft | None:
    words = command["text"].strip(_QUOTES)
    if not (command["whole"] or command["section"]) and _SECTIONS.fullmatch(words):
        return draft | {section: [] for section in named_sections(words)}
    if not (found := _find_one(words, draft, command)):
        return None
    section, claim = found
    label, _colon, listed = claim.text.partition(": ")
    others = [item for item in listed.split(", ") if item.casefold() != words.casefold()]
    if not command["whole"] and 0 < len(others) < len(listed.split(", ")):
        return _swap(draft, section, claim, replace(claim, text=f"{label}: {', '.join(others)}"))
    sentences = split_sentences(claim.text) if section in drafts.PROSE else []
    if command["whole"] and (rest := [each for each in sentences if not _whole(words).search(each)]):
        return _swap(draft, section, claim, replace(claim, text=" ".join(rest)))
    is_its_subject = section not in drafts.PROSE and _is_subject(words, claim)
    return drafts.without(draft, {section: [claim]}) if command["whole"] or is_its_subject else None


def _is_subject(words: str, claim: Claim) -> bool:
    """Whether a line of a list is about these words, as "Dr. Imran Sait, CTO" is about Imran Sait."""
    honorifics = HONORIFICS.match(claim.text)
    subject = re.split("[,:]", claim.text[honorifics.end() if honorifics else 0 :])[0].casefold()
    return subject == words.casefold() or (" " in words and subject.startswith(words.casefold()))


def _replace(draft: Draft, command: re.Match[str]) -> Draft | None:
    old, new = command["old"].strip(_QUOTES), command["new"].strip(_QUOTES)
    # "Change the CEO to Ravi" names a role, not words to replace, and a clause after "to" is a second command.
    is_literal = command["old"][0] in _QUOTES or (not old[0].islower() and not hinted_sections(old))
    if (
        not is_literal
        or command["new"][0].islower()
        or re.search(r", | and | because ", new)
        or not (found := _find_one(old, draft, command))
    ):
        return None
    section, claim = found
    if (growth := len(_whole(old).findall(claim.text)) * (len(new) - len(old))) > 0:
        limits.check_lines([each.text for each in draft[section]], growth=growth)
    changed = merging.own_claim(_whole(old).sub(lambda match: new, claim.text))
    return _swap(draft, section, claim, replace(changed, is_opening=claim.is_opening))


def _swap(draft: Draft, section: Section, old: Claim, new: Claim) -> Draft:
    return draft | {section: [new if claim == old else claim for claim in draft[section]]}
