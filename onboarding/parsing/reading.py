"""From a message to validated details: the steps in order."""

import re
from dataclasses import dataclass, field

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from chat.masking import MASKED
from onboarding.details import Details, clean_detail
from onboarding.parsing import absence, corrections, lexicon, values
from onboarding.parsing.clauses import Clause, split_sentences, statements
from onboarding.parsing.contacts import MARKER, Contact, is_platform, mask_contacts
from onboarding.parsing.cues import LABELS
from onboarding.parsing.names import without_relative
from onboarding.parsing.names_and_places import read_names_and_places
from onboarding.parsing.ownership import own_clauses
from onboarding.parsing.places import is_city, is_known_place
from onboarding.parsing.plain import read_plain_answer
from onboarding.parsing.spelling import respell, tidy
from onboarding.parsing.values import Claim, Evidence

MAX_LENGTH = 4000  # the chat refuses longer messages

_PHONE_TALK = re.compile(
    r"\b(?:phone|ph|sim|mob|mobile|cell|tel|call|whatsapp|number|contact|reach|text|ring|(?<!')[mtp])\b", re.I
)
_ALTERNATIVES = re.compile(r" (?:and|or|/) ")
_CONTACT_LABEL = "|".join(LABELS[detail] for detail in ("phone_number", "email_id", "company_website"))
_LABELLED_CONTACT = re.compile(rf"(?:{_CONTACT_LABEL}|\b(?:use|my|mine|ours|me))(?::| \w+){{0,3}}? ({MARKER})", re.I)


@dataclass(frozen=True)
class Reading:
    details: Details = field(default_factory=dict)  # what the text sets or changes, normalised
    problems: dict[str, str] = field(default_factory=dict)  # advice, for each detail that was given but is not valid
    national_phone: str | None = None  # as typed; it can be validated once the country is known
    no_last_name: bool = False
    guesses: Details = field(default_factory=dict)  # to be shown, and stored only if the person agrees


def parse_plain_answer(text: str, known: Details, asked: str | None) -> Reading:
    """A contact, a well-known place, or a name that is written as one. Anything else may as well be a remark."""
    text = _cleaned(text[:MAX_LENGTH])
    claims = read_plain_answer(text, known, asked)
    is_ordinary = any(lexicon.is_english(word) and not lexicon.is_also_a_name(word) for word in text.split())
    is_written_as_a_name = text[:1].isupper() and values.is_capitalised(text) and not is_ordinary
    return _validated(claims if is_written_as_a_name or any(map(_is_unmistakable, claims)) else [], known)


def parse_details(
    text: str, known: Details, asked: str | None, *, is_answer: bool | None = True, confirmed: bool = False
) -> Reading:
    """Read a message, given what is known and the detail just asked for.

    `is_answer` is whether the matcher took it for a detail, or None if it could not tell. Unless it did, a value must
    stand out as one. Once the details are `confirmed`, only an explicit correction counts.
    """
    if len(text) > MAX_LENGTH:
        return Reading()
    text = _cleaned(text)
    if confirmed:
        asked = None
    elif asked == "first_name" and (claims := _split_run_on(text)):
        return Reading(guesses=_validated(claims, known).details)
    elif asked and _gives_several(text, known, asked):
        return Reading(problems={asked: _("Please give me just one, the main one.")})
    elif claims := read_plain_answer(text, known, asked):
        return _judged(claims, text, known, is_answer)

    masked, contacts = mask_contacts(respell(text), asked)
    masked, denied = corrections.remove_denied_value(masked, known)
    sentences = [statements(sentence) for sentence in split_sentences(masked)]
    clauses = [clause for sentence in sentences for clause in own_clauses(sentence)]
    is_correction = bool(corrections.CORRECTING.search(text))

    correction = corrections.find_correction(text, known, asked, denied)
    claims = read_names_and_places(clauses, list(contacts.values()), known, asked, correction)
    claims += _contact_claims(clauses, contacts, asked)
    claims = corrections.without_replaced(claims, known)
    if confirmed:
        needed = Evidence.NAMED if is_correction else Evidence.CORRECTED
        return _validated(_choose([claim for claim in claims if claim.evidence >= needed], latest_wins=True), known)

    claims = _choose(claims, latest_wins=is_correction)
    no_website = (asked == "company_website" and absence.is_plain_no(text)) or (
        not denied and _has_no_website(sentences, claims, contacts, asked)
    )
    no_last_name = absence.says_no_last_name(text, asked) and all(claim.detail != "last_name" for claim in claims)
    if no_website or no_last_name:
        return _validated(claims, known, no_website=no_website, no_last_name=no_last_name)
    return _judged(claims, text, known, is_answer)


def _cleaned(text: str) -> str:
    return without_relative(tidy(MASKED.sub("|", text)).strip("| "))


