"""From the values that the tagger finds to valid details. What is not sure is kept apart, as a guess."""

import re
from dataclasses import dataclass, field, replace
from itertools import pairwise

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from rapidfuzz import fuzz

from chat.masking import MASKED
from onboarding.details import DETAILS, Details, clean_detail, display_detail
from onboarding.parsing.names import add_capitals, split_name
from onboarding.parsing.places import CITY_STATES, find_country, is_city, is_state, kind_of_place, may_stand_for_city
from onboarding.parsing.spelling import respell, tidy
from onboarding.parsing.tagger import Span, find_spans
from onboarding.parsing.tokens import CONTACTS, Token, is_platform, tokens_of
from onboarding.parsing.vocabulary import is_known_name, is_ordinary
from onboarding.parsing.words import PARTICLES, RELATIONS

MOST_TOKENS = 200  # a long email signature has about a hundred
POSSIBLE, LIKELY, PROBABLE, SURE, CERTAIN = 0.2, 0.4, 0.7, 0.9, 0.97  # the tagger's chances
RESEMBLANCE = 60  # of 100, between a corrected value and the one that it replaces
TAGS = {"first": "first_name", "last": "last_name", "company": "company_name", "city": "city", "country": "country"}
SPLIT = ("person", "company", "city")
NAME_TAGS = {"first_name": "person", "last_name": "last", "company_name": "company", "city": "city"}
LINKS = ("&", "and", "of", "for", "in", "from")  # in a company's name
WORDED = tuple(TAGS.values())

_SHAPES = {
    "phone_number": re.compile(r"\+?[\d(][\d ()-]{2,20}"),
    "email_id": re.compile(r"(?!www\.)[\w.+-]{1,64}(?:@[\w.-]{0,200}|\.\w+)(?<!\.)"),
    "company_website": re.compile(r"(?:https?://)?[\w-]{2,63}(?:\.[\w-]{2,63}){1,4}/?"),
}
_LABELLED_PLACE = re.compile(r"(?:(?:my|our|the) (city|country) is )?([^\W\d]+(?: [^\W\d]+){0,3})\.?", re.I)


@dataclass(frozen=True)
class Reading:
    details: Details = field(default_factory=dict)  # what the text sets or changes, normalised
    problems: dict[str, str] = field(default_factory=dict)  # advice, for each detail that was given but is not valid
    national_phone: str | None = None  # as typed; it can be validated once the country is known
    no_last_name: bool = False
    guesses: Details = field(default_factory=dict)  # to be shown, and stored only if the person agrees

    @property
    def unsure(self) -> bool:
        return bool(self.guesses)


def parse_plain_answer(text: str, known: Details, asked: str | None) -> Reading:
    """A contact, a well-known place, or a name that is written as one. Any other text gives nothing."""
    if asked in _SHAPES and _SHAPES[asked].fullmatch(text):
        return _validated({asked: text}, known)
    if place := _LABELLED_PLACE.fullmatch(text):
        detail = (place[1] or asked or "").lower()
        if kind_of_place(place[2]) == detail != "":
            return _validated({detail: place[2]}, known)
    if asked is None or asked not in NAME_TAGS or len(text) > DETAILS[asked].max_length:
        return Reading()
    if not _is_written_as_a_name(text, asked):
        return Reading()
    return _validated(
        {asked: text} if asked in ("company_name", "city") else _name(NAME_TAGS[asked], text, known, asked), known
    )


