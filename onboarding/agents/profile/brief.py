"""A brief profile still has the contacts, each product's name, and all that the person said."""

from dataclasses import replace

from onboarding import drafts
from onboarding.agents.profile.sources import holds
from onboarding.sections import TOLD_BY_PERSON, Claim, Draft, Section

BRIEF_CLAIMS = 2
NAME_WORDS = 8  # what stands before a colon is a name only if it is this short
ITEM_WORDS = 4  # on average, in a list of names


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
    items = rest.replace(" and ", ", ").split(", ")
    is_label = name.endswith("s") or not rest.endswith(".")
    is_list = len(rest.split()) <= ITEM_WORDS * len(items) and (is_label or all(item[:1].isupper() for item in items))
    is_described = rest and not is_list and len(name.split()) <= NAME_WORDS
    return replace(product, text=name) if is_described and product.source != TOLD_BY_PERSON else product


def products_missing(found: Draft, written: Draft) -> Draft:
    """Those that a model left out for brevity."""
    profile = "\n".join(drafts.texts(written))
    products = [claim for claim in found[Section.PRODUCTS] if claim.source != TOLD_BY_PERSON]
    return {Section.PRODUCTS: [claim for claim in products if not all(holds(profile, name) for name in _names(claim))]}


def _names(product: Claim) -> list[str]:
    """None for a sentence, which a model rewords."""
    text = _without_description(product).text
    return [] if text.endswith(".") else text.split(": ")[-1].split(", ")
