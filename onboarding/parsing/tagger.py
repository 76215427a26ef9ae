"""Finds the values in a message with a conditional random field. It is fitted once, and kept in `CACHE_DIR`."""

import hashlib
import json
import os
from contextlib import suppress
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import pycrfsuite
from django.conf import settings

from chat.understanding.examples import shipped_examples
from chat.understanding.loading import KEPT, child_process, locked
from onboarding.parsing.features import features_of
from onboarding.parsing.places import kind_of_place
from onboarding.parsing.tokens import Token
from onboarding.parsing.vocabulary import word_counts

NOTHING = "-"  # begins the tag of a token that is no value
NAMES = ("person", "first", "last")


class Span(NamedTuple):
    tag: str  # as in patterns.txt
    tokens: list[Token]
    chance: float


def find_spans(tokens: list[Token], asked: str | None) -> list[Span]:
    tagger = pycrfsuite.Tagger()  # one for each message, since it holds that message
    with tagger.open_inmemory(load_tagger()):
        tags = tagger.tag(features_of(tokens, asked, word_counts()))
        spans = []
        for tag, run in groupby(range(len(tags)), tags.__getitem__):
            if not tag.startswith(NOTHING):
                places, alike = list(run), NAMES if tag in NAMES else [tag]
                chance = min(sum(tagger.marginal(each, at) for each in alike) for at in places)
                spans.append(Span(tag, [tokens[at] for at in places], chance))
    return spans


@cache
def load_tagger() -> bytes:
    word_counts()  # loaded now, as are the lists of places, so that no turn has to
    kind_of_place("")
    sources = [file.read_text(encoding="utf-8") for file in sorted(Path(__file__).parent.glob("*.*"))]
    digest = hashlib.sha256(json.dumps([shipped_examples(), sources], sort_keys=True).encode()).hexdigest()
    path = settings.CACHE_DIR / f"tagger-{digest[:24]}.crfsuite"
    with locked(path.with_name("tagger.lock")):
        with suppress(OSError):
            return path.read_bytes()
        with child_process(600, {}) as child:
            model = child.call(f"{__package__}.training:fit", shipped_examples())
        with suppress(OSError):  # with no room to keep it, the next start fits it again
            _keep(model, path)
    return model


def _keep(model: bytes, path: Path) -> None:
    draft = path.with_suffix(".draft")
    draft.write_bytes(model)
    draft.replace(path)
    for older in sorted(path.parent.glob("tagger-*"), key=os.path.getmtime)[:-KEPT]:
        older.unlink()
