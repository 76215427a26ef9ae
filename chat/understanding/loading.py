"""Each process's matcher: fitted once for a set of examples, kept in `CACHE_DIR`, and loaded before any turn."""

import hashlib
import json
import logging
import os
import re
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from chat.understanding import encoder
from chat.understanding.examples import Examples, shipped_examples
from chat.understanding.matcher import Matcher, Weights
from core.isolation import ChildFailed, ChildProcess

logger = logging.getLogger(__name__)

FETCH_S = 45
HUB_SETTINGS = re.compile(r"HF_.*|HOME|XDG_CACHE_HOME|.*_PROXY|SSL_CERT_.*", re.IGNORECASE)
KEPT = 30  # several installations or versions may share the folder

_matcher: Matcher | None = None


def current_matcher() -> Matcher:
    return _matcher or load_matcher()


def load_matcher() -> Matcher:
    global _matcher
    _matcher = make_matcher(shipped_examples())
    return _matcher


def make_matcher(examples: Examples) -> Matcher:
    folder = encoder_folder()
    return Matcher(examples, weights_for(examples, folder), load_encoder(folder) if folder else None)


load_encoder = cache(encoder.Encoder)


@cache
def encoder_folder() -> Path | None:
    """In `MODELS_DIR`, or else in the hub's cache, where it is put if it is missing."""
    if settings.MODELS_DIR:
        model = next(Path(settings.MODELS_DIR).rglob(encoder.MODEL), None)
        if model is None:
            raise ImproperlyConfigured(f"MODELS_DIR does not hold {encoder.MODEL} of {encoder.REPOSITORY}.")
        return model.parents[1]
    hub_settings = {name: value for name, value in os.environ.items() if HUB_SETTINGS.fullmatch(name)}
    try:
        return call_once(ChildProcess(seconds=FETCH_S, megabytes=1000, environment=hub_settings), "encoder:fetch")
    except ChildFailed:
        logger.warning("Could not fetch %s, so loose wording is understood less well.", encoder.REPOSITORY)
        return None


def weights_for(examples: Examples, folder: Path | None) -> Weights:
    code = [Path(__file__).with_stem(module).read_text() for module in ("encoder", "matcher", "text", "training")]
    digest = hashlib.sha256(json.dumps([examples, bool(folder), code], sort_keys=True).encode()).hexdigest()
    path = settings.CACHE_DIR / f"matcher-{digest[:24]}.npz"
    with suppress(OSError), np.load(path) as stored:
        return Weights(**stored)
    weights = call_once(ChildProcess(seconds=600, megabytes=4000), "training:fit", examples, folder)
    with suppress(OSError):  # with no room to keep them, the next start fits them again
        keep(weights, path)
    return weights


def keep(weights: Weights, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=path.parent) as draft:
        np.savez(draft, **weights._asdict())
        draft.flush()
        os.fsync(draft.fileno())
        path.hardlink_to(draft.name)
    for older in sorted(path.parent.glob("matcher-*.npz"), key=os.path.getmtime)[:-KEPT]:
        older.unlink()


def call_once(child: ChildProcess, function: str, *arguments: object) -> Any:
    try:
        return child.call(f"{__package__}.{function}", *arguments)
    finally:
        child.stop()
