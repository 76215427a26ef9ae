"""Each comparison yields the words of a claim that its passage does not bear out."""

from collections.abc import Iterator
from itertools import chain, combinations, dropwhile, groupby, pairwise, takewhile

from rapidfuzz import fuzz

from onboarding.agents.profile.fact_check import vocabulary
from onboarding.agents.profile.fact_check.text import ADDRESS, BREAKS, Figure, Text, Word, keys_of, sound_of
from onboarding.agents.profile.fact_check.vocabulary import QUALIFIERS, stem
from onboarding.parsing import lexicon

MIN_SHARE_OF_WORDS = 0.5  # a claim may be reworded, but not be about something else
MISSPELT_PERCENT = 80
QUALIFIED_WORDS = 3  # how far a "not" reaches


def find_mismatch(claim: Text, passage: Text) -> str:
    """The first words in which the claim departs from its passage, or "" if there are none."""
    if claim.is_english != passage.is_english:
        return find_invention(claim, passage) or next(_changed_negation(claim, passage), "")
    checks = (
        _new_addresses,
        _new_names,
        _changed_figures,
        _changed_qualifiers,
        _new_strong_words,
        _misattributed,
        _swapped,
        _other_subject,
    )
    return next(chain.from_iterable(check(claim, passage) for check in checks), "")


def find_invention(claim: Text, passage: Text) -> str:
    """Only addresses, names and figures: for a translation, or good English made of a terse answer."""
    names = (
        word.text
        for word in claim.words
        if word.is_name and word.key not in passage.keys and sound_of(word.text) not in passage.sounds
        if word.is_capitalised and word.lower not in passage.raw.casefold()
    )
    return next(chain(_new_addresses(claim, passage), _new_figures(claim, passage), names), "")


def adds_nothing(claim: Text, text: Text) -> bool:
    """Whether a longer text already has the claim's names and figures, and most of its words."""
    return not (find_invention(claim, text) or any(_other_subject(claim, text)))


def _new_addresses(claim: Text, passage: Text) -> Iterator[str]:
    known = {_bare(address) for address in ADDRESS.findall(passage.raw)}
    return (address for address in ADDRESS.findall(claim.raw) if _bare(address) not in known)


def _bare(address: str) -> str:
    return address.casefold().split("://")[-1].removeprefix("www.")


def _new_figures(claim: Text, passage: Text) -> Iterator[str]:
    known = {1, *(vocabulary.HINGLISH_NUMBERS.get(word.lower, word.value) for word in passage.words)}
    return (figure.word.text for figure in claim.figures if figure.word.value not in known)


def _is_in(word: Word, passage: Text) -> bool:
    """An English word also counts where the passage misspells it."""
    return word.key in passage.keys or (
        lexicon.is_english(word.text)
        and any(fuzz.ratio(word.lower, other) >= MISSPELT_PERCENT for other in passage.unknown_words)
    )


def _new_names(claim: Text, passage: Text) -> Iterator[str]:
    """A name's words must stand together there too, so that two real people cannot be mixed into a third."""
    together = {(first.key, second.key) for first, second in pairwise(passage.content)}
    for word in claim.content:
        is_adjective = word.lower.endswith("n") and any(word.lower[:-1] == each.lower for each in passage.content)
        if word.is_capitalised and not (_is_in(word, passage) or is_adjective):  # "Indian"
            yield word.text
    for first, second in pairwise(claim.words):
        if first.is_name and second.is_name and (first.key, second.key) not in together:
            yield f"{first.text} {second.text}"


def _changed_figures(claim: Text, passage: Text) -> Iterator[str]:
    for figure in claim.figures:
        is_pronoun = figure.word.lower == "one" and not figure.unit
        if not (is_pronoun or any(_is_same_figure(figure, other) for other in passage.figures)):
            yield " ".join(word.text for word in [figure.word, *figure.counted])


def _is_same_figure(claimed: Figure, given: Figure) -> bool:
    """ "Over 500" may become "500", but "up to 500" may not."""
    if (claimed.word.value, claimed.unit) != (given.word.value, given.unit):
        return False
    if claimed.bound != given.bound and (claimed.bound or given.bound == "less"):
        return False
    if claimed.noun and given.noun:
        return any(a.noun and a.noun.key in {w.key for w in b.counted} for a, b in [(claimed, given), (given, claimed)])
    return all(not a.noun or a.noun.key in b.clause for a, b in [(claimed, given), (given, claimed)])


def _changed_negation(claim: Text, passage: Text) -> Iterator[str]:
    claimed, given = (_markers(text.words, "negation") for text in (claim, passage))
    if bool(claimed) != bool(given):
        yield (claimed or given)[0].text


def _changed_qualifiers(claim: Text, passage: Text) -> Iterator[str]:
    """What one text denies, only plans or puts in the past, the other must too, if it speaks of that at all."""
    for kind in QUALIFIERS:
        if (markers := _markers(claim.words, kind)) and not _markers(passage.words, kind):
            yield markers[0].text
        for text, other in [(claim, passage), (passage, claim)]:
            plain, plain_in_other = _unqualified(text, kind), _unqualified(other, kind)
            qualified = keys_of([word for _marker, words in _qualified(other, kind) for word in words])
            for marker, words in _qualified(text, kind):
                shared = _reach(words) & other.keys - plain
                if shared - qualified and not shared & qualified - plain_in_other:
                    yield marker.text


