"""Place values that came with no label, by the question asked, their form and their neighbours.

This reads bare answers, lists ("Asha Rao, Acme Exports, Surat, India") and email signatures.
"""

from onboarding.details import Details
from onboarding.parsing import lexicon, values
from onboarding.parsing.cues import Fragment, read_value
from onboarding.parsing.places import (
    find_country,
    is_city,
    is_state,
    looks_like_place,
    may_stand_for_city,
)
from onboarding.parsing.values import Claim, Evidence

_NAMES = ("first_name", "last_name")


def place_fragments(items: list[Claim | Fragment], known: Details, asked: str | None, addresses: str) -> list[Claim]:
    """`addresses` are the emails and websites in the message: a company's name often shows in them."""
    items = _with_name_first(_candidates(items, asked), known, has_address=bool(addresses))
    kinds = _kinds(items, known)
    if asked in _NAMES and kinds == ["unknown", "unknown"] and " " not in _text(items[0]):
        return []  # "Rao, Asha" or "Asha, Rao"
    claims: list[Claim] = []
    given = {item.detail for item in items if isinstance(item, Claim)}
    present = set(kinds)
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
        claims += found
    return claims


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
        elif _could_be_value(item.text, asked) and not _is_aside(item.text, items):
            kept.setdefault(item.text.lower(), item)
    return list(kept.values())


def _with_name_first(items: list[Claim | Fragment], known: Details, *, has_address: bool) -> list[Claim | Fragment]:
    """Drop a greeting or a short name that stands above the full name, or join a name given on two lines."""
    kinds = _kinds(items[:3], known)
    if kinds[:2] not in (["unknown", "unknown"], ["first_name", "unknown"]):
        return items
    first, second = _text(items[0]), _text(items[1])
    if " " in second:
        is_short_form = " " not in first and (second.startswith(first) or second.endswith(f" {first}"))
        is_signed = kinds[2:] in (["role"], ["company_name"]) and not any(map(lexicon.is_english, second.split()))
        return items[1:] if is_short_form or (is_signed and kinds[0] == "unknown") else items
    if has_address and "first_name" not in known and kinds[0] == "unknown" and first.isalpha() and second.istitle():
        return [Claim("first_name", first), Claim("last_name", second), *items[2:]]
    return items


def _is_aside(text: str, items: list[Claim | Fragment]) -> bool:
    """Someone who gives one name its capital does not leave the next without. A phone capitalises the first word."""
    if not text.islower() or looks_like_place(text) or values.is_company(text):
        return False
    return any(_text(item).istitle() for item in items if isinstance(item, Claim) or item is not items[0])


def _text(item: Claim | Fragment) -> str:
    return item.value if isinstance(item, Claim) else item.text


def _could_be_value(text: str, asked: str | None) -> bool:
    bare = text.strip("\"'")
    return bool(bare) and (
        values.is_role(text)
        or values.is_street(text)
        or bare in (values.take_company(text), values.take_name(text))
        or values.take_place(text) == text
        or bool(find_country(text, expected=asked == "country"))
    )


def _kinds(items: list[Claim | Fragment], known: Details) -> list[str]:
    return [item.detail if isinstance(item, Claim) else _kind(item.text, known) for item in items]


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
        is_alone = before is None and (kind == "country" or (kind == "state" and after in (None, "country")))
        return (kind in ("city", "unknown") and not is_locality) or is_alone
    return asked == "country" and (
        kind == "country" or (kind in ("unknown", "state", "role") and not (before or after))
    )


def _by_neighbours(
    text: str, kind: str, before: str | None, after: str | None, present: set[str], addresses: str, known: Details
) -> str | None:
    """The detail that a fragment gives when it is not the answer to the question."""
    if kind == "country" and before == "city" and is_state(text) and not text.isupper():  # Atlanta, Georgia
        return None
    if kind in ("country", "city", "company_name"):
        return kind if values.is_capitalised(text) or kind not in known else None
    if kind == "state" and may_stand_for_city(text) and "city" not in present and "city" not in known:
        return "city" if before in ("company_name", "street") or after == "country" else None
    if kind != "unknown":
        return None
    is_list = bool(addresses) or (after == "unknown" and {"city", "country"} <= present)
    is_signed = after in ("role", "company_name") and before != "unknown"
    opens_signature = is_signed or (not before and is_list and "first_name" not in known)
    if opens_signature and " " in text and "last_name" not in known and present.isdisjoint(_NAMES):
        return "name"
    if "company_name" not in present and before is not None:
        is_in_address = len(first_word := values.key(text.split()[0])) > 3 and first_word in addresses
        is_long = " " in text and values.is_capitalised(text) and values.without_postcode(text) == text
        if before == "role" and values.is_capitalised(text) and (is_long or after != "country"):
            return "company_name"
        if before in _NAMES and (after == "city" or is_in_address or (is_long and after not in ("country", "state"))):
            return "company_name"
    if "city" not in present and "city" not in known and after not in ("street", "company_name"):
        follows_company = before == "company_name" or (before in _NAMES and "company_name" in present)
        if (follows_company and values.is_town_after_company(text)) or (before and looks_like_place(text)):
            return "city"
    has_postcode = values.without_postcode(text) != text
    if "city" not in present and (has_postcode or after in ("country", "state")):
        return "city" if before not in _NAMES or has_postcode or after == "state" else None
    return None
