"""From a message to validated details: the steps in order."""

import re
from dataclasses import dataclass, field

from django.core.exceptions import ValidationError

from onboarding.details import Details, clean_detail
from onboarding.parsing import absence, corrections, values, words
from onboarding.parsing.clauses import Clause, is_about_others, own_clauses, split_sentences, statements
from onboarding.parsing.contacts import MARKER, Contact, is_platform, mask_contacts
from onboarding.parsing.cues import LABELS, Fragment, mentioned_detail, read_clause
from onboarding.parsing.fragments import place_fragments, read_answer
from onboarding.parsing.places import CITY_STATES, find_country, is_city
from onboarding.parsing.plain import read_plain_answer
from onboarding.parsing.spelling import respell, tidy
from onboarding.parsing.values import Claim, Evidence

MAX_LENGTH = 4000  # the chat refuses longer messages

_PHONE_TALK = re.compile(
    r"\b(?:phone|ph|mob|mobile|cell|tel|call|whatsapp|number|contact|reach|text|ring|(?<!')[mtp])\b", re.I
)
_LABELLED_CONTACT = re.compile(
    rf"(?:{LABELS['phone_number']}|{LABELS['email_id']}|{LABELS['company_website']})(?::| \w+){{0,3}}? ({MARKER})", re.I
)
_BOTH = re.compile(r"\bboth\b|\bcity and (?:the )?country\b|\bcity.state\b", re.I)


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

    claims, unsure = _worded_claims(text, clauses, contacts, known, asked, denied)
    claims += _contact_claims(clauses, contacts, asked)
    if confirmed:
        needed = Evidence.NAMED if is_correction else Evidence.CORRECTED
        claims, undecided = _choose([claim for claim in claims if claim.evidence >= needed], latest_wins=True)
        return _validated(claims, known, unsure=undecided)

    claims, undecided = _choose(claims, latest_wins=is_correction)
    no_website = (asked == "company_website" and absence.is_plain_no(text)) or (
        not denied and any(_says_no_website(sentence, asked) for sentence in sentences)
    )
    no_last_name = absence.says_no_last_name(text, asked) and all(claim.detail != "last_name" for claim in claims)
    if not (claims or no_website or no_last_name):
        unsure |= any(_has_proper_name(clause) for clause in clauses)
    return _validated(claims, known, no_website=no_website, no_last_name=no_last_name, unsure=unsure or undecided)


def _worded_claims(
    text: str,
    clauses: list[Clause],
    contacts: dict[str, Contact],
    known: Details,
    asked: str | None,
    denied: str | None,
) -> tuple[list[Claim], bool]:
    """Names, the company and places, and whether something like one was left over."""
    is_correction = bool(corrections.CORRECTING.search(text)) or text.lower().startswith("no")
    items: list[Claim | Fragment] = []
    topic = None
    for clause in clauses:
        found = read_clause(clause.text, known, denied or asked)
        for item in found:
            if isinstance(item, Claim):
                items.append(item._replace(evidence=Evidence.CORRECTED) if item.detail == denied else item)
            elif not clause.is_question:
                corrected = denied or (corrections.respelt_detail(item.text, known) if is_correction else None)
                items += _in_context(item.text, corrected, topic, known) or [item]
        is_remark = not values.is_capitalised(clause.text) or " " not in clause.text
        topic = mentioned_detail(clause.text) if is_remark and not any(isinstance(i, Claim) for i in found) else None
    addresses = " ".join(contact.text.lower() for contact in contacts.values())
    claims, left_over = place_fragments(
        items, known, None if corrections.is_retraction(text) and known else asked, addresses
    )
    if _BOTH.search(text):
        claims += _city_state_claims(text)
    return claims, left_over


def _in_context(fragment: str, corrected: str | None, topic: str | None, known: Details) -> list[Claim]:
    """Read a fragment as the detail being corrected, or as the one that the clause before it spoke of."""
    if corrected:
        return read_answer(corrected, fragment, known, Evidence.CORRECTED)
    if topic and (topic in ("city", "country") or not (is_city(fragment) or find_country(fragment))):
        return read_answer(topic, fragment, known, Evidence.NAMED)
    return []


def _city_state_claims(text: str) -> list[Claim]:
    """A city that is its own country: Singapore, "for both"."""
    place = values.take_place(text.partition(",")[0])
    country = find_country(place)
    return [Claim("city", place), Claim("country", country)] if country and country in CITY_STATES else []


def _contact_claims(clauses: list[Clause], contacts: dict[str, Contact], asked: str | None) -> list[Claim]:
    claims = []
    expects_phone = asked == "phone_number" or any(_PHONE_TALK.search(clause.text) for clause in clauses)
    for clause in clauses:
        labelled = _LABELLED_CONTACT.findall(clause.text)
        for marker in re.findall(MARKER, clause.text):
            detail, value = contacts[marker]
            is_bare_number = detail == "phone_number" and not value.lstrip("(").startswith(("+", "00"))
            is_listed = values.is_capitalised(clause.text) and sum(map(str.isdigit, value)) > 8
            if is_bare_number and not (expects_phone or is_listed):
                continue
            if detail != "company_website" or not is_platform(value):
                claims.append(Claim(detail, value, Evidence.NAMED if marker in labelled else Evidence.STATED))
    return claims


def _says_no_website(sentence: list[Clause], asked: str | None) -> bool:
    statement = " ".join(clause.text for clause in sentence if not is_about_others(clause.text))
    topic = mentioned_detail(statement)
    return absence.says_no_website(statement, asked if topic in (None, "company_website", "company_name") else None)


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
