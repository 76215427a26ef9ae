"""Which column holds what."""

import re
from itertools import combinations

from django.utils.translation import gettext as _

from employers.errors import Refused

# Within a field, an earlier group wins: a new hire can read their personal email, but not yet the official one.
KNOWN = {
    "name": [
        "name as per pan, name as on pan, name as per pan card, legal name",
        "name, full name, person, candidate, employee, joiner, joinee, new joiner, new joinee, new hire",
    ],
    "first_name": ["first name, given name, fname, forename"],
    "middle_name": ["middle name"],
    "last_name": ["last name, surname, family name, lname"],
    "email": [
        "personal email, email personal, private email",
        "email, contact email, primary email",
        "official email, email official, work email, email work, office email, company email",
    ],
    "phone": ["mobile, personal mobile, mobile phone, cell, cell phone, mob", "phone, contact, telephone, tel, ph"],
    "employee_id": ["employee id, employee code, employee no, employee number, emp id, emp code, emp no, emp number",
                    "staff id, staff no, staff number, ecode, eid, candidate id"],
    "joining_date": ["joining date, date of joining, doj, join date, joining, joining on, start date, hire date",
                     "expected doj, expected joining date, expected date of joining, tentative doj"],
    "package": ["verification package, bgv package, check package", "package, package name"],
}  # fmt: skip
WHOSE = re.compile(r"^(candidate|employee|emp|applicant|staff|joiner|joinee)s?|of(the)?(candidate|employee)$")
FILLER = re.compile(r"(?<=mail)(id|address)$|(?<!employee)(?<!candidate)(no|num|number)$")


def squeeze(heading: str) -> str:
    return re.sub(r"[\W_]+", "", heading.casefold())


MEANINGS = {
    squeeze(heading): (field, rank)
    for field, groups in KNOWN.items()
    for rank, group in enumerate(groups)
    for heading in group.split(", ")
} | {"mail": ("email", 1)}


def meaning_of(heading: str) -> tuple[str, int] | None:
    """The field and its rank. "Candidate's E-mail ID*" and "DOJ (dd/mm/yyyy)" are understood."""
    for text in (heading, heading.partition("(")[0]):
        whole = squeeze(text)
        for spelling in (whole, FILLER.sub("", whole), FILLER.sub("", WHOSE.sub("", whole))):
            if spelling in MEANINGS:
                return MEANINGS[spelling]
    return None


def is_header(cells: list[str]) -> bool:
    fields = {meaning[0] for cell in cells if (meaning := meaning_of(cell))}
    return "email" in fields and not fields.isdisjoint({"name", "first_name"})


def find_columns(header: list[str]) -> dict[int, str]:
    """The field of each column that no other outranks, by position."""
    meanings = {position: meaning for position, heading in enumerate(header) if (meaning := meaning_of(heading))}
    best = dict(sorted(meanings.values(), reverse=True))
    return {position: field for position, (field, rank) in meanings.items() if rank == best[field]}


def require_distinct(headings: list[str]) -> None:
    for one, other in combinations(headings, 2):
        if meaning_of(one) == meaning_of(other):
            pair = {"one": one, "other": other}
            raise Refused(_("The columns “%(one)s” and “%(other)s” mean the same. Please remove or rename one.") % pair)
