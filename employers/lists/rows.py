"""From a table's text to rows with a verdict. A doubtful phone number or date is dropped; its row is kept."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import date

import phonenumbers
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.translation import gettext as _

from bgv.models import Package
from chat.masking import MASKED, mask_identifiers, mask_reference
from employers.lists import dates
from employers.lists.columns import Chosen, is_enough
from employers.lists.languages import read_language
from employers.lists.lines import wordy_part
from employers.lists.repeats import is_mobile, mark_repeats
from employers.lists.tables import Table
from employers.models import Row
from onboarding.validators import likely_email

Reader = Callable[[str], object]

NEEDED = ("name", "email", "package")  # but a mobile number will do for an empty email
LONGEST_NAME = 150
PLACEHOLDERS = {".", "-", "--", "–", "—", "na", "n/a", "n.a.", "#n/a", "nil", "none", "null", "nan", "tbd", "tbc"}
NO_EMAIL = re.compile(r"(?:no|not)\b[^@.]*\.?|0", re.IGNORECASE)  # "No email", "Not available"
CUT_SHORT = re.compile(r"\d[.,]\d+e\+?\d+", re.IGNORECASE)
ADDRESS = re.compile(r"(?:[^<>@]*<)?(?:mailto:)?([^<>\s]*?)[>.,;]{0,3}")


class Unreadable(Exception):
    """The message says what is wrong with a cell."""


def check_rows(table: Table, chosen: Chosen, usual_package: Package, own_packages: Iterable[Package] = ()) -> list[Row]:
    columns = {field: table.columns[letter] for field, letter in chosen.items()}
    joining = columns.get("joining_date")
    month_first = dates.sign_of_month_first(joining.heading, joining.cells) if joining else ""
    readers = cell_readers(usual_package, month_first, own_packages)
    lines = zip(table.numbers, *(column.cells for column in columns.values()), strict=True)
    doubts = doubts_about_names(table, chosen)
    rows = [
        check_row(number, dict(zip(columns, cells, strict=True)), readers, usual_package, doubts.get(position, ""))
        for position, (number, *cells) in enumerate(lines)
        if any(cells) or not is_enough(chosen)
    ]
    mark_repeats(rows)
    return rows


def doubts_about_names(table: Table, chosen: Chosen) -> dict[int, str]:
    """With no headings, any unused words may be the name. They are not quoted, since a row outlives its sheet."""
    if table.has_headings:
        return {}
    unused = [column for letter, column in table.columns.items() if letter not in chosen.values()]
    doubt = _("Other words on this line are left out. Please check the name.")
    return {position: doubt for column in unused for position, cell in enumerate(column.cells) if wordy_part(cell)}


def check_person(cells: dict[str, str], package: Package) -> Row:
    return check_row(1, cells, cell_readers(package, month_first=""), package)


def cell_readers(usual_package: Package, month_first: str, own_packages: Iterable[Package] = ()) -> dict[str, Reader]:
    packages = {each.name.casefold(): each for each in Package.objects.on_sale(own_packages)} | {"": usual_package}
    return {
        "name": read_name,
        "email": read_email,
        "other_email": read_other_email,
        "package": lambda text: read_package(text, packages),
        "phone": read_phone,
        "employee_id": read_employee_id,
        "language": read_language,
        "joining_date": lambda text: read_joining_date(text, month_first),
    }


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
    says_no_email = field.endswith("email") and NO_EMAIL.fullmatch(text)
    return bool(says_no_email) or (text.casefold() in PLACEHOLDERS and not is_someones_name)


def check_row(
    number: int, cells: dict[str, str], readers: dict[str, Reader], usual_package: Package, doubt: str = ""
) -> Row:
    """A name or email that cannot be read is kept as it was typed, for the preview."""
    given, remarks = filled_in(cells), [doubt] if doubt else []
    if not given.get("email") and given.get("other_email"):
        given["email"] = given.pop("other_email")
        remarks.append(_("The first email is empty, so the other one is used."))
    row = Row(
        number=number,
        name=mask_identifiers(given["name"])[:LONGEST_NAME],
        email=mask_identifiers(given.get("email", ""))[:254],
        package=usual_package,
    )
    for field, read in readers.items():
        try:
            setattr(row, field, read(given.get(field, "")))
        except Unreadable as fault:
            remarks.append(str(fault))
            if field in NEEDED:
                row.verdict = Row.Verdict.PROBLEM
    if not (row.email or is_mobile(row.phone)):
        row.verdict = Row.Verdict.PROBLEM
        remarks.append(_("The email is missing, and there is no mobile number to use instead."))
    remarks += notes_on(given, row)
    row.price, row.remark = row.package.price, mask_identifiers(" ".join(remarks))
    return row


def notes_on(given: dict[str, str], row: Row) -> Iterator[str]:
    if likely := likely_email(row.email):  # a stranger may own the misspelt domain, and would get their link
        yield _("Did you mean %s?") % likely
    if MASKED.search(row.employee_id) and row.employee_id != given["employee_id"]:
        yield _("The employee ID looks like a PAN or Aadhaar number, so it is masked.")
    if row.joining_date and (year := row.joining_date.year) < 2000 and str(year) not in given["joining_date"]:
        yield _("“%(given)s” is taken to be in %(year)d.") % {"given": given["joining_date"], "year": year}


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
    raise Unreadable(_("No package called “%(given)s” is on offer. Leave it empty, or use: %(names)s.") % choices)


def read_email(text: str) -> str:
    if not text:
        return ""
    if text.count("@") > 1:
        raise Unreadable(_("There is more than one email. Please keep one."))
    if len(text) <= 254 and (found := ADDRESS.fullmatch(text.lower())):
        with suppress(ValidationError):
            validate_email(found[1])
            return found[1]
    raise Unreadable(_("That is not a valid email address."))


def read_other_email(text: str) -> str:
    with suppress(Unreadable):
        return read_email(text)
    return ""


def read_employee_id(text: str) -> str:
    if CUT_SHORT.fullmatch(text):
        raise Unreadable(_("Excel cut the employee ID short to “%s”, so it is left out.") % text)
    return mask_reference(re.sub(r'^(\d+)\.0$|^="(.*)"$', r"\1\2", text))[:60]


def read_phone(text: str) -> str:
    if not text:
        return ""
    if CUT_SHORT.fullmatch(text):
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
    """`month_first` is the heading or another date that has the month first, which puts this one in doubt."""
    if not text:
        return None
    if month_first and dates.depends_on_order(text):
        doubt = _("The date “%(given)s” is left out, since “%(other)s” has the month first. Please put the day first.")
        raise Unreadable(doubt % {"given": text, "other": month_first})
    if found := dates.read_date(text):
        return found
    raise Unreadable(_("“%s” is not a date such as 25/01/2027, so it is left out.") % text)
