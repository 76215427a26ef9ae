"""Each process's matcher: fitted once for a set of examples, kept in `CACHE_DIR`, and loaded before any turn."""

import fcntl
import hashlib
import json
import os
import re
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from chat.understanding.encoder import MODEL, REPOSITORY, TOKENIZER, Encoder
from chat.understanding.examples import Examples, shipped_examples
from chat.understanding.matcher import Matcher, Weights
from chat.understanding.staff_examples import TaughtMatcher
from core.isolation import ChildFailed, ChildProcess

DOWNLOAD_S = 90
HUB_SETTINGS = re.compile(r"HF_.*|HOME|XDG_CACHE_HOME|.*_PROXY|SSL_CERT_.*", re.IGNORECASE)
KEPT = 30  # several installations or versions may share the folder

_taught: TaughtMatcher | None = None


def current_matcher() -> Matcher:
    return _taught or load_matcher()


@cache
def load_matcher() -> Matcher:
    """For the shipped examples."""
    return make_matcher(shipped_examples())


def use_staff_examples(examples: Examples) -> None:
    global _taught
    examples = {label: texts for label, texts in examples.items() if texts}
    _taught = TaughtMatcher(load_matcher(), examples, previous=current_matcher()) if examples else None


def make_matcher(examples: Examples) -> Matcher:
    folder = encoder_folder()
    return Matcher(examples, weights_for(examples, folder), load_encoder(folder) if folder else None)


load_encoder = cache(Encoder)


@cache
def encoder_folder() -> Path | None:
    """In `MODELS_DIR`, or else in the hub's cache, where it is put if it is missing."""
    if settings.MODELS_DIR:
        for model in Path(settings.MODELS_DIR).expanduser().rglob(MODEL):
            if (model.parents[1] / TOKENIZER).exists():
                return model.parents[1]
        raise ImproperlyConfigured(f"MODELS_DIR does not hold {MODEL} and {TOKENIZER} of {REPOSITORY}.")
    hub_settings = {name: value for name, value in os.environ.items() if HUB_SETTINGS.fullmatch(name)}
    try:
        with child_process(DOWNLOAD_S, hub_settings) as child:
            if folder := child.call(f"{__package__}.hub:find"):
                return folder
            announce(f"Downloading the language model {REPOSITORY} (23 MB), for {DOWNLOAD_S} seconds at most.")
            return child.call(f"{__package__}.hub:download")
    except ChildFailed as failure:
        announce(f"Going on without the language model, since {reason_for(failure)}. The next start will try again.")
        return None


def weights_for(examples: Examples, folder: Path | None) -> Weights:
    code = [Path(__file__).with_stem(module).read_text() for module in ("encoder", "matcher", "text", "training")]
    digest = hashlib.sha256(json.dumps([examples, bool(folder), code], sort_keys=True).encode()).hexdigest()
    path = settings.CACHE_DIR / f"matcher-{digest[:24]}.npz"
    if weights := read_weights(path):
        return weights
    announce(f"Learning from {sum(map(len, examples.values())):,} example messages. This takes up to a minute, once.")
    with locked(path.with_suffix(".lock")):
        return read_weights(path) or fit_and_keep(examples, folder, path)


def read_weights(path: Path) -> Weights | None:
    with suppress(OSError, EOFError, ValueError, BadZipFile), path.open("rb") as file, np.load(file) as stored:
        return Weights(**stored)
    return None


def fit_and_keep(examples: Examples, folder: Path | None, path: Path) -> Weights:
    try:
        with child_process(600, {}) as child:
            weights = child.call(f"{__package__}.training:fit", examples, folder)
    except ChildFailed as failure:
        raise ImproperlyConfigured(f"The example messages could not be learnt: {reason_for(failure)}.") from failure
    try:
        keep(weights, path)
    except OSError as error:
        announce(f"Cannot write to CACHE_DIR ({error.strerror}), so the next start will learn them again.")
    return weights


def keep(weights: Weights, path: Path) -> None:
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        draft = Path(scratch, path.name)
        np.savez(draft, **weights._asdict())
        draft.replace(path)
    for older in sorted(path.parent.glob("matcher-*.npz"), key=os.path.getmtime)[:-KEPT]:
        older.unlink(missing_ok=True)
        older.with_suffix(".lock").unlink(missing_ok=True)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Of the processes that start together, one fits and the others wait. With no cache to share, each fits."""
    with ExitStack() as stack:
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            fcntl.flock(stack.enter_context(path.open("w")), fcntl.LOCK_EX)
        yield


@contextmanager
def child_process(seconds: int, environment: dict[str, str]) -> Iterator[ChildProcess]:
    child = ChildProcess(seconds=seconds, megabytes=4000, environment=environment)
    try:
        yield child
    finally:
        child.stop()


def reason_for(failure: ChildFailed) -> str:
    return str(failure).splitlines()[0].removeprefix(f"{__package__}.")


def announce(text: str) -> None:
    """Says what a start is waiting for."""
    print(text, file=sys.stderr, flush=True)
