"""An invitation's life after it is paid for: its emails, and the ways in which it ends."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID, uuid4

from django.db import transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from bgv.models import Task
from bgv.reports.issuing import record_name_review
from bgv.states import State
from bgv.steps.ending import cancel_task
from chat.masking import mask_identifiers
from chat.turns import PERSON, SYSTEM, Turn, open_turn
from core.audit import audit
from core.email import compose_email, queue_emails
from core.jobs import enqueue
from core.limits import RateLimit
from core.models import Email
from core.signin import count_email_to
from employers.credit import return_price
from employers.errors import NotAllowed
from employers.integrations import notify_client
from employers.lists.repeats import is_mobile
from employers.models import Invitation, InvitationLink, Organisation
from employers.organisations import may_send_email, require_email

INVITATION_EMAIL = "employers/emails/invitation.txt"
LIFETIME = InvitationLink.LIFETIME
TIME_TO_FINISH = timedelta(days=7)  # after the candidate's latest step, so nobody is cut off half-way
REMINDER_GAPS = (timedelta(days=2), timedelta(days=3), timedelta(days=5))
RESENDS = RateLimit("invitation-emails", 10, per=timedelta(days=1))

Status = Invitation.Status


@contextmanager
def locked_invitation(pk: UUID, actor: str) -> Iterator[tuple[Invitation, Turn | None]]:
    """Locks its conversation, if it has one, and then its organisation."""
    invitations = Invitation.objects.select_related("organisation", "task")
    while True:
        seen = invitations.get(pk=pk)
        with open_turn(seen.task.conversation_id, actor) if seen.task else transaction.atomic() as turn:
            Organisation.objects.lock(seen.organisation_id)
            invitation = invitations.get(pk=pk)
            if invitation.task_id == seen.task_id:  # else its link was opened or its address corrected meanwhile
                yield invitation, turn
                return


# Emails


def email_links(invitations: Sequence[Invitation], *, is_reminder: bool = False) -> None:
    """Sends each candidate a new link. Only its digest is kept."""
    links, emails = [], []
    drafts: dict[
        tuple[UUID, int, datetime, str], Email
    ] = {}  # rendering each email would take longer than all the rest
    name_mark, token_mark = uuid4().hex, uuid4().hex
    url = InvitationLink.url_for(token_mark)
    for invitation in invitations:
        if not may_send_email(invitation.organisation):
            continue
        language = invitation.current_language
        terms = (invitation.organisation_id, invitation.package_id, invitation.expires_at, language)
        if terms not in drafts:
            unnamed = copy(invitation)
            unnamed.name = name_mark
            context = {"invitation": unnamed, "link": url, "is_reminder": is_reminder}
            with translation.override(language):
                drafts[terms] = compose_email("", INVITATION_EMAIL, context, None)
        link, token = InvitationLink.with_new_token(invitation=invitation)
        link.email = Email(
            conversation_id=invitation.task.conversation_id if invitation.task else None,
            template=INVITATION_EMAIL,
            recipient=invitation.email,
            subject=drafts[terms].subject.replace(name_mark, invitation.name),
            body=drafts[terms].body.replace(token_mark, token).replace(name_mark, invitation.name),
            expires_at=link.expires_at,
        )
        links.append(link)
        emails.append(link.email)
    queue_emails(emails)
    InvitationLink.objects.bulk_create(links)


def cancel_emails(invitation: Invitation) -> None:
    """Those that are still waiting for the mail server."""
    invitation.emails.sendable().update(expires_at=timezone.now())


def email_again(invitation: Invitation) -> None:
    RESENDS.spend(invitation.pk)
    count_email_to(invitation.email)
    email_links([invitation])


def next_reminder(reminders_sent: int) -> datetime | None:
    return timezone.now() + REMINDER_GAPS[reminders_sent] if reminders_sent < len(REMINDER_GAPS) else None


def resend(pk: UUID, *, actor: str) -> None:
    """The candidate's conversation and earlier links stay as they are."""
    with locked_invitation(pk, actor) as (invitation, _turn):
        if invitation.has_only_phone:
            raise NotAllowed("This person has no email, so you pass on their link yourself.")
        require_email(invitation.organisation)
        if not invitation.is_unanswered:
            raise NotAllowed("This invitation is no longer waiting for the candidate.")
        invitation.expires_at = timezone.now() + LIFETIME
        invitation.save()
        email_again(invitation)
        audit(actor, "invitation.resent", invitation)


def correct_address(pk: UUID, email: str, *, actor: str) -> None:
    """Whoever reads the old address loses its links, and any conversation that they opened is cancelled."""
    with locked_invitation(pk, actor) as (invitation, turn):
        require_email(invitation.organisation)
        if not invitation.is_before_consent:
            raise NotAllowed("An address can be corrected only before the candidate consents.")
        if invitation.organisation.invitations.standing().filter(email=email).exists():
            raise NotAllowed(f"{email} has already been invited.")
        # As in a list. The employer would hold the link, and the report would not say so.
        if is_mobile(invitation.phone) and invitation.organisation.members.filter(email=email).exists():
            raise NotAllowed(f"{email} belongs to a member of your organisation. Please give their own address.")
        cancel_emails(invitation)
        invitation.links.all().delete()
        invitation.email, invitation.task = email, None
        invitation.reminders_sent, invitation.remind_at = 0, next_reminder(0)
        invitation.moved_at, invitation.expires_at = timezone.now(), timezone.now() + LIFETIME
        invitation.save()
        if turn:
            turn.say(_("This invitation was meant for another address, so it has been withdrawn."))
            cancel_task(turn, "address corrected")
        enqueue("employers.recheck_lists", organisation_id=str(invitation.organisation_id))
        email_again(invitation)
        audit(actor, "invitation.corrected", invitation)


