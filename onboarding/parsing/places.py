"""Countries, states and well-known cities."""

import unicodedata
from functools import cache
from pathlib import Path

import pycountry
from rapidfuzz import process
from rapidfuzz.distance import OSA

from onboarding.validators import countries_by_name, country_key

# Any town is taken as the answer to "Which city?". These are known as cities wherever they stand.
_CITIES = Path(__file__).parents[1] / "examples" / "detail" / "city.txt"
_STATES_GIVEN_AS_CITIES = frozenset({"goa", "quebec", "victoria", "washington"})
CITY_STATES = frozenset({"DJ", "GI", "HK", "LU", "MC", "MO", "SG"})
_COUNTRIES_WITH_STATES = ("AU", "CA", "IN", "US")  # where people write the state after the city
_LONG_NAME = 8  # letters; a longer name may hold two slips


def find_country(text: str, *, expected: bool = False) -> str | None:
    """The code of the country named. Where a country is expected, its code or a misspelling will do."""
    key = country_key(text)
    if key == "usa" or (key == "us" and (expected or text.isupper())):
        return "US"
    if key in countries_by_name() or not expected:
        return countries_by_name().get(key)
    if len(key) <= 3:
        country = pycountry.countries.get(alpha_2=key) or pycountry.countries.get(alpha_3=key)
        return country.alpha_2 if country and text.isupper() and key not in ("no", "na") else None
    return None if is_city(text) else _misspelt_country(key)


def is_city(text: str) -> bool:
    return country_key(text) in _cities()


def may_stand_for_city(state: str) -> bool:
    """Whether people give this state as their city. After a town, as in "Margao, Goa", it is only the state."""
    return country_key(state) in _STATES_GIVEN_AS_CITIES


def is_state(text: str) -> bool:
    return country_key(text) in _state_keys()


def kind_of_place(text: str) -> str:
    key = country_key(text)
    if key in _cities() or key in _STATES_GIVEN_AS_CITIES:
        return "city"
    return "country" if find_country(text) else "state" if is_state(text) else ""


def _misspelt_country(key: str) -> str | None:
    slips = 2 if len(key) > _LONG_NAME else 1
    matches = process.extract(key, list(countries_by_name()), scorer=OSA.distance, score_cutoff=slips)
    codes = {countries_by_name()[name] for name, distance, _ in matches if distance == matches[0][1]}
    return codes.pop() if len(codes) == 1 else None


@cache
def _cities() -> frozenset[str]:
    return frozenset(map(country_key, _CITIES.read_text(encoding="utf-8").splitlines()))


def state_names() -> list[str]:
    states = [state for code in _COUNTRIES_WITH_STATES for state in pycountry.subdivisions.get(country_code=code)]
    return sorted(unicodedata.normalize("NFKD", state.name).encode("ascii", "ignore").decode() for state in states)


@cache
def _state_keys() -> frozenset[str]:
    return frozenset(map(country_key, state_names()))
