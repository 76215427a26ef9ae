"""A text, read into the words, names, figures and clauses that the fact check compares."""

import re
import unicodedata
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from itertools import takewhile

from onboarding.agents.profile.fact_check import vocabulary
from onboarding.agents.profile.fact_check.vocabulary import NUMBERS, SCALES, key_of, stem
from onboarding.parsing import lexicon
from onboarding.parsing.words import GRAMMAR

ADDRESS = re.compile(r"(?<![\w.+-])(?:https?://\S*\w|[\w.+-]+@[\w.-]*\w|[\w.-]+\.(?:com|in|org|net|io|example)\b)")
SENTENCE_ENDS = frozenset(".!?।;|\n")
BREAKS = SENTENCE_ENDS | {",", "(", ")", "—", "and", "&", "or", "but", "while", "whereas", "with", "which"}
PLACING = frozenset({"in", "at", "from", "to", "across", "near"})
PREPOSITIONS = PLACING | {"of", "for", "on"}

_TOKEN = re.compile(r"\d+(?:,\d{2,3})*(?:\.\d+)?|(?:[^\W\d_]|[\u0900-\u0963\u0980-\u0dff])+|[-.!?।;|\n,()—&:%+₹$€£]")
_SPELLINGS = [
    (re.compile(pattern, re.I), plain)
    for pattern, plain in [
        (r"\bno(?:\. ?| )(?=\d+\b(?!-))|\bnot (?:only|just)\b|['’]s\b|(?<=\d)(?:st|nd|rd|th)\b|\bco-?(?=found)", " "),
        (r"\b(dr|mr|mrs|ms|prof|pvt|rs|sq|st|est|estd|approx|[a-z])\.", r"\1 "),
        (r"n['’]t\b", " not"),
        (r"\b(\w+)-free\b|\bfree (?:of|from) (?!charge|cost)", r"without \1"),
        (r"\bnot? more than\b", "at most"),
        (r"\bnot? (?:less|fewer) than\b", "at least"),
        (r"\b(?:is|are) (?:due|set|scheduled) to\b", "will"),
        (r"\bper cent\b", "percent"),
        (r"\bset up\b", "established"),
        (r"\bhead office\b", "headquarters"),
        *((rf"\b{title}\b", short) for title, short in vocabulary.TITLES.items()),
    ]
]
_DATES = [
    re.compile(r"\b(?P<year>\d{4})-(?P<month>0[1-9]|1[0-2])-(?P<day>\d\d)\b"),
    re.compile(r"\b(?P<day>\d\d?)[/.-](?P<month>0?[1-9]|1[0-2])[/.-](?P<year>\d{4})\b"),
]


@dataclass
class Word:
    text: str
    key: str  # what is compared: the stem, or a figure's value
    value: Decimal | None = None
    is_capitalised: bool = False  # and not only because it begins a sentence
    is_name: bool = False
    kind: str = ""  # of a name or a figure: one could be mistaken for another of its kind

    @property
    def lower(self) -> str:
        return self.text.casefold()

    @property
    def is_content(self) -> bool:
        is_grammar = self.lower in GRAMMAR or self.lower in BREAKS or not self.text[0].isalnum()
        return bool(self.kind) or self.key in vocabulary.UNITS or not (is_grammar or self.key in vocabulary.NEUTRAL)


@dataclass
class Figure:
    word: Word
    unit: str
    bound: str
    counted: list[Word]  # the words that follow it: "happy patients"
    clause: set[str] = field(default_factory=set)

    @property
    def noun(self) -> Word | None:
        plurals = (word for word in self.counted if word.lower.endswith("s") or word.key == key_of("staff"))
        return next(plurals, None) or next((word for word in self.counted if lexicon.is_noun(word.text)), None)


class Text:
    def __init__(self, text: str, company_name: str = "") -> None:
        """Any claim may name the company, and that proves nothing, so its name is read as "it"."""
        self.raw = text
        self.words = _read_words(_tokens(text), {token.casefold() for token in _tokens(company_name)})
        self.content = [word for word in self.words if word.is_content]
        self.keys = {word.key for word in self.words}

    @cached_property
    def phrases(self) -> list[list[Word]]:
        """The runs of words between commas and conjunctions, each with the break that ends it."""
        phrases: list[list[Word]] = [[]]
        for word in self.words:
            phrases[-1].append(word)
            if word.lower in BREAKS:
                phrases.append([])
        return [phrase for phrase in phrases if any(word.lower not in BREAKS for word in phrase)]

    @cached_property
    def clauses(self) -> list[list[Word]]:
        """The phrases, joined so that each name or figure stays with what is said of it, and a list stays whole."""
        clauses: list[list[Word]] = []
        for phrase in self.phrases:
            if clauses and _continues(clauses[-1], phrase):
                clauses[-1] += phrase
            else:
                clauses.append(list(phrase))
        return clauses

    @cached_property
    def figures(self) -> list[Figure]:
        return [
            _read_figure(clause, at)
            for clause in self.clauses
            for at, word in enumerate(clause)
            if word.value is not None
        ]

    @cached_property
    def sounds(self) -> set[str]:
        return {sound_of(word.text) for word in self.words}

    @cached_property
    def unknown_words(self) -> set[str]:
        return {word.lower for word in self.content if not lexicon.is_english(word.text)}

    @cached_property
    def is_english(self) -> bool:
        plain = [word.text for word in self.words if word.text[0].isalpha() and word.text == word.lower]
        if len(plain) < 4:
            return all(word[0] < "\u0250" for word in plain)  # too few to tell by more than their script
        return 2 * sum(map(lexicon.is_english, plain)) > len(plain)


