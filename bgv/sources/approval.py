"""What staff can do about a check's source: approve an email, write to an address of their own, or call it off."""

from django.db.models import TextChoices
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from bgv.checks.results import begin_check
from bgv.failure import NotNow
from bgv.models import Check, Evidence, Mailbox, Source, SourceRequest
from bgv.sources.directory import entries_for
from bgv.sources.requests import check_that_needs_a_source, confirmed_contact, open_request, schedule
from bgv.sources.sending import close_and_return
from chat.turns import Turn
from core.audit import audit

Status = SourceRequest.Status


class Assurance(TextChoices):
    """What staff know of an address that is not the directory's."""

    UNCONFIRMED = "unconfirmed", gettext_lazy("No: I have only the word of whoever gave it")
    CONFIRMED = "confirmed", gettext_lazy("Yes: I found or confirmed it myself")
    LISTED = "listed", gettext_lazy("Yes, and add it to the directory (not for a referee)")


def approve_request(turn: Turn, request: SourceRequest, *, assurance: str) -> None:
    request = SourceRequest.objects.get(pk=request.pk)
    request.about = check = check_that_needs_a_source(turn, request.about)
    if request.status != Status.NEEDS_APPROVAL:
        raise NotNow("This email is not waiting for approval.")
    if request.is_outdated:
        raise NotNow("Its entry in the directory has been changed or retired. Write to another address instead.")
    if not check.task.simulated and Mailbox.objects.of(request.recipient).opted_out_at:
        raise NotNow("This recipient has opted out of our emails. Call them, or write to another address.")
    if assurance != Assurance.UNCONFIRMED and request.source is None:
        request.vouched_by = Evidence.VouchedBy.STAFF
        if assurance == Assurance.LISTED:
            request.source, request.vouched_by = list_source(turn, request), Evidence.VouchedBy.DIRECTORY
    begin_check(turn, check)
    request.approved_by = turn.actor
    schedule(turn, request)
    outcome = Evidence.VouchedBy(request.vouched_by).label
    audit(turn.actor, "source.approved", check, conversation_id=turn.conversation.pk, outcome=outcome)


def approve_listed(turn: Turn, request: SourceRequest) -> None:
    """The directory's contact is confirmed already, so staff judge only whether to write to it."""
    approve_request(turn, request, assurance=Assurance.UNCONFIRMED)


def list_source(turn: Turn, request: SourceRequest) -> Source:
    """Under the name in the claim. An entry that exists is changed only in the directory, where staff can see it."""
    check = request.about
    contact, kind = check.type.contact(check), check.type.source_kind
    if contact is None or kind not in Source.Kind.values:
        raise NotNow("The directory lists only employers and institutions.")
    details = {"email": request.email, "confirmed_by": turn.actor}
    entry, is_new = Source.objects.get_or_create(
        kind=kind, name=contact.name, place="", simulated=check.task.simulated, defaults=details
    )
    if entry.email != request.email or entry.is_retired:
        raise NotNow("The directory has an entry of this name already. Change it there, or don't add this one.")
    if is_new:
        audit(turn.actor, "source.added", entry)
    return entry


def write_to_source(turn: Turn, check: Check, *, email: str, assurance: str) -> None:
    """It takes the place of any open request, whose link stops working."""
    check = check_that_needs_a_source(turn, check)
    if check.type.contact(check) is None:
        raise NotNow("This check has no source to write to.")
    check.source_requests.cancel()
    listed = entries_for(check).filter(email__iexact=email)
    entry = listed.first() if assurance != Assurance.UNCONFIRMED and listed.count() == 1 else None
    contact = confirmed_contact(entry) if entry else {"email": email, "vouched_by": Evidence.VouchedBy.CANDIDATE}
    approve_request(turn, open_request(check, **contact), assurance=assurance)


def call_off_request(turn: Turn, request: SourceRequest) -> None:
    if not SourceRequest.objects.open().filter(pk=request.pk).exists():
        raise NotNow("This request has already ended.")
    close_and_return(turn, request, Status.CANCELLED, _("Staff called off the request to the source."))
    audit(turn.actor, "source.called_off", request.about, conversation_id=turn.conversation.pk)
