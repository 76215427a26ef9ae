"""From a table's text to rows with a verdict. A doubtful phone number or date is left out, and stops nobody."""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from datetime import date

import phonenumbers
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.translation import gettext as _

from bgv.models import Package
from chat.masking import mask_identifiers
from employers.errors import Refused
from employers.lists import dates
from employers.lists.headings import require_distinct
from employers.lists.tables import MOST_PEOPLE, Table
from employers.models import Row

Reader = Callable[[str], object]

NEEDED = ("name", "email", "package")
LONGEST_NAME = 150
PLACEHOLDERS = {".", "-", "--", "–", "—", "na", "n/a", "n.a.", "#n/a", "nil", "none", "null", "nan", "tbd", "tbc"}
ADDRESS = re.compile(r"(?:[^<>@]*<)?(?:mailto:)?([^<>\s]*?)[>.,;]{0,3}")


class Unreadable(Exception):
    """The message says what is wrong with a cell."""


def check_rows(table: Table, usual_package: Package) -> list[Row]:
    require_distinct(table.headings)
    if not table.people:
        raise Refused(_("There is nobody in this list."))
    if len(table.people) > MOST_PEOPLE:
        raise Refused(_("A list can have 5,000 people at most. Please split it."))
    packages = {package.name.casefold(): package for package in Package.objects.all()} | {"": usual_package}
    joining_dates = (cells.get("joining_date", "") for _number, cells in table.people)
    month_first = next(filter(dates.is_month_first, joining_dates), "")
    readers: dict[str, Reader] = {
        "name": read_name,
        "email": read_email,
        "package": lambda text: read_package(text, packages),
        "phone": read_phone,
        "joining_date": lambda text: read_joining_date(text, month_first),
    }
    rows = [check_row(number, filled_in(cells), readers, usual_package) for number, cells in table.people]
    mark_repeats(rows)
    return rows


def filled_in(cells: dict[str, str]) -> dict[str, str]:
    """Without placeholders such as "N/A", and with the name put together if it came in parts."""
    given = {field: text.removeprefix("'") for field, text in cells.items() if not is_placeholder(field, text)}
    return given | {"name": whole_name(given)}


def whole_name(given: dict[str, str]) -> str:
    """Beside a "Surname" column, "Name" may hold the whole name or only the first."""
    name, first, middle, last = (given.get(part, "") for part in ("name", "first_name", "middle_name", "last_name"))
    if name and (first or not last or f" {last} ".casefold() in f" {name} ".casefold()):
        return name
    return " ".join(filter(None, [name or first, middle, last]))


def is_placeholder(field: str, text: str) -> bool:
    is_someones_name = field.endswith("name") and text.isalpha() and text.istitle()  # Li Na, Nil Sen
    return text.casefold() in PLACEHOLDERS and not is_someones_name


def check_row(number: int, given: dict[str, str], readers: dict[str, Reader], usual_package: Package) -> Row:
    """A name or email that cannot be read is kept as it was typed, for the preview."""
    row = Row(
        number=number,
        name=mask_identifiers(given["name"])[:LONGEST_NAME],
        email=mask_identifiers(given.get("email", ""))[:254],
        employee_id=mask_identifiers(re.sub(r"^(\d+)\.0$", r"\1", given.get("employee_id", "")))[:60],
        package=usual_package,
    )
    remarks = []
    for field, read in readers.items():
        try:
            setattr(row, field, read(given.get(field, "")))
        except Unreadable as fault:
            remarks.append(str(fault))
            if field in NEEDED:
                row.verdict = Row.Verdict.PROBLEM
    row.price, row.remark = row.package.price, mask_identifiers(" ".join(remarks))
    return row


def read_name(text: str) -> str:
    if not text:
        raise Unreadable(_("The name is missing."))
    name = mask_identifiers(unicodedata.normalize("NFC", text))
    if len(name) > LONGEST_NAME or not any(map(str.isalpha, name)) or re.search(r"\w@\w|://", name):
        raise Unreadable(_("That does not look like a name."))
    return name


def read_package(text: str, packages: dict[str, Package]) -> Package:
    if package := packages.get(text.casefold()):
        return package
    choices = {"given": text, "names": ", ".join(sorted({each.name for each in packages.values()}))}
    raise Unreadable(_("There is no package called “%(given)s”. Leave it empty, or use: %(names)s.") % choices)


def read_email(text: str) -> str:
    if not text:
        raise Unreadable(_("The email is missing."))
    if text.count("@") > 1:
        raise Unreadable(_("There is more than one email. Please keep one."))
    if len(text) <= 254 and (found := ADDRESS.fullmatch(text.lower())):
        with suppress(ValidationError):
            validate_email(found[1])
            return found[1]
    raise Unreadable(_("That is not a valid email address."))


def read_phone(text: str) -> str:
    if not text:
        return ""
    if re.fullmatch(r"\d[.,]\d+e\+?\d+", text, re.IGNORECASE):
        raise Unreadable(_("Excel cut the phone number short to “%s”, so it is left out.") % text)
    first = re.sub(r"[.,]00?$", "", text.partition("/")[0].strip(' ="')).replace(",", "")
    for spelling in (first, f"+{first}"):  # Excel drops the plus of a foreign number
        with suppress(phonenumbers.NumberParseException):
            if phonenumbers.is_valid_number(number := phonenumbers.parse(spelling, "IN")):
                return phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164)
        if len(re.sub(r"\D", "", first)) <= 10:  # too short to hold a country's code as well
            break
    raise Unreadable(_("“%s” is not a phone number, so it is left out.") % text)


def read_joining_date(text: str, month_first: str) -> date | None:
    """`month_first` is a date in the same list that has its month first, which puts the others in doubt."""
    if not text:
        return None
    if month_first and dates.depends_on_order(text):
        doubt = _("The date “%(given)s” is left out, since “%(other)s” has the month first. Please put the day first.")
        raise Unreadable(doubt % {"given": text, "other": month_first})
    if found := dates.read_date(text):
        return found
    raise Unreadable(_("“%s” is not a date such as 25/01/2027, so it is left out.") % text)


def mark_repeats(rows: list[Row]) -> None:
    first_with: dict[str, Row] = {}
    for row in rows:
        if row.verdict == Row.Verdict.READY and (first := first_with.setdefault(row.email, row)) is not row:
            row.verdict, row.remark = Row.Verdict.DUPLICATE, _("The same email as row %d.") % first.number
