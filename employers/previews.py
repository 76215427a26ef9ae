"""A list as the employer sees it before anything is sent or charged."""

from collections.abc import Sequence

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from bgv.models import Package
from employers.lists.rows import check_rows
from employers.lists.tables import Table
from employers.models import Batch, ErasedAddress, Invitation, Organisation, Row
from employers.organisations import require_trust

STORED_AT_ONCE = 250  # on SQLite, every chat message waits for the transaction before it


def preview_table(organisation: Organisation, table: Table, package: Package, *, may_repeat: bool = False) -> Batch:
    return preview(organisation, check_rows(table, package), table.headings, may_repeat=may_repeat)


def preview(organisation: Organisation, rows: Sequence[Row], headings: list[str], *, may_repeat: bool) -> Batch:
    """Stores the rows with their verdicts. Nothing is sent or charged."""
    require_trust(organisation)
    batch = organisation.batches.create(headings=headings, may_repeat=may_repeat)
    for row in rows:
        row.batch = batch
    for start in range(0, len(rows), STORED_AT_ONCE):
        Row.objects.bulk_create(rows[start : start + STORED_AT_ONCE])
    mark_the_invited(batch, batch.ready_rows)
    batch.status = Batch.Status.PREVIEW
    batch.save()
    return batch


def mark_the_invited(batch: Batch, rows: QuerySet[Row]) -> None:
    """Done again before money is asked for and before sending, since another list may have had them meanwhile."""
    earlier = Invitation.objects.filter(organisation=batch.organisation_id)
    if batch.may_repeat:
        earlier = earlier.standing()
    being_sent = Row.objects.filter(
        batch__organisation=batch.organisation_id, batch__status=Batch.Status.SENDING, verdict=Row.Verdict.READY
    ).exclude(batch=batch)

    is_invited = Exists(earlier.filter(email=OuterRef("email"))) | Q(email__in=being_sent.values("email"))
    if not batch.may_repeat:
        is_invited |= Exists(earlier.filter(listed_email=OuterRef("email")))
        is_invited |= Q(email__in=ErasedAddress.among(batch.organisation_id, rows.values_list("email", flat=True)))
    rows.filter(is_invited).update(verdict=Row.Verdict.DUPLICATE, remark=_("Already invited."))
