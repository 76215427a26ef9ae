"""Cut a message into clauses, and keep those in which the person speaks of their own details as they are now."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from onboarding.parsing import words
from onboarding.parsing.contacts import MARKER
from onboarding.parsing.values import is_capitalised, is_company, key
from onboarding.parsing.words import any_of


class Clause(NamedTuple):
    text: str
    is_question: bool = False  # it ends in a question mark, whatever its grammar


# A closing formula on a line of its own, and the pronouns that follow a name in a signature.
_COURTESY = re.compile(
    rf"^(?:[\w&]{{1,20}} ){{0,3}}{any_of(words.SIGN_OFFS)}(?: \w{{1,20}})?[,.!]? ?\n|\((?:s?he|they)/\w{{1,6}}\)",
    re.I | re.M,
)
_DOTTED_FORMS = (r"pvt\. ltd", ", inc")  # here the full stop is part of the company's name
_FULL_STOP = "".join(rf"(?<!\b{word})" for word in ("[a-z]", *words.ABBREVIATIONS, *_DOTTED_FORMS)) + r"\.+(?= |$)"
_AFTER_DOTTED_FORM = "|".join(rf"(?<={form}\.) " for form in _DOTTED_FORMS)
_SENTENCE_END = re.compile(rf"([?!;\n…]|\.\.+|(?=\.){_FULL_STOP}|{_AFTER_DOTTED_FORM})", re.I)
_LABEL_DASH = re.compile(
    r"\b(name|naam|surname|company|business|firm|organi[sz]ation|city|location|country) ?[-–—=]+>? ", re.I
)
_NEW_SUBJECT = any_of(words.COMMON - {"the", "design", "logistics", "marketing", "more"} | {"based", "located"})
_CLAUSE_END = re.compile(
    rf"""
    ,(?!\ ?(?i:inc|llc|ltd|llp)\b) | [|()\[\]{{}}—] | \ [-–/]+[ ] | <(?=\ {MARKER}) | (?<={MARKER}\ )>
    | \ (?=(?:but|lekin|because|since|though|although|while|whereas|which|who|if|not|instead\ of|rather\ than)\b)
      (?<!\bis\ )(?<!\bam\ )(?<!\bare\ )(?<!'[sm]\ )(?<!'re\ )(?<!\bdo\ )(?<!rather\ )
    | \ (?:and|aur|so|with|&)\ (?=(?:{_NEW_SUBJECT}|I|the\ [a-z]+)\b|{MARKER}|\S{{1,40}}\ is\b)
    """,
    re.X,
)
_TRAILING = re.compile(
    r" (?:(?:last|this) (?:week|month|year)|these days|for now|right now|at the moment|of course|by the way|thank you"
    r"|it is|i think|i guess|(?<! me )hai|(?<! me )hain|h|है"
    r"|instead|recently|as well|too|itself|is fine|will do|works|hi hai)$"
)
_ASKING = re.compile(
    r"(?!which is|who is my)(?:why|what|what's|whats|how|where|when|which|who|kya|kyu|kyun|kaise)\b"
    r"|(?:do|does|did|can|could|will|would|should|shall|may|is|are|am) (?:i|you|u|we|it|this|that|there|my|the)\b",
    re.I,
)
_ASKING_WITH_MARK = re.compile(r"(?:do|does|did|can|could|will|would|should|is|are|isn't|any|have)\b", re.I)
_REQUEST = re.compile(
    r"(?:can|could|will|would) (?:you|u|we|i) (?:please |pls |just )?"
    r"(?=(?:change|update|correct|fix|set|use|put|make|call me|reach me|e?mail me|text me|send)\b)",
    re.I,
)
_OTHERS = any_of(words.OTHER_PEOPLE)
_SOMEONE_ELSE = re.compile(
    rf"\b(?:(?-i:{_OTHERS})s?\b|^{_OTHERS}(?:s|'s)\b|(?:my|our) {_OTHERS}|(?-i:he|she|they|his|her|their)\b(?!/)"
    r"|^(?:he|she|they|his|her|their)\b(?!/)|referred|recommended|suggested|told me|sent me|on behalf|uska|unka"
    r"|your (?:site|website|number|e?mail|team|support|sales))",
    re.I,
)
_OWN_ROLE = re.compile(
    rf"(?:\b(?:i'm|im|i am|as) (?:[\w-]+ ){{0,3}}?|^(?:the |a )?)(?<!my )(?<!our ){_OTHERS}(?= (?:at|of|in|@)|$)", re.I
)
_NOT_NOW = re.compile(
    r"\b(?:used to|previous(?:ly)?|former(?:ly)?|earlier|ex|(?:my|our|the) old"
    r"|old (?:one|number|e?mail|site|website)(?! ?$)"
    r"|(?:was|were)(?! (?:founded|registered|incorporated|set up))|worked|left|quit|born|grew up|originally from|pehle"
    r"|if|might|maybe|planning|plan to|hoping|thinking|want to (?:move|expand|open)|expand\w*|next (?:year|month)"
    r"|visiting|travell?ing|holiday|vacation|trip|(?:sell|ship|export|deliver)\w* (?:to|in)|heard|saw|found you"
    r"|(?<!'d )(?<!would )like|such as|similar to|for example|pretend|assume|make up|invent|fake|random|dummy|ignore"
    rf"|from(?= {MARKER}(?! to))|fax|gst\w*|invoice|order|otp|aadhaar"
    r"|not|never(?! gave| told)|don't|dont|isn't|aren't|no longer|instead of|rather than|nahi)\b",
    re.I,
)
_POINTS_BACK = re.compile(r"(?:but )?(?:that|that's|thats|which|who|this is|it's|it is|its|he|she)\b", re.I)
_BACK_TO_SELF = re.compile(r"\b(?:but|mine|my|our|ours|i|im|we|me|myself|now|use|mera|meri|hamara|hamari|main)\b", re.I)


def split_sentences(text: str) -> Iterator[list[Clause]]:
    parts = _SENTENCE_END.split(_LABEL_DASH.sub(r"\1: ", _COURTESY.sub("\n", text)))
    for sentence, end in zip(parts[::2], [*parts[1::2], ""], strict=True):
        texts = [text for part in _CLAUSE_END.split(sentence) if (text := " ".join(part.split()).strip("-*_~ "))]
        if texts:
            yield [*map(Clause, texts[:-1]), Clause(texts[-1], is_question=end == "?")]


def statements(sentence: list[Clause]) -> list[Clause]:
    """The clauses before any question. A polite request ("could you change…") is no question."""
    kept = []
    for clause in sentence:
        text = without_fillers(clause.text)
        if request := _REQUEST.match(text):
            kept.append(Clause(text[request.end() :]))
        elif _ASKING.match(text) or (clause.is_question and _ASKING_WITH_MARK.match(text)):
            break
        else:
            kept.append(clause)
    return kept


def own_clauses(sentence: list[Clause]) -> list[Clause]:
    """Leave out other people, the past, wishes and denials."""
    kept: list[Clause] = []
    about_others = False
    for clause in sentence:
        text = without_fillers(clause.text)
        if is_about_others(text):
            if kept and _POINTS_BACK.match(text) and not about_others:
                kept.pop()
            about_others = True
        elif not _NOT_NOW.search(_outside_names(text)):
            about_others = about_others and not _BACK_TO_SELF.search(clause.text)
            if text and not about_others:
                kept.append(clause._replace(text=text))
    return kept


def is_about_others(text: str) -> bool:
    return bool(_SOMEONE_ELSE.search(_OWN_ROLE.sub("", text)))


def without_fillers(text: str) -> str:
    if is_capitalised(text) and is_company(text):  # "Hello Fresh Foods"
        return text
    parts = text.split()
    start, end = 0, len(parts)
    while start < end and key(parts[start]) in words.FILLERS and key(parts[start]) not in ("are", "originally"):
        start += 1
    while start < end and parts[end - 1] in words.FILLERS:
        end -= 1
    return _TRAILING.sub("", " ".join(parts[start:end]))


def _outside_names(text: str) -> str:
    """The text without capitalised words inside it, which are names ("Left Bank Books") and not grammar."""
    if is_capitalised(text) and is_company(text):
        return ""
    return " ".join(word for i, word in enumerate(text.split()) if not (i and word.istitle()) or word == "Fax")
