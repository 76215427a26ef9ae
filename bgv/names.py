"""Whether two spellings may be one person's name. A difference is only ever flagged, never refused."""

TITLES = {"mr", "mrs", "ms", "miss", "dr", "shri", "smt"}


def words_of(name: str) -> list[str]:
    return [word for word in name.casefold().replace(".", " ").replace(",", " ").split() if word not in TITLES]


def is_same_name(one: str, other: str) -> bool:
    """Case, order, spacing, initials and a name left out do not count, as long as one whole word is shared."""
    shorter, longer = sorted([words_of(one), words_of(other)], key=len)
    if "".join(shorter) == "".join(longer):
        return True
    unmatched = [word for word in longer if word not in shorter]
    for word in (word for word in shorter if word not in longer):
        match = next((each for each in unmatched if word == each[0] or each == word[0]), None)
        if match is None:
            return False
        unmatched.remove(match)
    return any(len(word) > 1 and word in longer for word in shorter)
