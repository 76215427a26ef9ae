"""A list as the employer sees it before anything is sent or charged."""

import re
from collections.abc import Sequence
from dataclasses import asdict
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Upper
from django.db.models.lookups import In
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from bgv.models import Package
from chat.masking import mask_identifiers
from employers.errors import NotAllowed
from employers.lists.columns import Chosen, describe_columns, guess_columns, label_columns, remarks_on
from employers.lists.repeats import identifiers
from employers.lists.rows import check_rows
from employers.lists.tables import Table
from employers.models import Batch, ErasedAddress, Invitation, Organisation, Row, Sheet
from employers.organisations import require_approval

STORED_AT_ONCE = 250  # on SQLite, every chat message waits for the transaction before it
SHEET_LIFETIME = timedelta(hours=2)  # short, as unused columns may hold anything about a person
SHEETS_KEPT = 5  # for an organisation
SHEET_GONE = gettext_lazy("This list's columns can no longer be changed. To use others, give the list again.")


def preview_table(organisation: Organisation, table: Table, package: Package) -> Batch:
    chosen, guesses = guess_columns(table)
    batch = store_rows(organisation, check_rows(table, chosen, package))
    Sheet.objects.create(
        batch=batch, package=package, table=asdict(table), labels=label_columns(table, chosen), chosen=chosen
    )
    forget_older_sheets(organisation)
    explain_reading(batch, table, chosen, guesses)
    batch.move(Batch.Status.PREVIEW)
    return batch


def preview_person(organisation: Organisation, row: Row) -> Batch:
    batch = store_rows(organisation, [row], may_repeat=True)
    batch.move(Batch.Status.PREVIEW)
    return batch


def change_columns(sheet: Sheet, chosen: Chosen) -> None:
    """The new rows are stored aside and swapped in at once, so that nobody sees or confirms half of each list."""
    table = Table.from_dict(sheet.table)
    draft = store_rows(sheet.batch.organisation, check_rows(table, chosen, sheet.package))
    try:
        with transaction.atomic():
            Organisation.objects.lock(draft.organisation_id)
            if not changeable_sheets().filter(pk=sheet.pk).update(chosen=chosen):
                raise NotAllowed(SHEET_GONE)
            batch = Batch.objects.get(pk=sheet.batch_id)
            batch.rows.all().delete()
            draft.rows.update(batch=batch)
            explain_reading(batch, table, chosen, guesses=[])
            batch.save()
    finally:
        draft.delete()


def store_rows(organisation: Organisation, rows: Sequence[Row], *, may_repeat: bool = False) -> Batch:
    """In a new batch, which nobody can confirm yet."""
    require_approval(organisation)
    batch = organisation.batches.create(may_repeat=may_repeat)
    for row in rows:
        row.batch = batch
    for start in range(0, len(rows), STORED_AT_ONCE):
        Row.objects.bulk_create(rows[start : start + STORED_AT_ONCE])
    mark_already_invited(batch, batch.ready_rows)
    return batch


def explain_reading(batch: Batch, table: Table, chosen: Chosen, guesses: list[str]) -> None:
    batch.headings = list(map(mask_identifiers, describe_columns(table, chosen)))
    batch.remarks = list(map(mask_identifiers, [*guesses, *remarks_on(table, chosen)]))


def mark_already_invited(batch: Batch, rows: QuerySet[Row]) -> None:
    """Done again before money is asked for and before sending, since another list may have had them meanwhile."""
    invitations = Invitation.objects.filter(organisation=batch.organisation_id)
    earlier = invitations.current() if batch.may_repeat else invitations.exclude(status=Invitation.Status.STOPPED)
    being_sent = Row.objects.filter(
        batch__organisation=batch.organisation_id, batch__status=Batch.Status.SENDING, verdict=Row.Verdict.READY
    ).exclude(batch=batch)

    is_invited = Q(Exists(earlier.filter(email=OuterRef("email")))) | Q(email__in=being_sent.values("email"))
    if not batch.may_repeat:
        is_invited |= Q(Exists(earlier.filter(listed_email=OuterRef("email"))))
        is_invited |= Q(email__in=ErasedAddress.among(batch.organisation_id, rows.values_list("email", flat=True)))
    rows.filter(is_invited).update(verdict=Row.Verdict.DUPLICATE, remark=_("Already invited."))

    # One that was revoked or expired cost nothing, and a wrong address is the usual reason.
    unspent = (Invitation.Status.REVOKED, Invitation.Status.EXPIRED)
    mark_invited_at_another_address(rows, earlier.exclude(batch=batch).exclude(status__in=unspent), being_sent)


def mark_invited_at_another_address(rows: QuerySet[Row], *invited: QuerySet[Invitation] | QuerySet[Row]) -> None:
    """Someone whose email has changed between two lists is known by their other details."""
    ready = rows.filter(verdict=Row.Verdict.READY)
    shares_a_detail = (
        Q(email__in=ready.exclude(other_email="").values("other_email"))
        | Q(phone__in=ready.exclude(phone="").values("phone"))
        | In(Upper("employee_id"), ready.exclude(employee_id="").values(upper=Upper("employee_id")))
    )
    known = {
        mark for people in invited for hire in people.filter(shares_a_detail) for mark in identifiers(hire, hire.email)
    }
    if not known:
        return
    remarks = {
        "employee_id": _("Someone with this employee ID is already invited, at another email."),
        "email": _("Already invited, at their other email."),
        "phone": _("Someone with this name and phone number is already invited, at another email."),
    }
    advice = _("If that address is wrong, correct it on their page.")
    matches = [(row.pk, {field for field, _value in known & identifiers(row, row.other_email)}) for row in ready]
    for field, remark in remarks.items():
        found = ready.filter(pk__in=[pk for pk, fields in matches if field in fields])
        found.update(verdict=Row.Verdict.DUPLICATE, remark=f"{remark} {advice}")


def changeable_sheets() -> QuerySet[Sheet]:
    """Without their tables, which are large."""
    recent = Sheet.objects.filter(created_at__gte=timezone.now() - SHEET_LIFETIME)
    return recent.filter(batch__status=Batch.Status.PREVIEW).defer("table")


def forget_sheet(batch: Batch) -> None:
    Sheet.objects.filter(batch=batch).delete()


def forget_sheets_with(email: str) -> None:
    """Every sheet that has the address in any column."""
    address = re.compile(re.escape(email), re.IGNORECASE)
    for pk, table in Sheet.objects.values_list("pk", "table").iterator(chunk_size=1):
        if address.search(str(table)):
            Sheet.objects.filter(pk=pk).delete()


def forget_older_sheets(organisation: Organisation) -> None:
    latest_first = Sheet.objects.filter(batch__organisation=organisation).order_by("-pk").values_list("pk", flat=True)
    Sheet.objects.filter(pk__in=list(latest_first[SHEETS_KEPT:])).delete()
