"""Place values that came with no label, by the question asked, their form and their neighbours.

This reads bare answers, lists ("Asha Rao, Acme Exports, Surat, India") and email signatures.
"""

from onboarding.details import Details
from onboarding.parsing import values, words
from onboarding.parsing.cues import Fragment, read_value
from onboarding.parsing.places import find_country, is_city, is_state
from onboarding.parsing.values import Claim, Evidence

_NAMES = ("first_name", "last_name")


def place_fragments(
    items: list[Claim | Fragment], known: Details, asked: str | None, addresses: str
) -> tuple[list[Claim], bool]:
    """All the claims, and whether something that looks like a value was left over.

    `addresses` are the emails and websites in the message: a company's name often shows in them.
    """
    items = _candidates(items, asked)
    kinds = [item.detail if isinstance(item, Claim) else _kind(item.text, known) for item in items]
    if kinds[:2] in (["unknown", "unknown"], ["first_name", "unknown"]) and _is_short_for(*items[:2]):
        items, kinds = items[1:], kinds[1:]
    if asked in _NAMES and kinds == ["unknown", "unknown"] and " " not in _text(items[0]):
        return [], True  # "Rao, Asha" or "Asha, Rao"
    claims: list[Claim] = []
    given = {item.detail for item in items if isinstance(item, Claim)}
    present = set(kinds)
    left_over = False
    for index, item in enumerate(items):
        if isinstance(item, Claim):
            claims.append(item)
            continue
        before, after = kinds[index - 1] if index else None, kinds[index + 1] if index + 1 < len(kinds) else None
        found = []
        if asked and asked not in given and _answers(asked, kinds[index], before, after):
            found = read_answer(asked, item.text, known)
        if not found:
            detail = _by_neighbours(item.text, kinds[index], before, after, present, addresses, known)
            found = _read_whole(detail, item.text, known) if detail else []
        if found:
            kinds[index] = found[-1].detail
            given.update(claim.detail for claim in found)
            present |= given
        left_over |= not found and kinds[index] == "unknown"
        claims += found
    return claims, left_over


def read_answer(detail: str, text: str, known: Details, evidence: Evidence = Evidence.STATED) -> list[Claim]:
    """Read a whole fragment as the answer to a question."""
    if detail == "first_name" and ("last_name" not in known or text.lower().endswith(f" {known['last_name']}".lower())):
        detail = "name"
    return [claim._replace(evidence=evidence) for claim in _read_whole(detail, text, known)]


def _read_whole(detail: str, text: str, known: Details) -> list[Claim]:
    if detail in ("city", "country"):
        text = values.without_postcode(text)
        is_whole = values.take_place(text) == text or bool(find_country(text, expected=detail == "country"))
    elif detail == "company_name":
        is_whole = values.take_company(text) == text.strip("\"'")
    else:
        is_whole = detail in ("name", *_NAMES) and values.take_name(text) == text.strip("\"'")
    return read_value(detail, text, Evidence.STATED, known) if is_whole else []


def _candidates(items: list[Claim | Fragment], asked: str | None) -> list[Claim | Fragment]:
    """The claims, and each fragment that could be a value, once."""
    kept: dict[Claim | str, Claim | Fragment] = {}
    for item in items:
        if isinstance(item, Claim):
            kept[item] = item
            continue
        text = _without_epithet(item.text) if asked in ("city", "country") else item.text
        if _could_be_value(text, asked):
            kept.setdefault(text.lower(), Fragment(text))
    return list(kept.values())


def _text(item: Claim | Fragment) -> str:
    return item.value if isinstance(item, Claim) else item.text


def _is_short_for(short: Claim | Fragment, full: Claim | Fragment) -> bool:
    """People name themselves twice: "Dan", and below it "Daniel Moss"."""
    return " " not in _text(short) and " " in _text(full) and _text(full).startswith(_text(short))


def _without_epithet(text: str) -> str:
    """The known place in "sunny Brisbane" or "good old England"."""
    epithet, _, place = text.partition(" ")
    is_epithet = epithet.islower() and epithet not in words.GRAMMAR and place.istitle()
    return place if is_epithet and (is_city(place) or find_country(place)) else text


def _could_be_value(text: str, asked: str | None) -> bool:
    bare = text.strip("\"'")
    return bool(bare) and (
        values.is_role(text)
        or values.is_street(text)
        or bare in (values.take_company(text), values.take_name(text))
        or values.take_place(text) == text
        or bool(find_country(text, expected=asked == "country"))
    )


def _kind(text: str, known: Details) -> str:
    """What a fragment looks like by itself."""
    place = values.without_postcode(text)
    if text.lower() in (str(known.get("first_name")).lower(), " ".join(str(known.get(n)) for n in _NAMES).lower()):
        return "own_name"
    if find_country(place):
        return "country"
    if is_city(place):
        return "city"
    if values.is_company(text):
        return "company_name"
    if values.is_role(text) or values.is_department(text):
        return "role"
    if is_state(place):
        return "state"
    if values.is_street(text):
        return "street"
    first, _, rest = place.partition(" ")
    return "city" if is_city(first) and (find_country(rest) or is_state(rest)) else "unknown"


def _answers(asked: str, kind: str, before: str | None, after: str | None) -> bool:
    """Whether a fragment of this kind, between these neighbours, can be the answer to the question."""
    if asked in _NAMES:  # Jordan and Austin are people too
        return before is None and (kind == "unknown" or (kind in ("country", "city", "state") and after is None))
    if asked == "company_name":
        is_person = after in ("role", "company_name")
        return kind == "company_name" or (kind in ("unknown", "street") and not is_person and before != "street")
    if asked == "city":
        is_locality = kind == "unknown" and after in ("city", "role", "company_name")
        return (kind in ("city", "unknown") and not is_locality) or (kind == "country" and before is None)
    return asked == "country" and (
        kind == "country" or (kind in ("unknown", "state", "role") and not (before or after))
    )


def _by_neighbours(
    text: str, kind: str, before: str | None, after: str | None, present: set[str], addresses: str, known: Details
) -> str | None:
    """The detail that a fragment gives when it is not the answer to the question."""
    if kind == "country" and before == "city" and is_state(text):  # Atlanta, Georgia
        return None
    if kind in ("country", "city", "company_name"):
        return kind if values.is_capitalised(text) or kind not in known else None
    if kind != "unknown":
        return None
    opens_signature = before is None and (
        after in ("role", "company_name") or (addresses and "first_name" not in known)
    )
    if opens_signature and " " in text and "last_name" not in known:
        return "name"
    if "company_name" not in present and before is not None:
        is_in_address = len(first_word := values.key(text.split()[0])) > 3 and first_word in addresses
        if before == "role" and after != "country" and values.is_capitalised(text):
            return "company_name"
        if before in _NAMES and (
            after == "city" or is_in_address or (" " in text and text.istitle() and after is None)
        ):
            return "company_name"
    has_postcode = values.without_postcode(text) != text
    if "city" not in present and (has_postcode or after in ("country", "state")):
        return "city" if before not in _NAMES or has_postcode or after == "state" else None
    return None
