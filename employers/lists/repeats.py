"""Rows of one list that share an email, an employee ID or a phone number."""

import re
from collections import defaultdict
from collections.abc import Iterable

import phonenumbers
from django.utils.translation import gettext as _

from chat.masking import MASKED
from employers.models import Hire, Row


def mark_repeats(rows: list[Row]) -> None:
    """A person who is listed twice is invited once. Different people who share a detail each get a note."""
    remarks = {
        "email": _("The same email as row %d."),
        "employee_id": _("The same employee ID as row %d."),
        "phone": _("The same phone number as row %d."),
    }
    drop_shared_emails(rows, others=[])
    first_with: dict[tuple[str, str], Row] = {}
    noted: set[tuple[str, str]] = set()
    for row in rows:
        if row.verdict != Row.Verdict.READY:
            continue
        details = details_of(row)
        for detail in filter(first_with.__contains__, details):
            first, remark = first_with[detail], remarks[detail[0]]
            is_same_name = first.name.casefold() == row.name.casefold()
            if not is_same_name and detail not in noted:
                noted.add(detail)
                add_remark(first, remark % row.number)
            if is_same_name or detail[0] == "email":
                row.verdict, row.remark = Row.Verdict.DUPLICATE, remark % first.number
                break
            add_remark(row, remark % first.number)
        else:
            first_with.update({detail: row for detail in details if detail not in first_with})


def drop_shared_emails(rows: list[Row], others: Iterable[Hire]) -> None:
    """An email that is given for people with different names and numbers is an agency's or HR's, and not their own."""
    ready = [row for row in rows if row.verdict == Row.Verdict.READY and row.email]
    names, phones = defaultdict(set), defaultdict(set)
    for hire in [*ready, *others]:
        if hire.phone:
            names[hire.email].add(hire.name.casefold())
            phones[hire.email].add(hire.phone)
    for row in ready:
        if len(names[row.email]) > 1 and len(phones[row.email]) > 1:
            remark = _("Their email is given for other people too, so it is not used.")
            if is_mobile(row.phone):
                row.email = ""
            else:
                row.verdict, remark = Row.Verdict.PROBLEM, remark + " " + _("Please give their mobile number.")
            add_remark(row, remark)


def is_mobile(phone: str) -> bool:
    kinds = (phonenumbers.PhoneNumberType.MOBILE, phonenumbers.PhoneNumberType.FIXED_LINE_OR_MOBILE)
    return bool(phone) and phonenumbers.number_type(phonenumbers.parse(phone)) in kinds


def details_of(row: Row) -> list[tuple[str, str]]:
    details = {"email": row.email, "employee_id": comparable_id(row), "phone": row.phone}
    return [(field, value) for field, value in details.items() if value]


def identifiers(hire: Hire, email: str) -> set[tuple[str, str]]:
    """What shows that people in different lists are the same."""
    details = {"email": email, "employee_id": comparable_id(hire), "phone": hire.phone_and_name}
    return {(field, value) for field, value in details.items() if value}


def comparable_id(hire: Hire) -> str:
    """An ID such as "New" or "0", or one that is masked, identifies nobody."""
    is_real = re.search("[1-9]", hire.employee_id) and not MASKED.search(hire.employee_id)
    return hire.employee_id.upper() if is_real else ""


def add_remark(row: Row, remark: str) -> None:
    row.remark = f"{row.remark} {remark}".lstrip()
