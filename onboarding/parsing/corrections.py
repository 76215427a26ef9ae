"""Notice that a message takes something back, and work out which detail."""

import re
from dataclasses import dataclass
from itertools import pairwise

from django.core.exceptions import ValidationError
from rapidfuzz import fuzz

from onboarding.details import DETAILS, Details, clean_detail, display_detail
from onboarding.parsing.places import is_known_place
from onboarding.parsing.values import Claim, Evidence
from onboarding.validators import COUNTRY_ALIASES

_WORDED_DETAILS = ("first_name", "last_name", "company_name", "city", "country")
_SIMILAR = 60  # percent, in a message that says it is a correction
_ALMOST_THE_SAME = 80  # in one that does not

# From the narrowest to the widest: saying the last answer again, taking any answer back, and changing something.
_RESTATING = re.compile(r"^\*|\*$|\bi meant\b", re.I)
_RETRACTING = re.compile(
    rf"{_RESTATING.pattern}|\b(?:i said|typo|oops|correction|mistyped|autocorrect\w*|(?:mis-?)?spel[lt]\w*)\b", re.I
)
CORRECTING = re.compile(
    rf"{_RETRACTING.pattern}|\b(?:actually|change[ds]?|update[ds]?|(?:in)?correct|fix|replace|switch|rebrand\w*|renamed"
    r"|set (?:the|my|our)|should (?:be|have|read|say)|wrong|instead|mistake|i mean|sorry|scratch that|wait|galat|galti"
    r"|(?:double|single|with(?:out)? (?:an?|the|one|two)) [a-z](?:'?s)?|(?:my|our) new|new one|(?:, |\w )not)\b",
    re.I,
)

# What stands before or after a known value that is being taken back.
_BEFORE_OLD = (
    r"(?:(?:it'?s|it is|we'?re|we are|i'?m|i am|i|is|you) )?"
    r"(?:not|isn't|aren't|no longer|(?:instead|in place) of|rather than|scratch|forget|typed|wrote)(?: in| from)?"
)
_AFTER_OLD = r"(?:(?:is|was) (?:\w+ )?(?:wrong|incorrect|typo|mistake)|nahi|nhi|galat|ki jagah|should be|->)"


@dataclass(frozen=True)
class Correction:
    denied: str | None  # the detail whose known value the message rejects
    is_retraction: bool  # the message is about an earlier answer, so it must not be taken for the current one
    spellings: list[tuple[str, str]]  # the details that may be spelt anew, each with its known value
    likeness: int  # how like one of them a value must be
    restated: str | None  # the last answer, if the message takes it up again

    def detail_of(self, value: str) -> str | None:
        """The detail that this value replaces: the one denied, the one it resembles, or the last answer."""
        score, resembled = max(
            ((fuzz.ratio(value.lower(), old.lower()), detail) for detail, old in self.spellings), default=(0, "")
        )
        if self.denied or score >= self.likeness:
            return self.denied or resembled
        return None if is_known_place(value) else self.restated


def find_correction(text: str, known: Details, asked: str | None, denied: str | None) -> Correction:
    is_signalled = bool(CORRECTING.search(text)) or text.lower().startswith("no")
    previous = next((before for before, name in pairwise(DETAILS) if name == asked), "")
    is_open = is_signalled and previous in _WORDED_DETAILS and previous in known
    is_restated = is_open and (_RESTATING.search(text) or (previous == "city" and str(known["city"]) in text))
    # An address that lacks its ending, such as "sharmatraders", is very like the name that it was made from.
    may_be_an_address = asked in ("email_id", "company_website") and " " not in text
    may_respell = is_signalled or (asked and asked not in _WORDED_DETAILS and not may_be_an_address)
    return Correction(
        denied=denied,
        is_retraction=bool(known and _RETRACTING.search(text)),
        spellings=_known_spellings(known) if may_respell else [],
        likeness=_SIMILAR if is_signalled else _ALMOST_THE_SAME,
        restated=previous if is_restated else None,
    )


def remove_denied_value(text: str, known: Details) -> tuple[str, str | None]:
    """Cut "not Mumbai" out of "not Mumbai, Thane", and name the detail whose known value was denied."""
    for detail, old in _known_spellings(known):
        if old.lower() not in text.lower():
            continue
        value = re.escape(old)
        denial = (
            rf"\b(?:{_BEFORE_OLD} {value}\b(?! (?-i:[A-Z]))|{value} {_AFTER_OLD}"
            rf"|(?:change|replace|(?<!ed )from) {value} (?:to|with)\b)"
        )
        remainder, count = re.subn(denial, ", ", text, flags=re.I)
        if count:
            return remainder, detail
    return text, None


def without_replaced(claims: list[Claim], known: Details) -> list[Claim]:
    """Beside a new value for the same detail, the known one is there to be replaced."""
    renewed = {claim.detail for claim in claims if claim.evidence > Evidence.HINTED and not _is_known(claim, known)}
    return [claim for claim in claims if claim.detail not in renewed or not _is_known(claim, known)]


def _is_known(claim: Claim, known: Details) -> bool:
    try:
        return clean_detail(claim.detail, claim.value, str(known.get("country", ""))) == known.get(claim.detail)
    except ValidationError:
        return False


def _known_spellings(known: Details) -> list[tuple[str, str]]:
    spellings = [(name, display_detail(name, str(known[name]))) for name in _WORDED_DETAILS if known.get(name)]
    if known.get("first_name") and known.get("last_name"):
        spellings.insert(0, ("name", f"{known['first_name']} {known['last_name']}"))
    if country := str(known.get("country", "")):
        aliases = [*COUNTRY_ALIASES.get(country, "").split(", "), country, "USA" if country == "US" else ""]
        spellings += [("country", prefix + alias) for alias in aliases if alias for prefix in ("", "the ")]
    return spellings
