"""Erasing what an employer told us about a person. Amounts and dates stay, since the ledger needs them."""

import re
from contextlib import suppress
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from chat.masking import mask_identifiers
from chat.turns import SYSTEM
from core.audit import audit
from core.jobs import enqueue
from core.models import Email
from employers import previews
from employers.batches import discard, interrupt, locked_batch
from employers.details import NewClientForm, forget_details
from employers.errors import NotAllowed
from employers.integrations import erase_reference
from employers.invitations import INVITATION_EMAIL, locked_invitation, revoke
from employers.models import Batch, ErasedAddress, Invitation, Member, Organisation, Row
from employers.models.integrations import OrderReference
from employers.models.invitations import KeptCell
from employers.updates import erase_updates


def rows_with(email: str) -> QuerySet[Row]:
    return Row.objects.filter(Q(email=email) | Q(other_email=email))


def export_person(email: str) -> dict[str, list[Any]]:
    email = email.lower()
    told = ("name", "email", "phone", "employee_id", "joining_date", "language")
    of_organisation = [f"organisation__{field}" for field in NewClientForm.base_fields]  # a proprietor's are their own
    return {
        "invitations": list(Invitation.objects.filter(email=email).values("organisation__name", "status", *told)),
        "employers_references": list(OrderReference.objects.filter(invitation__email=email).values("text")),
        "kept_columns": list(KeptCell.objects.filter(invitation__email=email).values("heading", "text")),
        "unsent_lists": list(rows_with(email).values("batch__organisation__name", "other_email", "kept", *told)),
        "memberships": list(Member.objects.filter(email=email).values("email", "joined_at", *of_organisation)),
    }


def erase_person(email: str) -> None:
    """As a candidate, in previews and as a member. It revokes what can be revoked, so call it outside any turn."""
    email = email.lower()
    for invitation in Invitation.objects.filter(Q(email=email) | Q(listed_email=email)):
        if invitation.email == email:
            with suppress(NotAllowed):
                revoke(invitation.pk, actor=SYSTEM)
            erase_invitation(invitation)
        else:  # it went to them by mistake, and is now somebody else's
            ErasedAddress.remember(invitation.organisation_id, [email])
            Invitation.objects.filter(pk=invitation.pk).update(listed_email="")
    erase_rows(rows_with(email), re.compile(re.escape(email), re.IGNORECASE))
    erase_members(Member.objects.filter(email=email))
    Email.objects.filter(recipient=email, template__startswith="employers/").delete()


def erase_unopened(invitation: Invitation, *, actor: str, reason: str) -> None:
    """For someone who writes in. They have no conversation that staff could erase."""
    with locked_invitation(invitation.pk, actor) as (invitation, turn):
        if turn or not invitation.name:
            raise NotAllowed("This invitation is already erased, or has been opened: then erase its conversation.")
        if invitation.is_revocable:
            revoke(invitation.pk, actor=actor)
        erase_invitation(invitation)
        if invitation.email:
            theirs = rows_with(invitation.email).filter(batch__organisation=invitation.organisation_id)
            erase_rows(theirs, re.compile(re.escape(invitation.email), re.IGNORECASE))
        audit(actor, "invitation.erased", invitation, reason=mask_identifiers(reason))


def erase_rows(theirs: QuerySet[Row], address: re.Pattern[str]) -> None:
    previews.forget_sheets_with(address)
    for pk in set(theirs.values_list("batch", flat=True)):
        with locked_batch(pk) as batch:
            rows = theirs.filter(batch=batch)
            if batch.status == Batch.Status.PAYING and rows.filter(verdict=Row.Verdict.READY).exists():
                interrupt([batch], Batch.Interruption.PEOPLE_CHANGED)
            rows.delete()


def erase_invitation(invitation: Invitation) -> None:
    """Unsent emails are kept if the address has another standing invitation, since they may belong to that."""
    addresses = [invitation.email, invitation.listed_email]
    ErasedAddress.remember(invitation.organisation_id, addresses)
    if invitation.phone and not invitation.listed_email:
        erase_listings_by_phone(invitation)
    still_invited = Invitation.objects.standing().filter(email__in=addresses).exclude(pk=invitation.pk).values("email")
    emails = Email.objects.filter(recipient__in=addresses, conversation_id=None, template=INVITATION_EMAIL)
    emails.exclude(sent_at=None, recipient__in=still_invited).delete()
    blank = dict.fromkeys(["name", "email", "listed_email", "phone", "employee_id"], "")
    Invitation.objects.filter(pk=invitation.pk).update(**blank, joining_date=None, remind_at=None)
    invitation.links.all().delete()
    invitation.kept_cells.all().delete()
    erase_reference(invitation)
    erase_updates(invitation)


def erase_listings_by_phone(invitation: Invitation) -> None:
    """Someone who was listed with no email has no account by which `erase_person` would find them."""
    ErasedAddress.remember(invitation.organisation_id, [invitation.phone_and_name])
    if invitation.task_id:  # else it is only being tidied away, and a newer list may rightly have them
        rows = Row.objects.filter(batch__organisation=invitation.organisation_id, phone=invitation.phone)
        theirs = [row.pk for row in rows if row.phone_and_name == invitation.phone_and_name]
        erase_rows(rows.filter(pk__in=theirs), re.compile(r"\W?".join(invitation.phone[-8:])))


@transaction.atomic
def erase_members(members: QuerySet[Member]) -> None:
    for member in members:
        enqueue("employers.wind_up", organisation_id=str(member.organisation_id))
    members.delete()


def close_if_deserted(organisation: Organisation) -> None:
    """Once the last member has gone, nobody is asked for money or documents for a report that no one would read."""
    if organisation.joined_members.exists():
        return
    for batch in organisation.batches.filter(status__in=Batch.UNFINISHED):
        with suppress(NotAllowed):  # it is being sent, and ends when it finds no rows
            discard(batch.pk, actor=SYSTEM)
    with transaction.atomic():
        Organisation.objects.lock(organisation.pk)
        Row.objects.filter(batch__organisation=organisation).delete()
        forget_details(organisation)
    for pk in list(organisation.invitations.standing().values_list("pk", flat=True)):
        with suppress(NotAllowed):  # its checks have begun
            revoke(pk, actor=SYSTEM)
