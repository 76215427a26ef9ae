"""Notice that a message takes something back, and work out which detail."""

import re

from rapidfuzz import fuzz

from onboarding.details import COUNTRY_ALIASES, Details, display_detail

_WORDED_DETAILS = ("first_name", "last_name", "company_name", "city", "country")
_SIMILAR = 70  # percent

CORRECTING = re.compile(
    r"\b(?:actually|change[ds]?|update[ds]?|correct(?:ion)?|fix|replace|set (?:the|my|our)|should (?:be|read|say)|wrong"
    r"|instead|typo|mistake|i meant?|i said|spel[lt]\w*|oops|sorry|scratch that|wait|galat"
    r"|(?:my|our) new|(?:, |\w )not)\b|^\*|\*$",
    re.I,
)
_RETRACTING = re.compile(r"^\*|\*$|\b(?:i meant|i said|typo|oops|correction|mis-?spel\w+|mistyped|spel[lt]\w*)\b", re.I)
_DENYING = re.compile(
    r"\b(?:not|isn't|aren't|instead|rather|from|change|replace|nahi|nhi|wrong|typo|should)\b|->", re.I
)
_BEFORE_OLD = (
    r"(?:(?:it'?s|it is|we'?re|we are|i'?m|i am|is) )?(?:not|isn't|aren't|instead of|rather than)(?: in| from)?"
)


def remove_denied_value(text: str, known: Details) -> tuple[str, str | None]:
    """Cut "not Mumbai" out of "not Mumbai, Thane", and name the detail whose known value was denied."""
    if not _DENYING.search(text):
        return text, None
    for detail, old in _known_spellings(known):
        if old.lower() not in text.lower():
            continue
        value = re.escape(old)
        denial = (
            rf"\b(?:{_BEFORE_OLD} {value}\b(?! [A-Z])|(?:change|replace|(?<!ed )from) {value} (?:to|with)\b"
            rf"|{value} (?:nahi|nhi|is wrong|was a typo|should be|->))"
        )
        remainder, count = re.subn(denial, ", ", text, flags=re.I)
        if count:
            return remainder, detail
    return text, None


def respelt_detail(fragment: str, known: Details) -> str | None:
    """The detail whose known value this is another spelling of."""
    scores = {detail: fuzz.ratio(fragment.lower(), old.lower()) for detail, old in _known_spellings(known)}
    best = max(scores, key=scores.__getitem__, default=None)
    return best if best and scores[best] >= _SIMILAR else None


def is_retraction(text: str) -> bool:
    """Whether the message is about an earlier answer, so that it must not be taken for the current one."""
    return bool(_RETRACTING.search(text))


def _known_spellings(known: Details) -> list[tuple[str, str]]:
    spellings = [(name, display_detail(name, str(known[name]))) for name in _WORDED_DETAILS if known.get(name)]
    if known.get("first_name") and known.get("last_name"):
        spellings.insert(0, ("name", f"{known['first_name']} {known['last_name']}"))
    if country := str(known.get("country", "")):
        aliases = [*COUNTRY_ALIASES.get(country, "").split(", "), country, "USA" if country == "US" else ""]
        spellings += [("country", prefix + alias) for alias in aliases if alias for prefix in ("", "the ")]
    return spellings
