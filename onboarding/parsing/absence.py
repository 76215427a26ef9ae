"""Hear that there is no website, or no surname."""

import re

_SITE = r"(?:web ?site|site|web ?page|homepage|domain|url|online presence|web presence)"
_UNFINISHED = (
    r"(?:under (?:construction|development)|coming soon|in (?:progress|development|the works)|wip|launch(?:ing|es)"
    r"|(?:not|isn'?t|hasn'?t|haven'?t|never)(?: \w+){0,2} (?:ready|live|up|built|made|done|launched|finished|online)"
    r"|(?:still|being|getting|we'?re|we are)(?: \w+){0,2} (?:building|built|made|making|developed|(?:re)?design\w+)"
    r"|nothing (?:live|online)|working on|round to|around to|nahi|nahin|nhi|ban rahi|नहीं)"
)
_LACKING = (
    r"(?:no|without|(?:don'?t|do not|doesn'?t|does not|haven'?t|never)(?: \w+)? (?:have|got|had|built|made|set up))"
)
_NO_WEBSITE = re.compile(
    rf"\b(?:(?:{_LACKING}|{_UNFINISHED})(?: (?:an?|any|our|the|my|proper|real|company|own|official)){{0,3}} {_SITE}"
    rf"|{_SITE}(?:'s)?(?: \w+){{0,3}}? {_UNFINISHED}"
    rf"|{_SITE} ?(?::|-|=|is) ?(?:none|no|n/?a|nil|tbd|not yet|pending))(?!\w)",
    re.I,
)
_NO_SUCH_THING = re.compile(
    rf"\b(?:{_UNFINISHED}|not yet|none|nothing yet|not (?:at the moment|right now|applicable|available)|no (?:we|i) do"
    r"|(?:don'?t|do not|doesn'?t|haven'?t)(?: \w+)? (?:have|got|exist)|isn'?t one"
    r"|(?:only|just)(?: \w+){0,3} (?:instagram|insta|facebook|whatsapp|linkedin))(?!\w)",
    re.I,
)
_PLAIN_NO = re.compile(
    r"(?:(?:sorry|sadly|um|uh)\W+)?(?:no|nope|nah|nil|n/?a|n\.a|tbd|nothing|-+)(?:\W+(?:sorry|yet|sir|ji))?\W*", re.I
)
_EVADING = re.compile(r"\b(?:remember|know|sure|idea|pata|yaad|handy|with me|time|link|bata\w*|samajh)\b", re.I)
_ONE_NAME = re.compile(
    rf"\b(?:(?:only|just)(?: \w+){{0,2}} (?:one|a single|1) name|(?:one|single) name only|mononym\w*"
    rf"|(?:{_LACKING}|don'?t use)(?: an?y?)? (?:last name|surname|family name)|(?:surname|last name) nahi)",
    re.I,
)
_SKIP = re.compile(r"(?:skip(?: it| this| that)?|leave it blank|blank)\W*", re.I)


def says_no_website(statement: str, asked: str | None) -> bool:
    if _NO_WEBSITE.search(statement):
        return not _EVADING.search(statement)
    return asked == "company_website" and bool(_NO_SUCH_THING.search(statement)) and not _EVADING.search(statement)


def says_no_last_name(text: str, asked: str | None) -> bool:
    if _ONE_NAME.search(text):
        return True
    is_declined = (
        is_plain_no(text) or _SKIP.fullmatch(text) or (_NO_SUCH_THING.search(text) and not _EVADING.search(text))
    )
    return asked == "last_name" and bool(is_declined)


def is_plain_no(text: str) -> bool:
    return bool(_PLAIN_NO.fullmatch(text))
