"""Hear that there is no website, or no surname."""

import re

from onboarding.parsing.cues import mentioned_detail

_SHORT_ANSWER = 3  # words; "no, not really" needs no object
_SITE = re.compile(r"\b(?:web ?site|site|web ?page|home ?page|domain|url|(?:online|web) presence)\b", re.I)
_NEGATIVE = re.compile(
    r"\b(?:no|not|nope|nah|never|none|nothing|nil|n/?a|without|expired|lapsed|(?:do|does|did|is|has|have)n'?t"
    r"|nahin?|nh?ai|nhi)\b|नहीं",
    re.I,
)
_HAVING = re.compile(
    r"\b(?:have|having|hv|has|had|got|any|one|own|need\w*|exist|built|made|there|moment|hai|none|nothing)\b", re.I
)
_UNFINISHED = re.compile(
    r"\b(?:yet|soon|construction|development|progress|in the works|wip|tbd|pending|pipeline|to-?do|planning"
    r"|(?:not|isn'?t)(?: \w+)? (?:ready|live|up|online)|(?:will|should|'ll) be (?:ready|live|up|online|done)"
    r"|(?:being|getting)(?: \w+)? (?:built|made|done|\w+ed)|(?:took|taken|shut)(?: it)? down"
    r"|(?:building|making|developing|designing|working on)(?= (?:it|one|that|now|an?|the|our)\b|$)"
    r"|launch(?:ing|es)|go(?:es|ing)? live|next (?:week|month|quarter|year)|a?round to"
    r"|(?:ban\w*|chal) rah[aei]|banani|banwani)\b",
    re.I,
)
_ELSEWHERE = re.compile(
    r"\b(?:offline|walk-ins|word of mouth|listing|social media"
    r"|insta(?:gram)?|facebook|fb|whatsapp|linkedin|amazon|etsy|indiamart)\b",
    re.I,
)
# Not knowing, not telling, putting off and correcting all hold negatives too.
_EVADING = re.compile(
    r"\b(?:remember|recall|forg[eo]t|know|sure|idea|handy|with me|understand|get you|mean|problem|worries|rather|prefer"
    r"|comfortable|want(?! (?:one|an?)\b)|wanna|shar(?:e|ing)|tell(?:ing)?|say(?:ing)?|giv(?:e|ing)|send|ask(?:ing)?"
    r"|check|find|sec|minute|hold on|loading|your|wrong|correct|typo|not now|pata|yaad|bata\w*|samajh)\b",
    re.I,
)
_PLAIN_NO = re.compile(
    r"(?:(?:sorry|sadly|um|uh)\W+)?(?:no|nope|nah|nil|n/?a|n\.a|tbd|nothing|-+)(?:\W+(?:sorry|yet|sir|ji))?\W*", re.I
)
_ONE_NAME = re.compile(
    r"\b(?:(?:only|just)(?: \w+){0,2} (?:one|a single|1) name|(?:one|single) name only|mononym\w*"
    r"|(?:no|without|(?:don'?t|do not|haven'?t|never)(?: \w+)? (?:have|got|had|use))(?: an?y?)?"
    r" (?:last name|surname|family name)|(?:surname|last name) nahi)",
    re.I,
)
_NONE = re.compile(
    r"\b(?:none|not applicable|(?:don'?t|do not|haven'?t)(?: \w+)? (?:have|got)|isn'?t one|nahi)\b", re.I
)
_SKIP = re.compile(r"(?:skip(?: it| this| that)?|leave it blank|blank)\W*", re.I)


def says_no_website(clauses: list[str], asked: str | None) -> bool:
    """Whether a message with no address in it denies that there is one, or speaks of a site still to come."""
    if any(_SITE.search(clause) and _is_lacking(clause) and not _EVADING.search(clause) for clause in clauses):
        return True
    answers = [clause for clause in clauses if mentioned_detail(clause) in (None, "company_name", "company_website")]
    if asked != "company_website" or any(_EVADING.search(clause) for clause in answers):
        return False
    return any(_is_lacking(clause) or _ELSEWHERE.search(clause) for clause in answers)


def says_unfinished(clauses: list[str]) -> bool:
    return any(_UNFINISHED.search(clause) for clause in clauses)


def says_no_last_name(text: str, asked: str | None) -> bool:
    if _ONE_NAME.search(text):
        return True
    is_declined = is_plain_no(text) or _SKIP.fullmatch(text) or (_NONE.search(text) and not _EVADING.search(text))
    return asked == "last_name" and bool(is_declined)


def is_plain_no(text: str) -> bool:
    return bool(_PLAIN_NO.fullmatch(text))


def _is_lacking(clause: str) -> bool:
    is_about_having = _HAVING.search(clause) or _SITE.search(clause) or len(clause.split()) <= _SHORT_ANSWER
    return bool((_NEGATIVE.search(clause) and is_about_having) or _UNFINISHED.search(clause))