def parse_details(text: str, known: Details, asked: str | None, *, is_answer: bool = True) -> Reading:
    """`is_answer` is whether the matcher took the text for a detail. If not, only what is sure counts."""
    text = respell(tidy(MASKED.sub("|", text)))
    tokens = tokens_of(text, asked)[:MOST_TOKENS]
    spans = find_spans(tokens, asked) if tokens else []
    is_answer |= any(span.tag == "person" and span.chance >= CERTAIN and _is_introduced(span, asked) for span in spans)
    sure: dict[str, str] = {}
    guessed: dict[str, str] = {}
    problems = {}
    for span in sorted(spans, key=lambda each: each.tag == "contact" and each.chance < SURE):
        verdict = _judge(span, spans, asked) if is_answer else _judge_in_passing(span, spans, tokens)
        verdict = (
            None if _is_a_relative(span, tokens) else verdict and not (span.tag in SPLIT and _runs_on(spans, text))
        )
        for detail, value in _values_of(span, spans, text, known, asked).items() if verdict is not None else ():
            if (
                detail == asked != "first_name"
                and (span.tag != "contact" or span.chance >= SURE)
                and sure.get(detail, value).casefold() != value.casefold()
            ):
                problems[detail] = _("Please give me just one, the main one.")
            (sure if verdict else guessed).setdefault(detail, value)
    if not spans and asked in WORDED and 0 < len(tokens) <= 4 and all(token.kind == "word" for token in tokens):
        is_name = not any(is_ordinary(token.text) and (token.text.islower() or not is_answer) for token in tokens)
        if is_answer or (is_name and text.istitle()):
            (sure if is_name and is_answer else guessed).update(
                split_name(text) if asked == "first_name" else {asked: text}
            )
    reading = _validated({detail: value for detail, value in sure.items() if detail not in problems}, known)
    absent = {span.tag for span in spans if span.chance >= POSSIBLE}
    if "no_website" in absent and "company_website" not in sure:
        reading.details["website_not_ready"] = True
    guesses = _validated({detail: value for detail, value in guessed.items() if detail not in sure}, known)
    return replace(
        reading,
        problems=(guesses.problems if is_answer or spans else {}) | reading.problems | problems,
        no_last_name="one_name" in absent and "last_name" not in sure,
        guesses={detail: value for detail, value in guesses.details.items() if known.get(detail) != value},
    )


def _is_written_as_a_name(text: str, asked: str) -> bool:
    """People give capitals to every word of a name, and not of a remark. One word says little: keyboards add that."""
    if asked in ("first_name", "last_name") and is_known_name(text):
        return True
    tokens = tokens_of(text, asked)
    words = [token.text for token in tokens if token.text not in LINKS]
    if not words or text.isupper() or not all(word[0].isupper() for word in words) or kind_of_place(text):
        return False
    if any(token.kind in CONTACTS or token.text.casefold() in RELATIONS for token in tokens):
        return False
    ordinary = sum(map(is_ordinary, words))
    if asked == "city" and any(map(kind_of_place, words)):
        return False
    if asked != "company_name" and (ordinary or len(words) < len(tokens)):
        return False
    spans = find_spans(tokens, asked)
    if any(span.tag != NAME_TAGS[asked] and span.chance >= SURE for span in spans):
        return False
    if len(words) > ordinary and (len(words) > 1 or asked == "company_name"):
        return True
    return any(span.tokens == tokens and span.chance >= (LIKELY if len(words) > 1 else PROBABLE) for span in spans)


def _judge(span: Span, spans: list[Span], asked: str | None) -> bool | None:
    """True to store it, False to ask about it, and None to leave it."""
    if span.chance < LIKELY:
        return None if span.chance < POSSIBLE or span.tag == "contact" else False
    is_unasked_name = span.tag == "person" and asked != "first_name" and len(spans) == 1
    return not is_unasked_name or _looks_like_a_name(span)


def _judge_in_passing(span: Span, spans: list[Span], tokens: list[Token]) -> bool | None:
    """Likewise, where the matcher took the message for something else. "Pune, why do you ask?" still gives a city."""
    if span.chance < PROBABLE:
        return None
    is_whole = sum(len(each.tokens) for each in spans) >= sum(token.kind != "mark" for token in tokens)
    has_clauses = any(token.kind == "mark" for token in tokens[:-1])
    if not (is_whole or has_clauses) and tokens[-1].text == "?":
        return None
    if span.tag == "contact":
        return True
    if _looks_like_a_name(span):
        return is_whole or has_clauses or span.tag not in ("company", "city", "country") or span.chance >= CERTAIN
    return False if span.chance >= SURE and not any(is_ordinary(token.text) for token in span.tokens) else None


def _is_introduced(span: Span, asked: str | None) -> bool:
    """As after "myself". The matcher may miss that, since most of the message is a name that it has never seen."""
    is_unusual = asked == "first_name" and not any(is_ordinary(token.text) for token in span.tokens)
    return span.tokens[0].start > 0 and (is_unusual or _looks_like_a_name(span))


def _looks_like_a_name(span: Span) -> bool:
    words = [token.text for token in span.tokens]
    has_capital = any(token.start and token.text[0].isupper() for token in span.tokens)  # the first is the keyboard's
    is_known = any(map(is_known_name, words)) and not any(map(is_ordinary, words))
    return has_capital or is_known or (span.tag in ("city", "country", "new") and bool(kind_of_place(" ".join(words))))


