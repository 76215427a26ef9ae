"""A list as the employer sees it before anything is sent or charged."""

from collections.abc import Sequence

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from employers.models import Batch, ErasedAddress, Invitation, Organisation, Row
from employers.organisations import require_trust

STORED_AT_ONCE = 250  # on SQLite, every chat message waits for the transaction before it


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
    earlier, email = Invitation.objects.filter(organisation=batch.organisation_id), OuterRef("email")
    if batch.may_repeat:
        invited = rows.filter(Exists(earlier.standing().filter(email=email)))
    else:
        is_erased = Q(email__in=ErasedAddress.among(batch.organisation_id, rows.values_list("email", flat=True)))
        invited = rows.filter(
            Exists(earlier.filter(email=email)) | Exists(earlier.filter(listed_email=email)) | is_erased
        )
    invited.update(verdict=Row.Verdict.DUPLICATE, remark=_("Already invited."))
