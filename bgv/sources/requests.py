"""Opening a request to a source, and whether staff must approve it first."""

from contextlib import suppress
from typing import Any

from django.db import transaction
from django.utils import timezone

from bgv.checks.results import current_check
from bgv.checks.routing import provider_for
from bgv.checks.steps import update_wait
from bgv.failure import NotNow
from bgv.models import Check, Consent, Evidence, Restore, Source, SourceRequest, Task
from bgv.registry import SANDBOX, STAFF
from bgv.sources.directory import likely_entry, picked_entry
from chat.turns import Turn

Status = SourceRequest.Status


def is_ours_to_ask(check: Check) -> bool:
    return not check.is_decided and check.provider in (STAFF, SANDBOX)


def check_that_needs_a_source(turn: Turn, check: Check) -> Check:
    """The check as it is under the lock. Raises `NotNow` once there is no consent, or no need, to ask anyone."""
    check = current_check(turn, check)
    if not is_ours_to_ask(check):
        raise NotNow("This check has been decided, or is made by a provider or a partner.")
    return check


def contact_sources(turn: Turn) -> None:
    """Call this when staff get checks, and when the candidate allows or forbids a contact. A repeat changes nothing."""
    task = turn.conversation.task
    for request in SourceRequest.objects.filter(about__task=task, status__in=[Status.SCHEDULED, Status.SENT]):
        if request.status == Status.SCHEDULED:
            schedule(turn, request)
        elif not request.about.may_contact_source:
            ask_again_later(request)
    for check in task.checks.undecided().filter(provider=STAFF, source_requests=None):
        with suppress(NotNow):
            open_first_request(turn, check_that_needs_a_source(turn, check))
    for check in task.checks.undecided():
        update_wait(check)


def open_first_request(turn: Turn, check: Check) -> None:
    """With no address to write to, the check is left for staff to find one."""
    picked, contact = picked_entry(check), check.type.contact(check)
    if entry := picked or likely_entry(check):
        request = open_request(check, **confirmed_contact(entry))
        if picked and may_write_at_once(check.task):
            schedule(turn, request)
    elif contact and contact.email:
        open_request(check, email=contact.email, vouched_by=Evidence.VouchedBy.CANDIDATE)


def may_write_at_once(task: Task) -> bool:
    """To an entry that the candidate picked. Otherwise anyone could make us write to a stranger's employer."""
    consent = task.consent
    if not (task.requester and task.email_is_confirmed and consent and consent.covers_sources):
        return False
    if is_in_doubt(consent):
        return False
    return not Restore.objects.filter(created_at__gt=consent.given_at).exists()  # a withdrawal may have been lost


def is_in_doubt(consent: Consent) -> bool:
    """A requester who held the link could have given the consent, and an email of their own."""
    return consent.task.requester_held_link and not consent.confirmed_at


def will_write_at_once(task: Task) -> bool:
    """Whether ordering the checks would email a source, and so begin one. No check exists yet."""
    checks = [Check(task=task, kind=kind, number=number) for kind, number in task.slots]
    return may_write_at_once(task) and any(
        provider_for(task, check.kind) == STAFF and picked_entry(check) and check.may_contact_source for check in checks
    )


def confirmed_contact(entry: Source) -> dict[str, Any]:
    return {"source": entry, "email": entry.email, "vouched_by": Evidence.VouchedBy.DIRECTORY}


def open_request(check: Check, **contact: Any) -> SourceRequest:
    """Nothing is sent until it is scheduled."""
    return check.source_requests.create(status=Status.NEEDS_APPROVAL, **contact)


def schedule(turn: Turn, request: SourceRequest) -> None:
    """A job sends it, so that no turn holds the locks of two mailboxes."""
    request.status, request.due_at = Status.SCHEDULED, timezone.now()
    request.save()
    turn.enqueue("bgv.follow_up_source", request_id=request.pk)


def ask_again_later(request: SourceRequest) -> None:
    """Ends it. Another email needs approval, so that a candidate who changes their mind cannot cause many."""
    request.close(Status.CANCELLED)
    open_request(request.about, source=request.source, email=request.email, vouched_by=request.vouched_by)


def hold_requests_after_restore() -> int:
    """The backup knows of no withdrawal since it was made, so staff approve each anew. Nothing else runs yet."""
    going_on = list(SourceRequest.objects.filter(status__in=[Status.SCHEDULED, Status.SENT]))
    for request in going_on:
        with transaction.atomic():
            ask_again_later(request)
    return len(going_on)
