"""Rows of one list that share an email, an employee ID or a phone number."""

import re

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


def details_of(row: Row) -> list[tuple[str, str]]:
    details = {"email": row.email, "employee_id": comparable_id(row), "phone": row.phone}
    return [(field, value) for field, value in details.items() if value]


def identifiers(hire: Hire, email: str) -> set[tuple[str, str]]:
    """What shows that people in different lists are the same. A family or an agency may share a phone."""
    phone = hire.phone and f"{hire.phone} {hire.name.casefold()}"
    details = {"email": email, "employee_id": comparable_id(hire), "phone": phone}
    return {(field, value) for field, value in details.items() if value}


def comparable_id(hire: Hire) -> str:
    """An ID such as "New" or "0", or one that is masked, identifies nobody."""
    is_real = re.search("[1-9]", hire.employee_id) and not MASKED.search(hire.employee_id)
    return hire.employee_id.upper() if is_real else ""


def add_remark(row: Row, remark: str) -> None:
    row.remark = f"{row.remark} {remark}".lstrip()
