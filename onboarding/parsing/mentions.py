"""Find the proper names inside a sentence that no cue explains: "Everyone knows me as Ronit".

A name stands out by its capitals, or by being no ordinary word. The words on either side say whether it is the
person's own.
"""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from onboarding.parsing import lexicon, values, words
from onboarding.parsing.places import is_known_place, looks_like_place

_REACH = 10  # words on either side that may bear on a name
_OURS = frozenset({"our", "we", "we're"})
_FIRST_PERSON = frozenset({"i", "i'm", "me", "us", "we", "we're"})
_ARTICLES = frozenset({"a", "an", "my", "our"})
_SUFFICING = frozenset(
    {"correct", "do", "enough", "fine", "good", "how", "it", "me", "name", "ok", "okay", "one", "what"}
)
_OTHER_SUBJECTS = words.ROLES | {"act", "you", "you're", "your"}


class Mention(NamedTuple):
    text: str
    before: list[str]  # the words around it in its clause, as keys
    after: list[str]

    @property
    def context(self) -> str:
        return " ".join([*self.before, *self.after])

    @property
    def previous(self) -> str:
        return self.before[-1] if self.before else ""

    @property
    def following(self) -> str:
        return self.after[0] if self.after else ""

    @property
    def is_proper(self) -> bool:
        """In lower case, an unknown word may as well be a slip or another language, unless it is pointed at."""
        is_pointed_at = self.previous in (":", "as", "it's", "with") or self.following in ("as", "bulate", "kehte")
        return not self.text.islower() or is_pointed_at or is_known_place(self.text) or values.is_company(self.text)

    @property
    def is_our_place(self) -> bool:
        """As in "we sit in Aarhus", "a bakery from Kochi" and "a Pune based firm"."""
        if self.following in ("based", "mein"):
            return True
        return self.previous in ("in", "from") and (not _OURS.isdisjoint(self.before) or self.before[0] in ("a", "an"))

    def is_offered_as(self, detail: str) -> bool:
        """Whether the clause gives this name as an answer, and does not merely speak of it."""
        if not self.is_proper or self._is_someone_else() or self._is_a_further_place():
            return False
        if detail in ("city", "country") and self._is_location():
            return True
        if self.following in words.HINDI_POSTPOSITIONS or self._describes_a_noun():
            return False
        if detail == "company_name" and self.previous:
            return self._is_introduced() or (self._is_run_by_them() and not is_known_place(self.text))
        return self._is_introduced()

    def _is_someone_else(self) -> bool:
        """As in "Rohit asked me", "Rohit ne bheja", "our CEO is Rohit" and "you are now Jarvis"."""
        is_acting = "ne" in self.after[:2] or (not self.before and self.after[1:2] in (["me"], ["us"]))
        return is_acting or (_FIRST_PERSON.isdisjoint(self.before) and not _OTHER_SUBJECTS.isdisjoint(self.before))

    def _is_a_further_place(self) -> bool:
        """As in "mumbai and pune"."""
        return self.previous in ("and", "or") and len(self.before) > 1 and is_known_place(self.before[-2])

    def _is_run_by_them(self) -> bool:
        """As in "we started Bloomcrate" and "I'm here for Bloomcrate", unlike "we accept Paytm"."""
        if self.previous in words.GRAMMAR:
            return self.previous in ("after", "at", "for", "it", "of")
        return values.shows_belonging(self.previous)

    def _is_location(self) -> bool:
        if self.following in words.HINDI_POSTPOSITIONS:
            return self.following in ("me", "mein", "se") or "hain" in self.after[:2]
        is_described = self.previous in ("a", "an", "of", "the") or lexicon.is_adjective(self.previous)
        return self.previous in ("at", "in") or self.is_our_place or (is_described and looks_like_place(self.text))

    def _describes_a_noun(self) -> bool:
        """As in "we resell Dell laptops"."""
        return lexicon.is_noun(self.following) and not values.is_common(self.following)

    def _is_introduced(self) -> bool:
        if self.previous in ("by", "with"):
            return self.before[-2:-1] in (["go"], ["goes"], ["me"])
        if self.previous:
            return self.previous in words.INTRODUCING or self.previous in words.FILLERS or _is_foreign(self.previous)
        if self.following in ("is", "will", "would"):  # "Ronit will do", unlike "Ronit is on leave"
            return not _SUFFICING.isdisjoint(self.after[1:]) and _ARTICLES.isdisjoint(self.after[:3])
        return (self.following in words.NAMING or _is_foreign(self.following)) and _ARTICLES.isdisjoint(self.after[:3])


def find_mentions(clause: str) -> Iterator[Mention]:
    parts = clause.replace(":", " : ").split()
    keys = [values.key(part) for part in parts]
    start = 0
    while start < len(parts):
        name = _name_at(parts[start : start + _REACH], opens_clause=not start)
        end = start + max(len(name), 1)
        if name and not all(key in words.NOT_DETAILS or len(key) < 2 for key in keys[start:end]):
            yield Mention(" ".join(name).strip("\"'*"), keys[max(0, start - _REACH) : start], keys[end : end + _REACH])
        start = end


def _name_at(parts: list[str], *, opens_clause: bool) -> list[str]:
    first = parts[0]
    if not first.strip("\"'*")[:1].isalpha() or (opens_clause and values.is_common(first)):
        return []
    if first.islower():
        rest = takewhile(lambda word: word.islower() and (values.is_unknown(word) or word in words.TRADES), parts[1:])
        return [first, *rest] if values.is_unknown(first) or is_known_place(first) else []
    name = list(takewhile(lambda word: word in words.CONNECTORS or _has_capital(word), parts))
    while name and name[-1] in words.CONNECTORS:
        name.pop()
    if opens_clause and lexicon.is_english(first) and not is_known_place(first):  # any first word has a capital
        return name if len(name) > 1 and _has_capital(name[1]) and not lexicon.is_verb(first) else []
    return [] if all(map(values.is_common, name)) else name


def _has_capital(word: str) -> bool:
    return not word.islower() and word.strip("\"'*")[:1].isalnum() and word.partition("'")[0] != "I"


def _is_foreign(word: str) -> bool:
    """Hinglish or a slip of the finger, whose grammar cannot be judged."""
    return word in words.HINGLISH or (word.isalpha() and not lexicon.is_english(word))