def has_only_ordinary_words(text: str) -> bool:
    """True of most questions: no word stands out as a possible name, place or other value."""
    words = text.replace(",", " ").rstrip("?!.").split()
    return text[1:].replace("I", "i").islower() and all(
        _is_ordinary(word) and not is_known_place(word) for word in words
    )


def _gives_several(text: str, known: Details, asked: str) -> bool:
    parts = _ALTERNATIVES.split(text)
    if len(parts) == 1 or asked == "company_name" or is_known_place(text):  # "Trinidad and Tobago" is one
        return False
    return all(any(map(_is_unmistakable, read_plain_answer(part, known, asked))) for part in parts)


def _judged(claims: list[Claim], text: str, known: Details, is_answer: bool | None) -> Reading:
    """Values are stored, shown as a guess or dropped, by how they stand out and what the matcher made of the text."""
    reading = _validated(claims, known)
    if any(map(_is_unmistakable, claims)):
        return reading
    said = [word for claim in claims for word in claim.value.split()]
    unknown = [word for word in said if not _is_ordinary(word)]
    has_capital = any(word.istitle() and not text.startswith(word) and len(word) > 1 for word in said)
    stands_out = has_capital or text.istitle() or unknown == said
    if (is_answer or (stands_out and (is_answer is None or (has_capital and len(said) > 1)))) and not _is_a_phrase(
        claims
    ):
        return reading
    return Reading(guesses=reading.details if is_answer or has_capital or 2 * len(unknown) >= len(said) else {})


def _is_ordinary(word: str) -> bool:
    return not word.endswith(".") and (lexicon.is_everyday(word) or values.is_common(word))


def _is_a_phrase(claims: list[Claim]) -> bool:
    """Ordinary words such as "Total Nonsense" could be a company, but hardly a person or a town."""
    said = [word for claim in claims for word in claim.value.split()]
    is_a_company = any(claim.detail == "company_name" for claim in claims)
    return (
        len(said) > 1
        and not is_a_company
        and not all(map(values.is_known_as_name, said))
        and all(map(_is_ordinary, said))
    )


def _is_unmistakable(claim: Claim) -> bool:
    is_contact = claim.detail in ("phone_number", "email_id", "company_website")
    is_code = claim.detail == "country" and len(claim.value) == 2 and claim.value.isupper()
    is_place = claim.detail in ("city", "country") and (is_known_place(claim.value) or is_code)
    return is_contact or is_place or claim.evidence >= Evidence.NAMED or values.is_company(claim.value)


def _split_run_on(text: str) -> list[Claim]:
    """A guess at "meera rao kaveri traders mysuru": two words of a name, a company, and perhaps a city."""
    if "\n" in text or len(text.split()) < 4:
        return []
    first, last, *rest = text.split()
    city = rest.pop() if is_city(rest[-1]) else ""
    company = " ".join(rest)
    is_run_on = values.is_full_name(f"{first} {last}") and values.take_company(company) == company
    if not (is_run_on and "".join(rest).isalpha() and values.is_company(company) and not values.is_common(rest[0])):
        return []
    claims = [Claim("first_name", first), Claim("last_name", last), Claim("company_name", company)]
    return [*claims, Claim("city", city)] if city else claims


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


def _choose(claims: list[Claim], *, latest_wins: bool) -> list[Claim]:
    """One claim for each detail. A detail with two values as good as each other is dropped."""
    best: dict[str, Claim] = {}
    tied = set()
    for claim in claims:
        rival = best.get(claim.detail)
        if rival is None or claim.evidence > rival.evidence or (latest_wins and claim.evidence == rival.evidence):
            best[claim.detail] = claim
            tied.discard(claim.detail)
        elif claim.evidence == rival.evidence and claim.value.casefold() != rival.value.casefold():
            tied.add(claim.detail)
    return [claim for claim in best.values() if claim.detail not in tied]


def _validated(claims: list[Claim], known: Details, *, no_website: bool = False, no_last_name: bool = False) -> Reading:
    details: Details = {}
    problems = {}
    national_phone = None
    for detail, value, _evidence in sorted(claims, key=lambda each: each.detail != "country"):  # a phone needs it
        if detail == "company_website" and is_platform(value):
            problems[detail] = _(
                "I can read only a website of the company's own, not a page on another site. If it has none, say so."
            )
            continue
        try:
            details[detail] = clean_detail(detail, value, str(details.get("country") or known.get("country") or ""))
        except ValidationError as error:
            if error.code == "needs_country":
                national_phone = value
            else:
                problems[detail] = error.messages[0]
    if no_website and "company_website" in details:  # an address for a site that is not there yet
        del details["company_website"]
    elif no_website:
        details["website_not_ready"] = True
    return Reading(details, problems, national_phone, no_last_name)
