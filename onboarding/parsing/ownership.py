"""Keep the clauses in which the person speaks of their own details as they are now."""

import re
from itertools import pairwise

from onboarding.parsing import lexicon, words
from onboarding.parsing.clauses import Clause, without_fillers
from onboarding.parsing.contacts import MARKER
from onboarding.parsing.places import is_known_place
from onboarding.parsing.values import is_capitalised, is_company, shows_belonging

_RELATION = words.any_of(words.OTHER_PEOPLE)
_CONTACT = r"(?:number|phone|e?mail|site|website)"
_SOMEONE_ELSE = re.compile(
    # With a capital, a relation word may be a name or a job title, unless it is the subject.
    rf"\b(?:(?-i:{_RELATION})s?\b|^{_RELATION}(?:s\b|'s|:| (?-i:[a-z]+s)\b)|(?:my|our) (?:{_RELATION}s?|ca)\b"
    r"|(?-i:he|she|they|his|her|their)\b(?!/)|^(?:he|she|they|his|her|their)\b(?!/)|uska|unka"
    r"|reference|referred|recommended|suggested|told me|sent me|on behalf of (?:an?|mr|mrs|ms|someone)\b"
    rf"|(?!(?:it|here|that|company|business|firm|startup|shop|brand)')\w+'s (?:{_CONTACT}|(?:first |last |sur)?name)"
    rf"|your (?:{_CONTACT}|team|support|sales))",
    re.I,
)
_OWN_ROLE = re.compile(
    rf"(?:\b(?:i'm|im|i am|as) (?:[\w-]+ ){{0,3}}?|^(?:the |a )?)(?<!my )(?<!our ){_RELATION}(?= (?:at|of|in|@)|$)",
    re.I,
)
_NAMING_ME = re.compile(r"\b(?:call|calls|know|knows|named) me (?:as |by )?(?-i:[A-Z])", re.I)  # whoever does it

_PAST = (
    r"used to|previous(?:ly)?|former(?:ly)?|earlier|ex|(?:my|our|the) old|old (?:one|number|e?mail|site|website)(?! ?$)"
    r"|(?:was|(?<!^)were)(?! (?:founded|registered|incorporated|set up|built|made|launched|wrong|off|incorrect))"
    r"|worked|studied|left|quit|born|grew up|started (?:out )?in|originally from|pehle"
)
_WISHED = (
    r"if (?:i|we|it)|might|maybe|planning|plan to|hoping|thinking|want to (?:move|expand|open)|expand\w*"
    r"|next (?:year|month)|will (?:open|move|shift)"
)
_IN_PASSING = (
    r"visiting|travell?ing|holiday|vacation|trip|airport|today|near|outside|we (?:buy|source|import)"
    r"|(?:sell|ship|export|deliver|list)\w* (?:to|in|on)|(?:hosted|built|made) (?:it )?(?:by|on|with)|featured|wrote to"
    r"|heard|saw|(?:found|about|across) (?:you|this)"
    rf"|from(?= {MARKER}(?! to))"
)
_MADE_UP = (
    r"(?<!'d )(?<!would )like|such as|similar to|for example|pretend|assume|make up|invent|fake|random|dummy|ignore"
)
_OTHER_NUMBERS = (
    r"fax|iso \d+"
    rf"|(?:gst\w*|invoice|order|account|otp|aadhaa?r|pin|ticket)(?: (?:id|no|number|code))?(?: is|:)?(?= {MARKER})"
)
_DENIED = r"not|never(?! gave| told)|don't|dont|isn't|aren't|no longer|instead of|rather than|nahi"
_NOT_GIVEN = re.compile(rf"\b(?:{_PAST}|{_WISHED}|{_IN_PASSING}|{_MADE_UP}|{_OTHER_NUMBERS}|{_DENIED})\b", re.I)

_SELF_DESCRIPTION = re.compile(r"\b(?:am|are|is|'m|'re|it's|run|own|started|founded) an? ", re.I)
_POINTS_BACK = re.compile(r"(?:but )?(?:that|that's|thats|which|who|this is|it's|it is|its|he|she|belongs)\b", re.I)
_BACK_TO_SELF = re.compile(
    r"\b(?:but|company|office|business|firm|mine|my|our|ours|i|im|we|me|myself|now|use|mera|meri|hamara|hamari|main)\b",
    re.I,
)


def own_clauses(sentence: list[Clause]) -> list[Clause]:
    """Leave out other people, the past, wishes, denials and passing mentions."""
    kept: list[Clause] = []
    about_others = False
    for clause in sentence:
        text = without_fillers(clause.text)
        if _is_about_others(text):
            if kept and _POINTS_BACK.match(text) and not about_others:
                kept.pop()
            about_others = True
        elif not _NOT_GIVEN.search(_without_names(text)):
            about_others = about_others and not _BACK_TO_SELF.search(clause.text)
            if not about_others and (text := _without_passing_mention(text, follows_a_clause=bool(kept))):
                kept.append(clause._replace(text=text))
    return kept


def _without_passing_mention(text: str, *, follows_a_clause: bool) -> str:
    """Cut the clause where a name hangs on a word that shows no belonging: "we had a stall in Frankfurt"."""
    parts = text.split()
    # Any noun will do in "we are a bookshop in Kochi" and in "Acme, a bookshop in Kochi".
    is_description = _SELF_DESCRIPTION.search(text) or (follows_a_clause and text.startswith(("a ", "an ")))
    prepositions = ("for", "of", "with") if is_description else ("at", "for", "from", "in", "of", "with")
    head, head_at = "", 0
    for index, (word, following) in enumerate(pairwise(parts)):
        if word in prepositions and (following.istitle() or is_known_place(following)) and not shows_belonging(head):
            return " ".join(parts[:head_at])
        if word not in words.GRAMMAR and not lexicon.is_adverb(word):
            head, head_at = word if word.islower() else "", index
    return text


def _is_about_others(text: str) -> bool:
    return bool(_SOMEONE_ELSE.search(_OWN_ROLE.sub("", text))) and not _NAMING_ME.search(text)


def _without_names(text: str) -> str:
    """Blank the capitalised words inside the text, which are names ("Left Bank Books") and not grammar."""
    if is_capitalised(text) and is_company(text):
        return ""
    return " ".join("_" if i and word.istitle() and word != "Fax" else word for i, word in enumerate(text.split()))
