"""From a table's text to rows with a verdict. A doubtful phone number or date is left out, and stops nobody."""

import re
import unicodedata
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
from employers.lists.tables import Table
from employers.models import Row

BLANKS = {"-", "--", "–", "—", "na", "n/a", "n.a.", "#n/a", "nil", "none", "null", "nan", "tbd", "tbc"}
ADDRESS = re.compile(r"(?:[^<>@]*<)?(?:mailto:)?([^<>\s]*?)[>.,;]{0,3}")


class Unreadable(Exception):
    """The message says what is wrong with a cell."""


def check_rows(table: Table, usual_package: Package) -> list[Row]:
    if not table.people:
        raise Refused(_("There is nobody in this list."))
    packages = {package.name.casefold(): package for package in Package.objects.all()}
    month_first = next(
        (day for _n, cells in table.people if dates.is_month_first(day := cells.get("joining_date", ""))), ""
    )
    rows = [check_row(number, cells, packages, usual_package, month_first) for number, cells in table.people]
    mark_repeats(rows)
    return rows


def check_row(
    number: int, cells: dict[str, str], packages: dict[str, Package], usual: Package, month_first: str
) -> Row:
    given = {field: text.removeprefix("'") for field, text in cells.items() if text and text.casefold() not in BLANKS}
    parts = (cells.get(part, "") for part in ("first_name", "middle_name", "last_name"))
    name = given.get("name") or " ".join(part for part in parts if any(map(str.isalpha, part)) and "/" not in part)
    row = Row(
        number=number,
        name=mask_identifiers(unicodedata.normalize("NFC", name))[:150],
        email=mask_identifiers(given.get("email", ""))[:254],
        employee_id=mask_identifiers(re.sub(r"^(\d+)\.0$", r"\1", given.get("employee_id", "")))[:60],
        package=usual,
    )
    problems, notes = [], []
    if problem := name_problem(name):
        problems.append(problem)
    try:
        row.email = read_email(given.get("email", ""))
    except Unreadable as problem_with_email:
        problems.append(str(problem_with_email))
    if package := packages.get(given.get("package", usual.name).casefold()):
        row.package = package if "package" in given else usual
    else:
        choices = {"given": given["package"], "names": ", ".join(each.name for each in packages.values())}
        problems.append(_("There is no package called “%(given)s”. Leave it empty, or use: %(names)s.") % choices)
    try:
        row.phone = read_phone(given.get("phone", ""))
    except Unreadable as note:
        notes.append(str(note))
    try:
        row.joining_date = read_joining_date(given.get("joining_date", ""), month_first)
    except Unreadable as note:
        notes.append(str(note))
    row.price, row.remark = row.package.price, mask_identifiers(" ".join(problems + notes))
    row.verdict = Row.Verdict.PROBLEM if problems else Row.Verdict.READY
    return row


def name_problem(name: str) -> str:
    if not name:
        return _("The name is missing.")
    if len(name) > 150 or not any(map(str.isalpha, name)) or re.search(r"\w@\w|://", name):
        return _("That does not look like a name.")
    return ""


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
