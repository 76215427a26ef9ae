"""India's states and union territories, as people write them."""

from functools import cache

import pycountry
from django.utils.text import slugify
from rapidfuzz import fuzz, process

OTHER_NAMES = {
    "IN-AN": ["Andaman", "Andaman and Nicobar"],
    "IN-CG": ["CT"],
    "IN-DH": ["Dadra and Nagar Haveli", "Daman and Diu", "DN", "DD"],
    "IN-DL": ["New Delhi", "NCT of Delhi", "Delhi NCR"],
    "IN-OD": ["Orissa", "OR"],
    "IN-PY": ["Pondicherry"],
    "IN-TS": ["TG"],
    "IN-UK": ["Uttaranchal", "UT", "UA"],
}


def squeeze(name: str) -> str:
    return "".join(word for word in slugify(name).split("-") if word not in ("and", "state", "india"))


@cache
def states_by_spelling() -> dict[str, str]:
    return {
        squeeze(spelling): slugify(state.name).replace("-", " ").title().replace(" And ", " and ")
        for state in pycountry.subdivisions.get(country_code="IN")
        for spelling in [state.name, state.code.removeprefix("IN-"), *OTHER_NAMES.get(state.code, [])]
    }


def find_state(text: str) -> str | None:
    """The state's usual name, from its name, its code or a near misspelling."""
    states = states_by_spelling()
    match = process.extractOne(squeeze(text), states.keys(), scorer=fuzz.ratio, score_cutoff=82)
    return states[match[0]] if match else None
