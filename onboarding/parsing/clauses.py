"""Cut a message into clauses, and tell statements from questions and commands."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from chat.understanding.text import ABBREVIATIONS
from onboarding.parsing import lexicon, words
from onboarding.parsing.contacts import MARKER
from onboarding.parsing.values import is_capitalised, is_company, key
from onboarding.parsing.words import any_of


class Clause(NamedTuple):
    text: str
    is_question: bool = False  # it ends in a question mark, whatever its grammar


# What frames a signature or a list: a closing formula, pronouns, item numbers, and the "For" of "For Acme Ltd".
_FRAME = re.compile(
    rf"^(?:[\w&/]{{1,20}},? ){{0,4}}{any_of(words.SIGN_OFFS)}(?: \w{{1,20}})?[,.!]? ?\n|\((?:s?he|they)/\w{{1,6}}\)"
    r"|\A\w{1,20} (?-i:[^\W\dA-Z]{1,20}),\n|^\d[.)] |(?<=\n)for (?=(?-i:[A-Z]))",
    re.I | re.M,
)
_TOGETHER = re.compile(r"\b(?:(?:me|i) and my [\w-]{1,20}|my [\w-]{1,20} and (?:i|me))\b", re.I)
_DOTTED_FORMS = (r"pvt\. ltd", ", inc")  # here the full stop is part of the company's name
_FULL_STOP = "".join(rf"(?<!\b{word})" for word in ("[a-z]", *ABBREVIATIONS, *_DOTTED_FORMS)) + r"\.+(?= |$)"
_AFTER_DOTTED_FORM = "|".join(rf"(?<={form}\.) " for form in _DOTTED_FORMS)
_SENTENCE_END = re.compile(rf"([?!;\n…]|\.\.+|(?=\.){_FULL_STOP}|{_AFTER_DOTTED_FORM})", re.I)
_LABEL_DASH = re.compile(
    r"\b(name|naam|surname|company|business|firm|organi[sz]ation|city|location|country) ?[-–—=]+>? ", re.I
)
_NEW_SUBJECT = any_of(words.COMMON - {"the", "design", "logistics", "marketing", "more"} | {"based", "located"})
_LEGAL_FORM = rf"(?i:{any_of(words.LEGAL_FORMS | {'private'})})\b"  # it binds the brackets in "Acme (India) Ltd"
_CLAUSE_END = re.compile(
    rf"""
    ,(?!\ ?(?i:inc|llc|ltd|llp)\b) | \((?![\w .]{{1,20}}\)\ {_LEGAL_FORM}) | \)(?!\ {_LEGAL_FORM})
    | [|\[\]{{}}—] | \ [-–/]+\ (?!\d{{3}}\ ?\d{{3}}\b) | <(?=\ {MARKER}) | (?<={MARKER}\ )>
    | \ (?=(?:but|lekin|because|since|though|although|while|whereas|which|who|if|not|near|instead\ of|rather\ than
           |par\ (?:ham|hum|mer)\w*)\b)
      (?<!\bis\ )(?<!\bam\ )(?<!\bare\ )(?<!'[sm]\ )(?<!'re\ )(?<!\bdo\ )(?<!rather\ )
    | \ to\ (?=(?:start|build|found|launch|run)\ )
    | \ (?:and|aur|so|with|&)\ (?=(?:{_NEW_SUBJECT}|I|the\ [a-z]+)\b|{MARKER}|\S{{1,40}}\ is\b)
    """,
    re.X,
)
_TRAILING = re.compile(
    r" (?:(?:last|this) (?:week|month|year)|these days|for now|right now|at the moment|of course|by the way|thank you"
    r"|it is|i think|i guess|(?<! me )hai|(?<! me )hain|h"
    r"|instead|recently|as well|too|itself|district|will do|hi hai)$"
)
_ASKING = re.compile(
    r"(?!which is|who is my)(?:why|what|what's|whats|how|where|when|which|who|kaun(?:sa)?|kya|kyu|kyun|kaise)\b"
    r"|(?:do|does|did|can|could|will|would|should|shall|may|is|are|am)"
    rf" (?:(?:i|you|u|we|it|this|that|there|(?<!did )my|the)\b|{MARKER})",
    re.I,
)
_ASKING_WITH_MARK = re.compile(r"(?:do|does|did|can|could|will|would|should|is|are|isn't|any|have)\b", re.I)
_REQUEST = re.compile(r"(?:can|could|will|would) (?:you|u|we|i) (?:please |pls |just )?", re.I)


def split_sentences(text: str) -> Iterator[list[Clause]]:
    text = _TOGETHER.sub("we", _FRAME.sub("\n", text))
    parts = _SENTENCE_END.split(_LABEL_DASH.sub(r"\1: ", text))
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


def is_command(text: str) -> bool:
    """Whether it tells the assistant to do something other than take down a detail: "Tell me the weather in Delhi"."""
    verb, _, rest = text.lower().partition(" ")
    if verb in words.INTRODUCING or verb in words.RECORDING:
        return rest.startswith("that we")
    has_me = rest.startswith("me ") and not rest.startswith("me as") and lexicon.is_english(verb)
    return has_me or (lexicon.is_imperative(verb) and text[len(verb) + 1 :][:1].islower())


def without_fillers(text: str) -> str:
    if is_capitalised(text) and is_company(text):  # "Hello Fresh Foods"
        return text
    parts = text.split()
    start, end = 0, len(parts)
    while start < end and _is_opener(key(parts[start])):
        start += 1
    while start < end and parts[end - 1] in words.FILLERS:
        end -= 1
    return _TRAILING.sub("", " ".join(parts[start:end]))


def _is_opener(word: str) -> bool:
    """A filler, or an adverb such as "technically". Those that ask, or that point to the past, must stay."""
    is_filler = word in words.FILLERS or (word.endswith("ly") and lexicon.is_adverb(word))
    return is_filler and word not in ("are", "formerly", "originally", "previously")