def _unqualified(text: Text, kind: str) -> set[str]:
    return keys_of([word for phrase in text.phrases if not _markers(phrase, kind) for word in phrase])


def _reach(words: list[Word]) -> set[str]:
    """In "no dyes in our pickles", the pickles are not denied."""
    words = list(dropwhile(lambda word: not word.is_content, words))
    return keys_of(list(takewhile(lambda word: word.lower not in ("our", "its"), words)), QUALIFIED_WORDS)


def _markers(words: list[Word], kind: str) -> list[Word]:
    return [word for word in words if word.lower in QUALIFIERS[kind]]


def _qualified(text: Text, kind: str) -> Iterator[tuple[Word, list[Word]]]:
    """Each marker with the words that it may govern: those after it, and in "dyes are not used", those before."""
    for phrase in text.phrases:
        for at, marker in enumerate(phrase):
            if marker.lower in QUALIFIERS[kind]:
                before, after = phrase[:at], phrase[at + 1 :]
                is_passive = not keys_of(after) or any(word.lower in ("is", "are") for word in before[-1:])
                yield marker, after + before if is_passive and len(keys_of(after)) < 2 else after


def _new_strong_words(claim: Text, passage: Text) -> Iterator[str]:
    for word in claim.words:
        is_strong = stem(word.text) in vocabulary.STRONG or word.key in vocabulary.UNITS
        is_opposite = stem(f"un{word.lower}") in passage.keys or stem(word.lower.removeprefix("un")) in passage.keys
        if word.key not in passage.keys and (
            (is_opposite and word.is_content) or (is_strong and not _is_in(word, passage))
        ):
            yield word.text


def _misattributed(claim: Text, passage: Text) -> Iterator[str]:
    """A name or figure of which the claim says what the passage says of another: the wrong year, or the wrong CEO."""
    given = _outline(list(chain.from_iterable(passage.phrases)))
    for clause in (clause for clause in claim.clauses if _outline(clause) not in given):
        said = keys_of(clause)
        for kind, run in groupby((word for word in clause if word.is_content), key=lambda word: word.kind):
            listed = list(run) if kind else []
            about = said - keys_of(listed)
            yield from (word.text for word in listed if _fits_another_better(word, about, said, passage))


def _outline(words: list[Word]) -> str:
    """For telling whether one text has a part of another as it stands."""
    keys = " ".join(word.key for word in words if word.is_content or word.lower in BREAKS)
    return f" {keys.rstrip(' .')} "


def _fits_another_better(word: Word, about: set[str], said: set[str], passage: Text) -> bool:
    homes = [clause for clause in passage.clauses if word.key in keys_of(clause)]
    kinds = {word.kind} | {each.kind for home in homes for each in home if each.kind and each.key == word.key}
    rivals = [
        clause
        for clause in passage.clauses
        if clause not in homes and any(each.kind in kinds and each.key not in said for each in clause)
    ]
    return bool(homes and rivals) and _best_overlap(about, rivals) > _best_overlap(about, homes)


def _best_overlap(keys: set[str], clauses: list[list[Word]]) -> int:
    return max(len(keys & keys_of(clause)) for clause in clauses)


def _swapped(claim: Text, passage: Text) -> Iterator[str]:
    """Two names or figures that would fit the passage better in each other's place: "from Pune to Goa"."""
    claimed, given = _units(claim), set(pairwise(key for key, _word in _units(passage)))
    keys = [key for key, _word in claimed]
    marked = [(at, word) for at, (_key, word) in enumerate(claimed) if word.kind]
    for (first, word), (second, other) in combinations(marked, 2):
        is_list = all(key in (",", "and", "or", "&") or each.kind for key, each in claimed[first:second])
        if word.is_name == other.is_name and not is_list:
            exchanged = list(keys)
            exchanged[first], exchanged[second] = keys[second], keys[first]
            if len(given.intersection(pairwise(exchanged))) >= len(given.intersection(pairwise(keys))) + 2:
                yield word.text


def _units(text: Text) -> list[tuple[str, Word]]:
    """The words' keys, with a name of several words as one."""
    runs = [list(run) for _is_name, run in groupby(text.words, key=lambda word: word.is_capitalised or id(word))]
    return [(" ".join(word.key for word in run), run[0]) for run in runs]


def _other_subject(claim: Text, passage: Text) -> Iterator[str]:
    """Sentence by sentence, so that a true paragraph cannot carry an invented one."""
    if not claim.content:
        yield claim.raw
    for _is_end, sentence in groupby(claim.words, key=lambda word: word.text == "."):
        content = [word for word in sentence if word.is_content]
        new = [word.text for word in content if not _is_in(word, passage)]
        if len(new) > (1 - MIN_SHARE_OF_WORDS) * len(content):
            yield new[0]
