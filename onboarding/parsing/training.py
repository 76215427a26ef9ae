"""Fits the tagger. This runs in a child process, since it takes memory that Python never gives back."""

import tempfile
from zlib import crc32

import pycrfsuite

from chat.understanding.examples import Examples
from onboarding.parsing.features import features_of
from onboarding.parsing.samples import Sample, Writer
from onboarding.parsing.tagger import NOTHING
from onboarding.parsing.tokens import Token, tokens_of
from onboarding.parsing.vocabulary import count_words, everyday_messages, names_in

SETTINGS = {"c2": 0.3, "max_iterations": 70, "feature.minfreq": 2}
GIVE_NO_DETAIL = (
    "answer/",
    "change_detail/",
    "command/",
    "detail/form",
    "detail/skip",
    "small_talk/",
    "topic/",
    "unknown",
)


def fit(examples: Examples) -> bytes:
    """The remarks that it learns from are kept out of the vocabulary, since real ones also hold unknown words."""
    others = {text for label, texts in examples.items() if label.startswith(GIVE_NO_DETAIL) for text in texts}
    remarks = sorted(text for text in others if crc32(text.encode()) % (2 if len(text) < 16 else 8) == 0)
    counts = count_words(everyday_messages(examples).difference(remarks), names_in(examples))
    ordinary_words = sorted(word for word, count in counts.items() if count > 1 and len(word) > 3 and word.isascii())
    trainer = pycrfsuite.Trainer("lbfgs", SETTINGS, verbose=False)
    for sample in Writer(examples, remarks, ordinary_words).samples():
        tokens, tags = tagged(sample)
        trainer.append(features_of(tokens, sample.asked, counts), tags)
    with tempfile.NamedTemporaryFile() as file:
        trainer.train(file.name)
        return file.read()


def tagged(sample: Sample) -> tuple[list[Token], list[str]]:
    """A token that is no value remembers the last name or company, since a list goes on in a usual order."""
    tokens, tags, previous = [], [], ""
    for text, tag in sample.pieces:
        found = tokens_of(text, sample.asked)
        tokens += found
        tags += [tag or NOTHING + previous] * len(found)
        previous = tag if tag in ("person", "company", "city", "new", "old") else previous
    return tokens, tags
