"""What the tagger sees of each token: its shape, its neighbours, its clause, and the question that was asked."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from onboarding.parsing.places import kind_of_place
from onboarding.parsing.tokens import Token
from onboarding.parsing.words import RELATIONS

CLAUSE_ENDS = RELATIONS.union(",.;|\n!?")
LONGEST_PLACE = 4  # words
REACH = 7  # how many words on either side, within the clause, bear on a token


def features_of(tokens: Sequence[Token], asked: str | None, counts: Counter[str]) -> list[list[str]]:
    keys = [_key(token) for token in tokens]
    places, style = _places(tokens), _style(tokens)
    usages = [_usage(token, counts[key]) for token, key in zip(tokens, keys, strict=True)]
    shapes = [f"{_case(token)}{usage}{place}" for token, usage, place in zip(tokens, usages, places, strict=True)]
    word, shape = dict(enumerate(keys)), dict(enumerate(shapes))
    clauses = [list(run) for _, run in groupby(range(len(keys)), lambda at: keys[at] in CLAUSE_ENDS)]
    rows = []
    for number, clause in enumerate(clauses):
        first, last = clause[0], clause[-1]
        position = f"{min(number, 6)}{'$' if number >= len(clauses) - 2 else ''}"
        everyday = min(sum(usages[at] == "common" for at in clause), 3)
        unknown = min(sum(usages[at] in ("new", "rare") for at in clause), 2)
        has_possessive = any(tokens[at].text.endswith("'s") and len(keys[at]) > 5 for at in clause)
        of_clause = [
            f"asked={asked}",
            f"clause={position}",
            f"clause={position},{asked},{everyday}",
            f"mix={min(len(clause), 5)},{everyday},{unknown}",
            f"opens={keys[first]}",
            f"closes={keys[last]}",
            f"closes~{keys[last][-3:]}",
            f"possessive={has_possessive}",
            f"opened={word.get(first - 1)}",
            f"ended={word.get(last + 1)}",
            f"earlier={word.get(first - 2)}",
            f"later={word.get(last + 2)}",
            f"later~{shape.get(last + 2)}",
        ]
        for at in clause:
            key, before, after = keys[at], word.get(at - 1, "^"), word.get(at + 1, "$")
            rows.append(
                [
                    *of_clause,
                    *_spelling(key),
                    f"shape={shapes[at]},{style}",
                    f"shape={shapes[at]},{asked},{number == 0}",
                    f"usage={usages[at]}",
                    f"place={places[at]}",
                    f"edges={at == 0},{at == len(keys) - 1},{asked}",
                    f"-1={before}",
                    f"-1={before},{asked}",
                    f"-1={before},{shapes[at]}",
                    f"-2={word.get(at - 2)}",
                    f"-2-1={word.get(at - 2)},{before}",
                    f"-3-2={word.get(at - 3)},{word.get(at - 2)}",
                    f"+1={after}",
                    f"+2={word.get(at + 2)}",
                    f"+1+2={after},{word.get(at + 2)}",
                    f"-1~{shape.get(at - 1)},{shapes[at]}",
                    f"+1~{shape.get(at + 1)},{shapes[at]}",
                    f"alone={len(keys) if len(keys) < 5 else 0},{asked},{shapes[at]}",
                    *(f"left={each}" for each in keys[max(first, at - REACH) : at]),
                    *(f"right={each}" for each in keys[at + 1 : min(last, at + REACH) + 1]),
                ]
            )
    return rows


def _key(token: Token) -> str:
    if token.kind == "word":
        return "0" if token.text.isdigit() else token.text.casefold().replace("'", "").rstrip(".")
    return token.text if token.kind == "mark" else token.kind


def _spelling(key: str) -> list[str]:
    return [f"word={key}", f"starts={key[:3]}", f"ends={key[-2:]}", f"ends={key[-4:]}", f"length={min(len(key), 4)}"]


def _case(token: Token) -> str:
    text = token.text
    return "A" if text.isupper() else "Aa" if text[0].isupper() else "a" if text[0].islower() else "-"


def _style(tokens: Sequence[Token]) -> str:
    """A capital says much in one message, and nothing in another."""
    capitals = {token.text[0].isupper() for token in tokens[1:] if token.kind == "word" and token.text != "I"}
    return str(sorted(capitals))


def _usage(token: Token, count: int) -> str:
    if token.kind != "word":
        return token.kind
    return "new" if not count else "rare" if count < 3 else "known" if count < 25 else "common"


def _places(tokens: Sequence[Token]) -> list[str]:
    kinds = [""] * len(tokens)
    for start, end in _phrases(tokens):
        if not any(kinds[start:end]) and (kind := kind_of_place(" ".join(each.text for each in tokens[start:end]))):
            kinds[start:end] = [kind] * (end - start)
    return kinds


def _phrases(tokens: Sequence[Token]) -> Iterator[tuple[int, int]]:
    """Every run of a few words, the longest first."""
    for size in range(LONGEST_PLACE, 0, -1):
        for start in range(len(tokens) - size + 1):
            if all(token.kind == "word" for token in tokens[start : start + size]):
                yield start, start + size
