"""What a model may write from: numbered sources, in which its quotes are looked up."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, groupby, pairwise

from onboarding.sections import TOLD_BY_PERSON, Draft
from onboarding.website import Passage, split_sentences

MAX_SOURCE_CHARACTERS = 8000
HEADING = "# "

_WORD = re.compile(r"[\w\u0900-\u0963\u0980-\u0dff]+")
_GAP = re.compile(r"\.\.\.|…|\n")


def as_source_texts(passages: Iterable[Passage]) -> dict[str, str]:
    """What each source says: a passage to a line, under a line with its headings."""
    texts: dict[str, str] = {}
    for (source, headings), run in groupby(passages, key=lambda passage: (passage.source, passage.headings)):
        lines = [HEADING + ": ".join(headings), *(passage.text for passage in run)]
        texts[source] = texts.get(source, "") + "\n".join(lines) + "\n"
    return texts


@dataclass(frozen=True)
class Source:
    address: str  # as a claim gives it
    text: str
    question: str = ""  # that the person answered with this text

    @property
    def is_own_words(self) -> bool:
        return self.address == TOLD_BY_PERSON

    def passage_with(self, quote: str) -> str:
        """The whole sentences that hold the quote, so that it cannot leave out a "not". "" if it is not here."""
        spans = [self._find(part) for part in _GAP.split(quote) if plain_words(part)]
        if not spans or not all(spans):
            return ""
        found = [self._sentences[at] for at in sorted(set().union(*spans))]
        return "\n".join(
            ": ".join(filter(None, [heading, "\n".join(sentence for _heading, sentence in run if sentence != heading)]))
            for heading, run in groupby(found, key=lambda each: each[0])
        )

    def _find(self, quote: str) -> set[int]:
        """Which sentences the quote runs through."""
        words, sentences = plain_words(quote), self._plain_sentences
        if (start := f"{''.join(sentences)} ".find(f"{words} ")) < 0:
            return set()
        spans = pairwise(accumulate(map(len, sentences), initial=0))
        return {at for at, (begins, ends) in enumerate(spans) if begins < start + len(words) and ends > start}

    @cached_property
    def _plain_sentences(self) -> list[str]:
        return [plain_words(sentence) for _heading, sentence in self._sentences]

    @cached_property
    def _sentences(self) -> list[tuple[str, str]]:
        """Each with its heading."""
        return list(_sentences_of(self.text))


def _sentences_of(text: str) -> Iterator[tuple[str, str]]:
    heading = ""
    for line in text.splitlines():
        if line.startswith(HEADING):
            heading = line.removeprefix(HEADING)
            yield heading, heading
        else:
            yield from ((heading, sentence) for sentence in split_sentences(line))


def plain_words(text: str) -> str:
    """With a space before each, and no case or punctuation, which models do not copy faithfully."""
    return "".join(f" {word}" for word in _WORD.findall(unicodedata.normalize("NFKC", text).casefold()))


def holds(text: str, part: str) -> bool:
    return f"{plain_words(part)} " in f"{plain_words(text)} "


def as_material(sources: list[Source]) -> list[dict[str, object]]:
    return [
        {"number": number, "text": source.text} | ({"question": source.question} if source.question else {})
        for number, source in enumerate(sources, 1)
    ]


def researched_sources(texts: Mapping[str, str], found: Draft) -> list[Source]:
    """The pages, each with the claims that code drew from it, which may come from its links or its data."""
    pages = {address: text[:MAX_SOURCE_CHARACTERS] for address, text in texts.items()}
    for section, claims in found.items():
        for claim in claims:
            if not holds(text := pages.get(claim.source, ""), claim.text):
                pages[claim.source] = f"{text}\n{HEADING}{section.label}\n{claim.text}"
    return [Source(address, text) for address, text in pages.items()]