def remind(pk: UUID) -> None:
    with locked_invitation(pk, SYSTEM) as (invitation, _turn):
        if invitation.remind_at is None or invitation.remind_at > timezone.now():
            return
        invitation.reminders_sent += 1
        invitation.remind_at = next_reminder(invitation.reminders_sent)
        invitation.save()
        if invitation.is_unanswered and invitation.organisation.status == Organisation.Status.APPROVED:
            email_links([invitation], is_reminder=True)


# Endings


def can_invite_again(invitation: Invitation) -> bool:
    current = invitation.organisation.invitations.current()
    if invitation.has_only_phone:
        return all(each.phone_and_name != invitation.phone_and_name for each in current.filter(phone=invitation.phone))
    return bool(invitation.email) and not current.filter(email=invitation.email)


def end(invitation: Invitation, turn: Turn | None, status: Status, actor: str) -> None:
    """Hold its lock. If it has a task, cancelling that returns the price, unless its checks have begun."""
    invitation.status, invitation.remind_at, invitation.moved_at = status, None, timezone.now()
    invitation.save()
    cancel_emails(invitation)
    audit(actor, f"invitation.{status}", invitation, conversation_id=turn.conversation.pk if turn else None)
    notify_client(invitation, "order.ended", ending=status)
    if turn is None:
        return_price(invitation)
    elif turn.conversation.state != State.CANCELLED:
        cancel_task(turn, f"invitation {status}")


def revoke(pk: UUID, *, actor: str) -> None:
    with locked_invitation(pk, actor) as (invitation, turn):
        if not invitation.is_revocable:
            raise NotAllowed("This invitation has ended, or its checks have begun.")
        if turn:
            turn.say(_("%s has withdrawn its request, so nothing will be checked.") % invitation.organisation)
        end(invitation, turn, Status.REVOKED, actor)


def expire(pk: UUID) -> None:
    with locked_invitation(pk, SYSTEM) as (invitation, turn):
        if invitation.is_unanswered and invitation.expires_at <= timezone.now():
            if turn:
                turn.say(_("This invitation has expired. %s can send you a new one.") % invitation.organisation)
            end(invitation, turn, Status.EXPIRED, SYSTEM)


# What the candidate's task does


def lock_invitation_of(task: Task) -> Invitation | None:
    """For use inside the task's turn."""
    invitation = Invitation.objects.filter(task=task).first() if task.is_prepaid else None
    if invitation:
        Organisation.objects.lock(invitation.organisation_id)
    return invitation


def status_when_cancelled(turn: Turn) -> Status:
    if turn.actor != PERSON:
        return Status.CANCELLED
    return Status.WITHDRAWN if turn.conversation.task.consents.exists() else Status.DECLINED


def follow_task(turn: Turn, task: Task, **signal: Any) -> None:
    invitation = lock_invitation_of(task)
    if invitation is None or not invitation.is_standing:
        return
    if turn.conversation.state == State.CANCELLED:
        end(invitation, turn, status_when_cancelled(turn), turn.actor)
    else:
        record_progress(invitation)


def record_progress(invitation: Invitation) -> None:
    invitation.moved_at = timezone.now()
    invitation.expires_at = max(invitation.expires_at, timezone.now() + TIME_TO_FINISH)
    invitation.save()


def follow_tasks_refund(task: Task, **signal: Any) -> None:
    if invitation := lock_invitation_of(task):
        return_price(invitation)


def review_name(invitation: Invitation, *, finding: str, actor: str, reason: str) -> None:
    with locked_invitation(invitation.pk, actor) as (invitation, turn):
        if not (turn and turn.conversation.task.name_differs):
            raise NotAllowed("The names do not differ.")
        record_name_review(turn, is_same_person=finding == Task.NameReview.SAME_PERSON)
        invitation.task = turn.conversation.task
        reason, note = mask_identifiers(reason), invitation.name_note
        audit(actor, "name.reviewed", invitation, conversation_id=turn.conversation.pk, reason=reason, outcome=note)
        cancel_if_someone_else(invitation, turn, actor)


def cancel_if_someone_else(invitation: Invitation, turn: Turn, actor: str) -> None:
    """Hold its lock. The employer should not pay for checks on a card that is known to be someone else's."""
    if turn.conversation.task.name_review == Task.NameReview.OTHER_PERSON and invitation.is_revocable:
        told = _("Our staff could not match the card to the person whom %s invited, so nothing will be checked.")
        turn.say(told % invitation.organisation)
        end(invitation, turn, Status.CANCELLED, actor)
