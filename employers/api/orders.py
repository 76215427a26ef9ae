"""What a client's key can do. An order is an invitation: it is paid from credit and shown on the board."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from bgv.models import Package
from bgv.money import format_amount
from bgv.partners import requesting
from bgv.partners.results import NotApplied, Result
from bgv.reports.sharing import Copy
from core.signin import count_email_to
from employers import batches, invitations, previews
from employers.board import OVER
from employers.credit import available_credit
from employers.errors import NotAllowed
from employers.integrations import was_erased
from employers.models import Invitation, Organisation, Row
from employers.organisations import obstacle_to_inviting


def known_packages(organisation: Organisation) -> QuerySet[Package]:
    """With those since retired or taken from it, so that an order that was made before can still be repeated."""
    return organisation.visible_packages | Package.objects.filter(pk__in=organisation.invitations.values("package"))


@transaction.atomic
def order(
    organisation: Organisation, *, reference: str, package: Package | None = None, actor: str, **person: Any
) -> tuple[Invitation, bool]:
    """Idempotent: returns the invitation with this reference, and whether it is new. A refusal stores nothing."""
    organisation = Organisation.objects.lock(organisation.pk)
    if earlier := organisation.invitations.filter(reference__text=reference).first():
        ordered = {field: getattr(earlier, field) for field in person} | {"email": earlier.listed_email}
        if person != ordered or package not in (None, earlier.package):
            raise NotApplied(Result.CONFLICT, _("That reference belongs to an order with other details."))
        return earlier, False
    if was_erased(organisation, reference):
        raise NotApplied(Result.TOO_LATE, _("The data of the order with that reference has been erased."))
    if obstacle := obstacle_to_inviting(organisation):
        raise NotApplied(Result.UNAVAILABLE, obstacle)
    package = package or organisation.packages_on_sale.first()  # the one that the Invite page offers first
    if package is None or not organisation.packages_on_sale.contains(package):
        raise NotApplied(Result.UNAVAILABLE, _("That package is no longer sold."))
    invitation = invite_now(organisation, Row(number=1, package=package, price=package.price, **person), actor)
    organisation.references.create(invitation=invitation, text=reference)
    return invitation, True


def invite_now(organisation: Organisation, row: Row, actor: str) -> Invitation:
    """As a list of one, confirmed and sent at once. Nobody sees its preview, so what that would change is refused."""
    email = row.email
    batch = previews.preview_person(organisation, row)
    row = batch.rows.get()
    if row.verdict != Row.Verdict.READY or row.email != email:
        raise NotApplied(Result.CONFLICT, row.remark)
    if (credit := available_credit(organisation)) < row.price:
        sums = {"price": format_amount(row.price), "credit": format_amount(credit)}
        raise NotApplied(Result.NO_CREDIT, _("It costs %(price)s, and you have %(credit)s of credit to spend.") % sums)
    if email:
        count_email_to(email)
    batches.confirm(batch.pk, actor=actor)
    batch.refresh_from_db()
    batches.send_some_rows(batch)
    return batch.invitations.get()


def cancel_order(invitation: Invitation, *, actor: str) -> None:
    """Changes nothing if it has ended."""
    try:
        invitations.revoke(invitation.pk, actor=actor)
    except NotAllowed:
        if Invitation.objects.standing().contains(invitation):
            raise NotApplied(Result.TOO_LATE, _("Its checks have begun, so it cannot be cancelled.")) from None


def open_report(invitation: Any, *, actor: str) -> Copy:
    """For one of `board.candidates`."""
    if invitation.step in OVER:
        raise NotApplied(Result.TOO_LATE, _("The order has ended, or its report is no longer shared."))
    if invitation.task is None:
        raise NotApplied(Result.TOO_EARLY, _("The candidate has not opened their link."))
    return requesting.open_report(invitation.task, actor)
