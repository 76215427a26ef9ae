"""The states and provinces of ISO 3166-2, from pycountry's data. Its own look-up would keep all 5,000 in 5 MB."""

import json
from importlib.resources import files


def subdivisions_of(*countries: str) -> dict[str, str]:
    """Names by code, such as "IN-GA". This reads a file, so keep what you make of it."""
    listed = json.loads((files("pycountry") / "databases" / "iso3166-2.json").read_bytes())["3166-2"]
    return {each["code"]: each["name"] for each in listed if each["code"][:2] in countries}
