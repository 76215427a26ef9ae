"""The person's part of a profile: their details, their answers, and their own phone and email."""

import re
from collections.abc import Mapping
from dataclasses import replace

import phonenumbers
from rapidfuzz import fuzz

from core.languages import in_english
from onboarding import drafts
from onboarding.agents.profile.sources import holds
from onboarding.details import Details, display_detail
from onboarding.labels import ClaimLabel
from onboarding.parsing.lexicon import is_english
from onboarding.sections import TOLD_BY_PERSON, Claim, Draft, Section

RESPELT_PERCENT = 65
LOCAL_DIGITS = 8  # enough to know a number however its area code is written

_INSIDE_NUMBERS = re.compile(r"[\s()./‐‑–-]")


def own_claim(text: str) -> Claim:
    return Claim(" ".join(text.split()), TOLD_BY_PERSON)


def place_of(details: Details) -> str:
    return ", ".join(dict.fromkeys([str(details["city"]), display_detail("country", str(details["country"]))]))


def from_answers(answers: Mapping[str, str]) -> Draft:
    return {Section(int(number)): claims_in(answer) for number, answer in answers.items()}


def claims_in(answer: str) -> list[Claim]:
    return [own_claim(_as_statement(line)) for line in answer.splitlines() if any(map(str.isalnum, line))]


def _as_statement(line: str) -> str:
    line = line.strip().lstrip("-•* ")
    first_word = line.partition(" ")[0]
    return line[0].upper() + line[1:] if first_word.isalpha() and first_word.islower() else line


def from_details(details: Details) -> Draft:
    name = f"{details['first_name']} {details.get('last_name', '')}"
    with in_english():
        place = place_of(details)
    contact = [own_claim(ClaimLabel.BASED_IN.before(place)), own_claim(ClaimLabel.CONTACT_PERSON.before(name))]
    online = [own_claim(ClaimLabel.WEBSITE.before(details["company_website"]))] if "company_website" in details else []
    return {Section.CONTACT: contact, Section.ONLINE_PRESENCE: online}


def own_contact(details: Details) -> Draft:
    phone, email = display_detail("phone_number", str(details["phone_number"])), details["email_id"]
    lines = ClaimLabel.DIRECT_PHONE.before(phone), ClaimLabel.DIRECT_EMAIL.before(email)
    return {Section.CONTACT: list(map(own_claim, lines))}


def is_from_details(claim: Claim, details: Details) -> bool:
    return claim.text in drafts.texts(drafts.combine(from_details(details), own_contact(details)))


def with_details(draft: Draft, details: Details) -> Draft:
    additions = from_details(details)
    if any(claim.text.startswith(ClaimLabel.WEBSITE.before("")) for claim in draft[Section.ONLINE_PRESENCE]):
        del additions[Section.ONLINE_PRESENCE]
    return drafts.combine(draft, additions)


def swap_details(draft: Draft, old: Details, new: Details) -> Draft:
    """Rewrites the company's name, and the claims that came from the details. One that was removed stays removed."""
    swaps = {
        was: now
        for claims_from in (from_details, own_contact)
        for was, now in zip(claims_from(old)[Section.CONTACT], claims_from(new)[Section.CONTACT], strict=True)
    }
    draft = draft | {Section.CONTACT: [swaps.get(claim, claim) for claim in draft[Section.CONTACT]]}
    names = str(old["company_name"]), str(new["company_name"])
    return {
        section: [replace(claim, text=rename_company(claim.text, *names)) for claim in claims]
        for section, claims in draft.items()
    }


def rename_company(text: str, old: str, new: str) -> str:
    """Also where only the misspelt word stands for the name. Email and web addresses stay as they are."""
    if old == new or (holds(new, old) and not holds(old, new)):  # a name that was only short is not wrong
        return text
    respelt = {
        was: now
        for was, now in zip(old.split(), new.split(), strict=False)
        if fuzz.ratio(was, now, processor=str.casefold) >= RESPELT_PERCENT and not is_english(was)
    }
    corrected = {was.casefold(): now for was, now in (respelt | {new: new, old: new}).items()}
    names = "|".join(map(re.escape, sorted(corrected, key=len, reverse=True)))
    pattern = re.compile(rf"(?<![\w@/.-])(?:{names})(?![\w@]|\.\w)", re.I)

    def correct(name: re.Match[str]) -> str:
        is_plain_word = old.isalpha() and name[0] == old.lower() != old  # "Mango sells mango pulp"
        return name[0] if is_plain_word else corrected.get(name[0].casefold(), new)

    return pattern.sub(correct, text)


def own_words(draft: Draft, details: Details) -> Draft:
    """What the person added themselves, which is kept after new research."""
    theirs = {section: [c for c in claims if c.source == TOLD_BY_PERSON] for section, claims in draft.items()}
    return drafts.without(theirs, from_details(details))


def shows_own_contact(draft: Draft, details: Details) -> bool:
    return any(gives_own_contact(claim, details) for claims in draft.values() for claim in claims)


def set_own_contact(draft: Draft, details: Details, *, shown: bool) -> Draft:
    if shown:
        return drafts.combine(draft, own_contact(details))
    return {section: [c for c in claims if not gives_own_contact(c, details)] for section, claims in draft.items()}


def gives_own_contact(claim: Claim, details: Details) -> bool:
    national = str(phonenumbers.parse(str(details["phone_number"])).national_number)
    has_phone = national[-LOCAL_DIGITS:] in _INSIDE_NUMBERS.sub("", claim.text)
    return has_phone or bool(re.search(rf"(?<![\w.]){re.escape(str(details['email_id']))}", claim.text, re.I))
