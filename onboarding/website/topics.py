"""What a heading or a sentence is about, by three small matchers that learn from the files in `examples`.

A model wrote the examples. A file's name is its label, and "Acme" stands for the company.
"""

import re
from enum import StrEnum, auto
from functools import cache, lru_cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

import numpy as np

from chat.understanding.loading import make_matcher
from chat.understanding.matcher import Matcher

MAX_HEADING_WORDS = 10
SURE = 0.7
# These turn margins into chances. Sentences differ more from their examples, so structure should count for more.
HEADING_SHARPNESS, SENTENCE_SHARPNESS = 9, 5


class Topic(StrEnum):
    ABOUT = auto()
    MISSION = auto()
    STRENGTHS = auto()
    MARKETS = auto()
    PRODUCTS = auto()
    TEAM = auto()
    AWARDS = auto()
    NEWS = auto()
    CUSTOMERS = auto()
    CONTACT = auto()
    HISTORY = auto()
    ONE_PRODUCT = auto()  # only ever a whole page's topic
    # The rest give a profile nothing, apart from a post about the company itself.
    BLOG = auto()
    TESTIMONIALS = auto()
    FORMER_PEOPLE = auto()
    TECHNOLOGIES = auto()
    ASIDE = auto()


class Kind(StrEnum):
    """What else a short line may be."""

    ITEM = auto()  # a product or service
    VIRTUE = auto()  # "On-time delivery"
    PERSON = auto()
    SLOGAN = auto()
    ACTION = auto()  # "Read more", and other parts of an interface


@cache
def load_matchers() -> dict[str, Matcher]:
    """Apart from the chat's matcher, with which they share only the encoder."""
    return {
        folder.name: make_matcher({file.stem: file.read_text("utf-8").splitlines() for file in folder.glob("*.txt")})
        for folder in Path(__file__).with_name("examples").glob("*/")
    }


def _chances(examples: str, text: str, sharpness: int) -> dict[str, float]:
    matcher = load_matchers()[examples]
    if labels := matcher.labels_of(text):
        return dict.fromkeys(matcher.columns, 0.0) | dict.fromkeys(labels, 1.0)
    odds = np.exp(sharpness * matcher.margins(text))
    return dict(zip(matcher.columns, (odds / odds.sum()).tolist(), strict=True))


@lru_cache(maxsize=1000)
def sentence_chances(sentence: str) -> dict[str, float]:
    return _chances("sentences", sentence, SENTENCE_SHARPNESS)


def chance_of_introduction(sentence: str) -> float:
    """How likely a sentence is to tell a stranger what the company does."""
    return _chances("openings", sentence, SENTENCE_SHARPNESS)["introduction"]


@lru_cache(maxsize=2000)
def _line_chances(words: str) -> dict[str, float]:
    return _chances("headings", words, HEADING_SHARPNESS)


def _words(line: str) -> str:
    return " ".join(re.findall(r"[\w&'’/%.\u0900-\u0963-]+", line.casefold()))


def chance_of(line: str, *labels: Topic | Kind) -> float:
    """How likely a short line is to be one of these."""
    return sum(_line_chances(_words(line))[label] for label in labels)


def topic_of_label(label: str, *, exactly: bool = False) -> Topic | None:
    """The topic that a heading or a link names, if any. With `exactly`, only in the very words of an example."""
    words = _words(label)
    if not any(map(str.isalpha, words)) or len(words.split()) > MAX_HEADING_WORDS:
        return None
    if exactly:
        known = load_matchers()["headings"].labels_of(words)
        return next((topic for topic in Topic if topic in known), None)
    return next((topic for topic in Topic if _line_chances(words).get(topic, 0) >= SURE), None)


def path_parts(url: str) -> list[str]:
    """["about", "team"] for /about/team.html, /about/team/, /about/team/index.php and /#/about/team alike."""
    address = urlsplit(url)
    path = unquote(f"{address.path}/{address.fragment.lstrip('!')}")
    parts = (re.sub(r"\.(?:html?|php|aspx?)$", "", part) for part in path.split("/"))
    return [part for part in parts if part not in ("", "index")]


def topic_of_path_part(part: str, *, exactly: bool = False) -> Topic | None:
    return topic_of_label(re.sub(r"[\W\d_]+|(?<=[a-z])(?=[A-Z])", " ", part), exactly=exactly)
