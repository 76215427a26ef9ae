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
from employers.lists.columns import (
    Chosen,
    describe_columns,
    guess_columns,
    is_email_undecided,
    label_columns,
    remarks_on,
)
from employers.lists.repeats import add_remark, drop_shared_emails, identifiers, is_mobile
from employers.lists.rows import check_rows
from employers.lists.spare_columns import MOST_KEPT, cells_by_row, spare_columns
from employers.lists.tables import Table
from employers.models import Batch, ErasedAddress, Invitation, Organisation, Row, Sheet
from employers.organisations import require_approval

STORED_AT_ONCE = 250  # on SQLite, every chat message waits for the transaction before it
SHEET_LIFETIME = timedelta(hours=2)  # short, as unused columns may hold anything about a person
SHEETS_KEPT = 5  # for an organisation
SHEET_GONE = gettext_lazy("This list's columns can no longer be changed. To use others, give the list again.")


def preview_table(organisation: Organisation, table: Table, package: Package, language: str = "") -> Batch:
    own_packages = organisation.private_packages.all()
    chosen, guesses = guess_columns(table, own_packages)
    # Until the employer says which email is meant, nobody is taken to have only a phone.
    unread = {"phone"} if is_email_undecided(table, chosen) else set()
    read = {field: letter for field, letter in chosen.items() if field not in unread}
    batch = store_rows(organisation, check_rows(table, read, package, own_packages), language)
    Sheet.objects.create(
        batch=batch,
        package=package,
        language=language,
        table=asdict(table),
        labels=label_columns(table, chosen),
        chosen=chosen,
        spare=spare_columns(table, chosen),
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
    organisation = sheet.batch.organisation
    rows = check_rows(table, chosen, sheet.package, organisation.private_packages.all())
    draft = store_rows(organisation, rows, sheet.language)
    spare = spare_columns(table, chosen)
    try:
        with transaction.atomic():
            Organisation.objects.lock(draft.organisation_id)
            if not changeable_sheets().filter(pk=sheet.pk).update(chosen=chosen, spare=spare):
                raise NotAllowed(SHEET_GONE)
            batch = Batch.objects.get(pk=sheet.batch_id)
            batch.rows.all().delete()
            draft.rows.update(batch=batch)
            explain_reading(batch, table, chosen, guesses=[])
            batch.save()
    finally:
        draft.delete()


def keep_columns(batch: Batch, letters: Sequence[str]) -> None:
    """Copies the ticked columns from the sheet to the rows that are to be invited. Hold the organisation's lock."""
    if not letters:
        return
    sheet = changeable_sheets().filter(batch=batch).defer(None).first()
    if sheet is None:
        raise NotAllowed(_("We no longer have this list's other columns. To keep them, give the list again."))
    allowed = [letter for letter, column in sheet.spare.items() if column["may_keep"]]
    if not set(letters) <= set(allowed):
        raise NotAllowed(_("One of the columns that you ticked cannot be kept, so nothing was confirmed."))
    if len(set(letters)) > MOST_KEPT:
        raise NotAllowed(_("You can keep %d columns at most, so nothing was confirmed.") % MOST_KEPT)
    cells, rows = cells_by_row(Table.from_dict(sheet.table), letters), list(batch.ready_rows)
    for row in rows:
        row.kept = cells[row.number]
    batch.headings.append(
        _("Kept: %s") % ", ".join(sheet.spare[letter]["heading"] for letter in dict.fromkeys(letters))
    )
    batch.save(update_fields=["headings"])
    # An upsert, as `bulk_update` takes several times as long.
    Row.objects.bulk_create(rows, update_conflicts=True, unique_fields=["id"], update_fields=["kept"])


def store_rows(
    organisation: Organisation, rows: Sequence[Row], language: str = "", *, may_repeat: bool = False
) -> Batch:
    """In a new batch, which nobody can confirm yet. `language` is for the rows that name none."""
    require_approval(organisation)
    drop_others_emails(organisation, rows)
    note_shared_phones(organisation, rows)
    batch = organisation.batches.create(may_repeat=may_repeat)
    for row in rows:
        row.batch, row.language = batch, row.language or language
    for start in range(0, len(rows), STORED_AT_ONCE):
        Row.objects.bulk_create(rows[start : start + STORED_AT_ONCE])
    mark_already_invited(batch, batch.ready_rows)
    return batch


def drop_others_emails(organisation: Organisation, rows: Sequence[Row]) -> None:
    """A member's address, or one that was given for someone else before, would let the wrong person in."""
    members = set(organisation.members.values_list("email", flat=True))
    for row in rows:
        if row.verdict == Row.Verdict.READY and row.email in members and is_mobile(row.phone):
            add_remark(row, _("Their email belongs to a member of your organisation, so it is not used."))
            row.email = ""
    with_both = [row for row in rows if row.email and row.phone]
    earlier = organisation.invitations.current().filter(email__in=[row.email for row in with_both])
    drop_shared_emails(with_both, earlier.only("name", "email", "phone", "organisation"))


def note_shared_phones(organisation: Organisation, rows: Sequence[Row]) -> None:
    """It may be a relative's phone, or the same person with their name spelt another way."""
    with_only_phone = [row for row in rows if row.verdict == Row.Verdict.READY and row.has_only_phone]
    earlier = organisation.invitations.current().filter(phone__in=[row.phone for row in with_only_phone])
    names = dict(earlier.values_list("phone", "name"))
    for row in with_only_phone:
        if names.get(row.phone, row.name).casefold() != row.name.casefold():
            add_remark(row, _("Someone with another name is already invited with this phone number."))


def explain_reading(batch: Batch, table: Table, chosen: Chosen, guesses: list[str]) -> None:
    batch.headings = list(map(mask_identifiers, describe_columns(table, chosen)))
    batch.remarks = list(map(mask_identifiers, [*guesses, *remarks_on(table, chosen)]))


def leave_out_private_packages(batch: Batch) -> None:
    """Since the preview was made, staff may have taken a package away from this organisation."""
    gone = batch.ready_rows.exclude(package__in=batch.organisation.visible_packages)
    gone.update(verdict=Row.Verdict.PROBLEM, remark=_("Their package is no longer on offer."))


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
    is_invited = (is_invited & ~Q(email="")) | Q(pk__in=invited_by_phone(batch, rows, earlier, being_sent))
    rows.filter(is_invited).update(verdict=Row.Verdict.DUPLICATE, remark=_("Already invited."))

    # One that was revoked or expired cost nothing, and a wrong address is the usual reason.
    unspent = (Invitation.Status.REVOKED, Invitation.Status.EXPIRED)
    mark_invited_at_another_address(rows, earlier.exclude(batch=batch).exclude(status__in=unspent), being_sent)


def invited_by_phone(batch: Batch, rows: QuerySet[Row], *invited: QuerySet[Invitation] | QuerySet[Row]) -> list[int]:
    """The ids of rows with no email, whose name and phone number together have been invited."""
    with_only_phone = list(rows.filter(email="").only("name", "phone", "batch"))
    if not with_only_phone:
        return []
    phones = [row.phone for row in with_only_phone]
    known = {hire.phone_and_name for people in invited for hire in people.filter(phone__in=phones)}
    if not batch.may_repeat:
        known.update(ErasedAddress.among(batch.organisation_id, [row.phone_and_name for row in with_only_phone]))
    return [row.pk for row in with_only_phone if row.phone_and_name in known]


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
        "employee_id": _("Someone with this employee ID is already invited, at another email or with none."),
        "email": _("Already invited, at their other email."),
        "phone": _("Someone with this name and phone number is already invited, at another email or with none."),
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


def forget_sheets_with(address: re.Pattern[str]) -> None:
    """Every sheet that has the email address or phone number in any column."""
    for pk, table in Sheet.objects.values_list("pk", "table").iterator(chunk_size=1):
        if address.search(str(table)):
            Sheet.objects.filter(pk=pk).delete()


def forget_older_sheets(organisation: Organisation) -> None:
    latest_first = Sheet.objects.filter(batch__organisation=organisation).order_by("-pk").values_list("pk", flat=True)
    Sheet.objects.filter(pk__in=list(latest_first[SHEETS_KEPT:])).delete()
