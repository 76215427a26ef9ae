"""A brief profile still has the contacts, each product's name, and all that the person said."""

from dataclasses import replace

from onboarding import drafts
from onboarding.agents.profile.sources import holds
from onboarding.sections import TOLD_BY_PERSON, Claim, Draft, Section

BRIEF_CLAIMS = 2
NAME_WORDS = 8  # what stands before a colon is a name only if it is this short
ITEM_WORDS = 4


def shorten(draft: Draft, sections: list[Section]) -> Draft:
    return draft | {section: _shorten_section(draft, section) for section in sections}


def _shorten_section(draft: Draft, section: Section) -> list[Claim]:
    """The first claims of a section are its strongest."""
    claims = draft[section]
    if section in drafts.CONTACTS:
        return claims
    if section == Section.PRODUCTS:
        return list(dict.fromkeys(map(_without_description, claims)))
    kept = max(BRIEF_CLAIMS, len(drafts.opening({section: claims})))
    return [claim for index, claim in enumerate(claims) if index < kept or claim.source == TOLD_BY_PERSON]


def _without_description(product: Claim) -> Claim:
    """ "FrostBox: A solar cold room." loses its description. "Brands: Amul, Nandini" and a sentence hold names."""
    name, _colon, rest = product.text.partition(": ")
    is_described = rest and not _is_list(name, rest) and len(name.split()) <= NAME_WORDS
    return replace(product, text=name) if is_described and product.source != TOLD_BY_PERSON else product


def _is_list(label: str, text: str) -> bool:
    """Names may be long if each has a capital, and in lower case if all are short."""
    items = _items(text)
    if len(items) > 1 and not any(item[:1].islower() for item in items):
        return True
    items = text.replace(" and ", ", ").split(", ")
    is_set_out = label.endswith("s") or not text.endswith(".") or all(item[:1].isupper() for item in items)
    return is_set_out and all(len(item.split()) <= ITEM_WORDS for item in items)


def _items(text: str) -> list[str]:
    return text.split("; " if "; " in text else ", ")


def products_missing(found: Draft, written: Draft) -> Draft:
    """Those that a model left out for brevity."""
    profile = "\n".join(drafts.texts(written))
    products = [claim for claim in found[Section.PRODUCTS] if claim.source != TOLD_BY_PERSON]
    return {Section.PRODUCTS: [claim for claim in products if not all(holds(profile, name) for name in _names(claim))]}


def _names(product: Claim) -> list[str]:
    """None for a sentence, which a model rewords."""
    text = _without_description(product).text
    return [] if text.endswith(".") else _items(text.split(": ")[-1])