def keys_of(words: list[Word], first: int | None = None) -> set[str]:
    return set([word.key for word in words if word.is_content][:first])


def sound_of(word: str) -> str:
    """Its consonants, which survive a misspelling or another Indian script: "Bangalore", "banglore", "बंगलोर"."""
    letters = (
        unicodedata.name(each, "").replace("SIGN ANUSVARA", "LETTER NA").partition("LETTER ")[2] for each in word
    )
    latin = "".join(name.split()[0] for name in letters if name).translate(str.maketrans("CQWZFM", "KKVJPN"))
    return re.sub(r"(.)\1+", r"\1", re.sub("[AEIOUYH]", "", latin)) or word.casefold()


def _tokens(text: str) -> list[str]:
    text = ADDRESS.sub(" ", unicodedata.normalize("NFKC", text))
    for date in _DATES:
        text = date.sub(lambda on: f"{on['day']} {vocabulary.MONTHS[int(on['month']) - 1].title()} {on['year']}", text)
    for pattern, plain in _SPELLINGS:
        text = pattern.sub(plain, text)
    return _TOKEN.findall(text)


def _read_words(tokens: list[str], company: set[str]) -> list[Word]:
    words: list[Word] = []
    for token in tokens:
        before, lower = words[-1] if words else Word(".", "."), token.casefold()
        number = words[-2] if before.text == "-" and len(words) > 1 else before
        if number.value is not None and lower in SCALES:
            words[words.index(number, -2) :] = [_figure(f"{number.text} {token}", number.value * SCALES[lower])]
        elif number.value and NUMBERS.get(number.lower, 0) >= 20 and NUMBERS.get(lower, 10) < 10:
            words[words.index(number, -2) :] = [_figure(f"{number.text}-{token}", number.value + NUMBERS[lower])]
        elif token[0].isdecimal():
            words.append(_figure(token, Decimal(token.replace(",", ""))))
        elif lower in NUMBERS or (lower in SCALES and before.lower == "a"):
            words.append(_figure(token, Decimal(NUMBERS.get(lower) or SCALES[lower])))
        elif lower in company and token[0].isupper():
            words.append(Word("it", key_of(token)))
        else:
            words.append(_word(token, words))
    return words


def _figure(text: str, value: Decimal) -> Word:
    is_year = len(text) == 4 and 1800 < value < 2100
    return Word(text, f"{value.normalize():f}", value, kind="year" if is_year else "figure")


def _word(token: str, earlier: list[Word]) -> Word:
    word = Word(token, key_of(token))
    if token == word.lower or word.lower in GRAMMAR or word.key in vocabulary.UNITS:
        return word
    is_first = not earlier or earlier[-1].text in SENTENCE_ENDS or earlier[-1].text == ":"
    is_ordinary = lexicon.is_english(token) or lexicon.is_english(word.lower.removesuffix("s"))
    word.is_capitalised = not (is_first and is_ordinary)
    if word.is_capitalised and stem(token) not in vocabulary.ROLES:
        word.is_name = not is_ordinary or lexicon.is_also_a_name(token) or earlier[-1].text in PLACING
    if word.is_name:
        before = next((each for each in reversed(earlier) if each.lower not in (",", "and", "the")), word)
        is_listed = before.is_name and before is not word
        word.kind = before.kind if is_listed else "place" if before.lower in PREPOSITIONS else "name"
    return word


def _continues(clause: list[Word], phrase: list[Word]) -> bool:
    said, new = ([word for word in words if word.is_content] for words in (clause, phrase))
    if said and said[-1].kind and all(word.kind == said[-1].kind != "figure" for word in new):
        return True
    if clause[-1].text in ",(" and phrase[-1].text != "," and [word.kind for word in new] == ["year"]:
        return True  # "Golden Loom Trophy, 2022"
    return clause[-1].text not in ".!?।" and not all(any(word.kind for word in words) for words in (said, new))


def _read_figure(clause: list[Word], at: int) -> Figure:
    before, after = clause[max(at - 3, 0) : at], clause[at + 1 :]
    currency = before.pop().key if before and before[-1].key in vocabulary.CURRENCIES else ""
    lead = " " + " ".join(word.lower for word in before)
    bounds = (bound for bound, leads in vocabulary.BOUNDS.items() if lead.endswith(tuple(f" {each}" for each in leads)))
    bound = "more" if after and after[0].text == "+" else next(bounds, "")
    if len(after) > 1 and after[0].text == "-" and after[1].value is None:
        after = after[1:2]  # "a 200-bed hospital" counts beds
    rest = [word for word in after if word.lower not in ("+", "-", "\n", "sq", "square", "metric")]
    counted = list(takewhile(lambda word: word.lower not in GRAMMAR | BREAKS and word.value is None, rest))[:4]
    unit = currency or (counted[0].key if counted and counted[0].key in vocabulary.UNITS else "")
    is_label = clause[at].kind == "year" or bool(before and before[-1].is_name)  # "ISO 9001" counts nothing
    return Figure(clause[at], unit, bound, [] if unit or is_label else counted, keys_of(clause))
