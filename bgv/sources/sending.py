"""A request's emails: the first, the reminders, and its return to staff."""

import secrets
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Case, F, When
from django.utils import timezone
from django.utils.translation import gettext as _

from bgv.checks.arrivals import return_to_staff
from bgv.checks.results import begin_check
from bgv.checks.steps import advance, update_wait
from bgv.failure import NotNow
from bgv.models import Mailbox, SourceRequest
from bgv.models.checks import Step
from bgv.models.sources import LINK_LIFETIME, SourceRequestQuerySet
from bgv.sources.requests import check_that_needs_a_source
from chat.replies import buttons, link
from chat.turns import Turn, open_turn
from core.audit import audit
from core.days import start_of
from core.email import queue_email
from core.jobs import enqueue
from core.languages import in_english
from core.models import Email
from core.models.links import digest_of

Status = SourceRequest.Status

TEMPLATE = "bgv/sources/emails/request.txt"
REMINDERS = [timedelta(days=2), timedelta(days=5)]  # after the first email
DAILY_CAP, DAILY_CAP_IF_LISTED = 5, 50  # emails to one mailbox. The rest wait for the next day.
LOOK_AGAIN = timedelta(hours=1)


def follow_up(turn: Turn, request_id: int) -> None:
    """Does whatever is due, so it can be called at any time and any number of times."""
    request = SourceRequest.objects.filter(pk=request_id, status__in=[Status.SCHEDULED, Status.SENT]).first()
    if request is None:
        return
    try:
        request.about = check_that_needs_a_source(turn, request.about)
    except NotNow:
        request.close(Status.CANCELLED)
        return
    if not request.task.simulated:  # the sandbox neither uses up a real recipient's cap, nor opts them out
        request.mailbox = request.mailbox or Mailbox.objects.of(request.recipient)
    if request.mailbox and request.mailbox.opted_out_at:
        close_and_return(turn, request, Status.OPTED_OUT, "This recipient has opted out of our emails.")
    elif request.has_expired:
        close_and_return(
            turn, request, Status.UNANSWERED, f"The source did not answer within {LINK_LIFETIME.days} days."
        )
    elif request.is_outdated:
        close_and_return(turn, request, Status.CANCELLED, "The source's entry in the directory was changed or retired.")
    elif request.due_at and request.due_at <= timezone.now():
        due_at = send_or_wait(turn, request)
        request.due_at = min(filter(None, [due_at, request.expires_at]), default=None)
        request.save()
        update_wait(request.about)


def send_or_wait(turn: Turn, request: SourceRequest) -> datetime | None:
    """Returns when to look at it again, or None to wait for the candidate's permission."""
    check = request.about
    if not check.may_contact_source:
        allowed_from = check.type.may_contact_from(check)
        return start_of(allowed_from) if allowed_from else None
    if check.step == Step.ON_HOLD:
        return timezone.now() + LOOK_AGAIN
    if request.mailbox and not count_email(request.mailbox, DAILY_CAP_IF_LISTED if request.source else DAILY_CAP):
        return start_of(timezone.localdate() + timedelta(days=1))
    return send(turn, request)


def count_email(mailbox: Mailbox, cap: int) -> bool:
    """Whether one more may go today. One statement decides, since other conversations write to the same mailbox."""
    today = timezone.localdate()
    has_room = Mailbox.objects.filter(pk=mailbox.pk, opted_out_at=None).exclude(
        counted_on=today, emails_that_day__gte=cap
    )
    counted = Case(When(counted_on=today, then=F("emails_that_day") + 1), default=1)
    return bool(has_room.update(emails_that_day=counted, counted_on=today))


def send(turn: Turn, request: SourceRequest) -> datetime:
    """Returns when the next reminder, or else the expiry, is due. After an outage, two reminders do not go together."""
    now, is_reminder = timezone.now(), request.sent_at is not None
    if is_reminder:
        request.reminders += 1
    else:
        advance(begin_check(turn, request.about), Step.WITH_SOURCE)
        request.token = secrets.token_urlsafe(32)
        request.status, request.digest = Status.SENT, digest_of(request.token)
    request.sent_at = request.sent_at or now
    next_at = min(at for after in [*REMINDERS, LINK_LIFETIME] if (at := request.sent_at + after) > now)
    if request.task.simulated:
        if not is_reminder:
            offer_to_play_the_source(turn, request)
    else:
        queue_request_email(request, expires_at=next_at)
    action = "source.reminded" if is_reminder else "source.asked"
    audit(turn.actor, action, request.about, conversation_id=turn.conversation.pk)
    return next_at


@in_english()
def queue_request_email(request: SourceRequest, *, expires_at: datetime) -> None:
    assert request.mailbox
    context = {
        "source_request": request,
        "task": request.task,
        "link": settings.PUBLIC_URL + request.get_absolute_url(),
        "opt_out": settings.PUBLIC_URL + request.mailbox.get_absolute_url(),
    }
    email = queue_email(
        request.recipient, TEMPLATE, context, conversation_id=request.task.conversation_id, expires_at=expires_at
    )
    request.emails.add(email)


def offer_to_play_the_source(turn: Turn, request: SourceRequest) -> None:
    text = _("%s: a real check would now email its source. This one is simulated, so you can answer in their place.")
    turn.say(
        buttons(text % request.about.label, link(_("Answer as this source"), request.get_absolute_url(), lasting=True))
    )


def close_and_return(turn: Turn, request: SourceRequest, status: SourceRequest.Status, reason: str) -> None:
    request.close(status)
    return_to_staff(turn, request.about, reason)


def queue_follow_ups(requests: SourceRequestQuerySet) -> None:
    for request_id, conversation_id in requests.values_list("pk", "about__task__conversation"):
        enqueue("bgv.follow_up_source", conversation_id=conversation_id, request_id=request_id)


@transaction.atomic
def opt_out(mailbox: Mailbox) -> None:
    """It holds from this moment. Jobs then give each open request back to staff, under its own conversation's lock."""
    if Mailbox.objects.filter(pk=mailbox.pk, opted_out_at=None).update(opted_out_at=timezone.now()):
        requests = SourceRequest.objects.open().filter(mailbox=mailbox)
        requests.hold_back_emails()
        queue_follow_ups(requests)


def opt_in(mailbox: Mailbox) -> None:
    Mailbox.objects.filter(pk=mailbox.pk).update(opted_out_at=None)


def report_refused_request(sender: type[Email], email: Email, **_signal: object) -> None:
    if email.template != TEMPLATE or email.conversation_id is None:
        return
    with open_turn(email.conversation_id) as turn:
        if request := SourceRequest.objects.open().filter(emails=email).first():
            close_and_return(turn, request, Status.UNDELIVERED, "The mail server refused the email to the source.")
