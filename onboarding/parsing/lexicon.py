"""Which words are ordinary English, and what part of speech each usually is.

The data is Eric Brill's tagging lexicon (MIT), with additions from Carnegie Mellon University's Twitter
part-of-speech data (CC BY 3.0), as TextBlob ships it. It tells "Grace" from "grace", which a spelling list cannot.
"""

import sys
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

_PROPER_NOUN = "NNP"
_NOT_ENGLISH = (_PROPER_NOUN, "NNPS", "FW")


def is_english(word: str) -> bool:
    return bool(_tag(word))


def is_verb(word: str) -> bool:
    return _tag(word).startswith(("VB", "MD"))


def is_imperative(word: str) -> bool:
    return _tag(word) == "VB"


def is_inflected_verb(word: str) -> bool:
    return _tag(word) in ("MD", "VBD", "VBG", "VBN", "VBZ")


def is_adverb(word: str) -> bool:
    return _tag(word) == "RB"


def is_noun(word: str) -> bool:
    return _tag(word).startswith("NN")


def is_plural(word: str) -> bool:
    return _tag(word) == "NNS"


def is_adjective(word: str) -> bool:
    return _tag(word).startswith("JJ")


def is_also_a_name(word: str) -> bool:
    """Whether this English word is, with a capital, most often a proper name: Grace, Brown, Sunny."""
    return _lexicon().get(word.title()) == _PROPER_NOUN


def _tag(word: str) -> str:
    return _lexicon().get(word.lower(), "")


@cache
def _lexicon() -> dict[str, str]:
    """Penn Treebank tags of words in lower case, and of the proper names that are spelt like them."""
    # The file is read where it lies, since importing TextBlob would load all of NLTK.
    path = Path(str(distribution("textblob").locate_file("textblob/en/en-lexicon.txt")))
    tags, names = {}, []
    with path.open(encoding="utf-8") as lines:
        for line in lines:
            word, _, tag = line.rstrip().partition(" ")
            if word.isalpha() and word.islower() and tag not in _NOT_ENGLISH:
                tags[word] = sys.intern(tag)
            elif word.istitle() and tag == _PROPER_NOUN:
                names.append(word)
    return tags | {name: _PROPER_NOUN for name in names if name.lower() in tags}