def _is_a_relative(span: Span, tokens: list[Token]) -> bool:
    before = tokens[: tokens.index(span.tokens[0])][-1:]
    return any(token.text.casefold() in RELATIONS for token in before)


def _runs_on(spans: list[Span], text: str) -> bool:
    """Whether nothing but a space parts a person's name from a company or a town, so that the split is a guess."""
    return any(
        first.tag == "person" and second.tag in SPLIT and text[first.tokens[-1].end : second.tokens[0].start] == " "
        for first, second in pairwise(spans)
    )


def _values_of(span: Span, spans: list[Span], text: str, known: Details, asked: str | None) -> dict[str, str]:
    value = text[span.tokens[0].start : span.tokens[-1].end].strip(" ,-|")
    match span.tag:
        case "contact":
            return {token.kind: token.text for token in reversed(span.tokens) if token.kind in CONTACTS}
        case "new":
            olds = [text[each.tokens[0].start : each.tokens[-1].end] for each in spans if each.tag == "old"]
            return _corrected(value, olds, known, asked)
        case "person" if asked not in NAME_TAGS and " " not in value and (fix := _corrected(value, [], known, None)):
            return fix
        case "person" | "first" | "last":
            before = text[: span.tokens[0].start].strip()
            if before.isupper() or before.endswith("."):  # initials, which look like a title
                value = f"{before} {value}" if len(before) <= 4 and not is_ordinary(before.rstrip(".")) else value
            return _name(span.tag, value, known, asked)
        case "city" | "country" if find_country(value) in CITY_STATES and asked == "city":
            return {"city": value, "country": value}
        case "country" if is_state(value) and asked != "country":  # "Atlanta, Georgia"
            return {}
        case "city" if may_stand_for_city(value) and sum(each.tag == "city" for each in spans) > 1:
            return {}
        case "city" if len(span.tokens) > 1 and may_stand_for_city(span.tokens[-1].text) and not is_city(value):
            return {"city": value.rpartition(" ")[0].removesuffix(" in")}
        case "city" if asked == "country" and value == text and (may_stand_for_city(value) or not is_city(value)):
            return {"country": value}
        case "city" if kind_of_place(value) in ("state", "country"):
            return {"country": value} if find_country(value) else {}
    return {TAGS[span.tag]: value} if span.tag in TAGS else {}


def _name(tag: str, value: str, known: Details, asked: str | None) -> dict[str, str]:
    parts = split_name(value)
    if (
        tag != "first"
        and asked == "last_name"
        and parts["first_name"].casefold() == str(known.get("first_name")).casefold()
    ):
        return {"last_name": parts["last_name"]} if "last_name" in parts else {}  # many give the whole name again
    if asked == "last_name" and value.split()[0].lower() in PARTICLES:
        return {"last_name": value}
    return parts if tag == "person" else {TAGS[tag]: value}


def _corrected(new: str, olds: list[str], known: Details, asked: str | None) -> dict[str, str]:
    """It replaces the detail that it is most like, or that the denied value is."""
    shown = {detail: display_detail(detail, str(known[detail])) for detail in WORDED if detail in known}
    if "first_name" in known and "last_name" in known and " " in new:
        shown["name"] = f"{known['first_name']} {known['last_name']}"
    likeness = {
        detail: max(fuzz.ratio(each, value, processor=str.casefold) for each in [new, *olds])
        for detail, value in shown.items()
    }
    detail = max(likeness, key=likeness.__getitem__, default="")
    if likeness.get(detail, 0) < RESEMBLANCE:
        detail = "country" if find_country(new) else "city" if is_city(new) else asked or ""
    if detail == "name" or (detail == "first_name" and " " not in shown.get(detail, "")):
        return split_name(new)
    return {detail: new} if detail in WORDED else {}


def _validated(values: dict[str, str], known: Details) -> Reading:
    details: Details = {}
    problems, national_phone = {}, None
    for detail in sorted(values, key=lambda each: each != "country"):  # a phone number needs the country
        value = values[detail]
        if detail == "country":
            value = find_country(value, expected=True) or (value if len(value) > 3 else "")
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
    add_capitals(details)
    return Reading(details, problems, national_phone)
