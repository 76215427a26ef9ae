"""Checks what a model wrote against the sources. A name or figure that no source holds never reaches a profile."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby

from onboarding.parsing.words import COMMON
from onboarding.sections import Claim

STEM = 5  # letters, so that "builds" supports "building"
MIN_SHARE_OF_WORDS = 0.5  # a claim may be reworded, but not be about something else

_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|[^\s\d!-/:-@\[-`{-~‘’“”–—…।]+|[,.;:()]")
_ADDRESS = re.compile(r"\S*(?:://|@|www\.)\S*\w")
_NUMBER_OR_BOAST = re.compile(
    r"two|three|four|five|six|seven|eight|nine|ten|\w+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty"
    r"|(?:dozen|hundred|thousand|million|billion|lakh|crore|award|prize|patent)s?|won|largest|leading|best|first"
)
_SENTENCE_OPENERS = frozenset({"its", "their", "these", "founded", "based", "customers", "clients", "partners"})


class Evidence:
    def __init__(self, texts: dict[str, str], company_name: str) -> None:
        """`texts` holds what each source says."""
        self._sources = {source: Source(text, company_name) for source, text in texts.items()}

    def claim_for(self, text: str, cited: str | None) -> Claim | None:
        """The text under the source that supports it, the cited one if that does."""
        text = " ".join(text.split())
        candidates = sorted(self._sources, key=lambda source: source != cited)
        return next((Claim(text, source) for source in candidates if self._sources[source].supports(text)), None)


class Source:
    """One source's text, indexed so that claims can be checked against it."""

    def __init__(self, text: str, company_name: str) -> None:
        self.text = text.casefold()
        self.company = set(map(_key, _tokens(company_name)))  # any claim may name it, and that proves nothing
        words = [_key(token) for token in _tokens(f"{company_name}\n{text}") if token[0].isalnum()]
        self.words = f" {' '.join(words)} "
        self.stems = {word[:STEM] for word in words}

    def supports(self, text: str) -> bool:
        tokens = _tokens(text)
        keys = set(map(_key, tokens)) - self.company
        words = [key for key in keys if key[0].isalnum() and (len(key) > 3 or key not in COMMON)]
        return (
            bool(words)
            and sum(word[:STEM] in self.stems for word in words) >= MIN_SHARE_OF_WORDS * len(words)
            and all(address.casefold() in self.text for address in _ADDRESS.findall(text))
            and all(f" {fact} " in self.words for fact in _names_and_figures(tokens))
        )


def _tokens(text: str) -> list[str]:
    return _TOKEN.findall(unicodedata.normalize("NFKC", text))


def _key(token: str) -> str:
    return token.casefold().replace(",", "") or token


def _names_and_figures(tokens: list[str]) -> Iterator[str]:
    """A run of capitalised words is one name, so that two real people cannot be mixed into a third."""
    plain = [
        token.lower() if before == "." and token.lower() in COMMON | _SENTENCE_OPENERS else token
        for before, token in zip([".", *tokens], tokens, strict=False)
    ]
    for is_name, run in groupby(plain, key=lambda token: token[0].isalpha() and not token.islower()):
        keys = map(_key, run)
        if is_name:
            yield " ".join(keys)
        else:
            yield from (key for key in keys if key[0].isdigit() or _NUMBER_OR_BOAST.fullmatch(key))
