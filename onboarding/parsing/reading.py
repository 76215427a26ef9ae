"""From a message to validated details: the steps in order."""

import re
from dataclasses import dataclass, field

from django.core.exceptions import ValidationError

from onboarding.details import Details, clean_detail
from onboarding.parsing import absence, corrections, lexicon, values, words
from onboarding.parsing.clauses import Clause, split_sentences, statements
from onboarding.parsing.contacts import MARKER, Contact, is_platform, mask_contacts
from onboarding.parsing.cues import LABELS
from onboarding.parsing.names_and_places import read_names_and_places
from onboarding.parsing.ownership import own_clauses
from onboarding.parsing.plain import read_plain_answer
from onboarding.parsing.spelling import respell, tidy
from onboarding.parsing.values import Claim, Evidence

MAX_LENGTH = 4000  # the chat refuses longer messages

_PHONE_TALK = re.compile(
    r"\b(?:phone|ph|sim|mob|mobile|cell|tel|call|whatsapp|number|contact|reach|text|ring|(?<!')[mtp])\b", re.I
)
_CONTACT_LABEL = "|".join(LABELS[detail] for detail in ("phone_number", "email_id", "company_website"))
_LABELLED_CONTACT = re.compile(rf"(?:{_CONTACT_LABEL}|\b(?:use|my|mine|ours|me))(?::| \w+){{0,3}}? ({MARKER})", re.I)


@dataclass(frozen=True)
class Reading:
    details: Details = field(default_factory=dict)  # what the text sets or changes, normalised
    problems: dict[str, str] = field(default_factory=dict)  # advice, for each detail that was given but is not valid
    national_phone: str | None = None  # as typed; it can be validated once the country is known
    no_last_name: bool = False
    unsure: bool = False  # the text seems to hold a detail that the rules could not place


def parse_details(text: str, known: Details, asked: str | None, *, confirmed: bool = False) -> Reading:
    """Read a message, given what is known and the detail just asked for.

    Once the details are `confirmed`, only an explicit correction counts.
    """
    if len(text) > MAX_LENGTH:
        return Reading()
    text = tidy(text)
    if confirmed:
        asked = None
    elif claims := read_plain_answer(text, known, asked):
        return _validated(claims, known)

    masked, contacts = mask_contacts(respell(text), asked)
    masked, denied = corrections.remove_denied_value(masked, known)
    sentences = [statements(sentence) for sentence in split_sentences(masked)]
    clauses = [clause for sentence in sentences for clause in own_clauses(sentence)]
    is_correction = bool(corrections.CORRECTING.search(text))

    correction = corrections.find_correction(text, known, asked, denied)
    claims, unsure = read_names_and_places(clauses, list(contacts.values()), known, asked, correction)
    claims += _contact_claims(clauses, contacts, asked)
    claims = corrections.without_replaced(claims, known)
    if confirmed:
        needed = Evidence.NAMED if is_correction else Evidence.CORRECTED
        claims, undecided = _choose([claim for claim in claims if claim.evidence >= needed], latest_wins=True)
        return _validated(claims, known, unsure=undecided)

    claims, undecided = _choose(claims, latest_wins=is_correction)
    no_website = (asked == "company_website" and absence.is_plain_no(text)) or (
        not denied and _has_no_website(sentences, claims, contacts, asked)
    )
    no_last_name = absence.says_no_last_name(text, asked) and all(claim.detail != "last_name" for claim in claims)
    if not (claims or no_website or no_last_name):
        unsure |= any(_has_proper_name(clause) for clause in clauses)
    return _validated(claims, known, no_website=no_website, no_last_name=no_last_name, unsure=unsure or undecided)


def _contact_claims(clauses: list[Clause], contacts: dict[str, Contact], asked: str | None) -> list[Claim]:
    claims = []
    expects_phone = asked == "phone_number" or any(_PHONE_TALK.search(clause.text) for clause in clauses)
    for clause in clauses:
        labelled = _LABELLED_CONTACT.findall(clause.text)
        for marker in re.findall(MARKER, clause.text):
            detail, value = contacts[marker]
            if detail == "phone_number" and not (expects_phone or _is_plainly_a_phone(value, clause.text)):
                continue
            if detail != "company_website" or not is_platform(value):
                claims.append(Claim(detail, value, Evidence.NAMED if marker in labelled else Evidence.STATED))
    return claims


def _is_plainly_a_phone(number: str, clause: str) -> bool:
    """It has a country code, or is long enough and has no noun beside it to say what else it is."""
    nouns = [word for word in clause.split() if lexicon.is_noun(word) and not values.is_common(word)]
    is_long = sum(map(str.isdigit, number)) > 8
    return number.lstrip("(").startswith(("+", "00")) or (is_long and (values.is_capitalised(clause) or not nouns))


def _has_no_website(
    sentences: list[list[Clause]], claims: list[Claim], contacts: dict[str, Contact], asked: str | None
) -> bool:
    said = [clause.text for sentence in sentences for clause in sentence if not clause.is_question]
    if any(claim.evidence == Evidence.CORRECTED for claim in claims):
        return False
    if any(claim.detail == "company_website" for claim in claims):
        return absence.says_unfinished(said) and absence.says_no_website(said, asked)
    if any(detail == "company_website" and not is_platform(address) for detail, address in contacts.values()):
        asked = None  # the talk is of somebody else's site
    return absence.says_no_website([text for text in said if not re.search(MARKER, text)], asked)


def _has_proper_name(clause: Clause) -> bool:
    return not clause.is_question and any(
        word[0].isupper() and values.key(word) not in words.COMMON for word in clause.text.split()
    )


def _choose(claims: list[Claim], *, latest_wins: bool) -> tuple[list[Claim], bool]:
    """One claim for each detail, and whether any detail was dropped for having two values as good as each other."""
    best: dict[str, Claim] = {}
    tied = set()
    for claim in claims:
        rival = best.get(claim.detail)
        if rival is None or claim.evidence > rival.evidence or (latest_wins and claim.evidence == rival.evidence):
            best[claim.detail] = claim
            tied.discard(claim.detail)
        elif claim.evidence == rival.evidence and claim.value.casefold() != rival.value.casefold():
            tied.add(claim.detail)
    return [claim for claim in best.values() if claim.detail not in tied], bool(tied)


def _validated(
    claims: list[Claim], known: Details, *, no_website: bool = False, no_last_name: bool = False, unsure: bool = False
) -> Reading:
    details: Details = {}
    problems = {}
    national_phone = None
    for detail, value, _ in sorted(claims, key=lambda claim: claim.detail != "country"):  # a phone needs the country
        try:
            details[detail] = clean_detail(detail, value, str(details.get("country") or known.get("country") or ""))
        except ValidationError as error:
            if error.code == "needs_country":
                national_phone = value
            else:
                problems[detail] = error.messages[0]
    if no_website and "company_website" in details:  # an address for a site that is not there yet
        del details["company_website"]
        unsure = True
    elif no_website:
        details["website_not_ready"] = True
    return Reading(details, problems, national_phone, no_last_name, unsure)
