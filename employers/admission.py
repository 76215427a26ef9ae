"""From the link in a candidate's email to their conversation."""

from uuid import UUID

from django.utils import timezone

from bgv.models import Task
from bgv.steps.requested import admit_candidate, candidates_address, request_task
from chat.turns import PERSON, open_turn
from core.languages import active_language
from core.signin import account_for, count_email_to, send_sign_in_link
from employers.errors import NotAllowed
from employers.invitations import email_again, end, locked_invitation, record_progress
from employers.models import Invitation, InvitationLink, Organisation


def find_link(token: str) -> InvitationLink | None:
    return InvitationLink.objects.with_token(token).select_related("invitation__organisation").first()


def is_open(invitation: Invitation) -> bool:
    if not invitation.is_standing or invitation.organisation.status != Organisation.Status.APPROVED:
        return False
    if invitation.is_unanswered:
        return invitation.expires_at > timezone.now()
    return invitation.task is not None and invitation.task.consent is not None


def is_link_usable(link: InvitationLink, invitation: Invitation) -> bool:
    """An employer may read the mailbox that it invited, so a candidate can move to an address of their own."""
    is_still_theirs = invitation.task is None or candidates_address(invitation.task) == invitation.email
    is_unused = InvitationLink.objects.usable().filter(pk=link.pk).exists()
    return is_open(invitation) and is_still_theirs and is_unused


def accept(link: InvitationLink, visitor: UUID) -> Task | None:
    """Uses up the link, which proves the invited address. Every link of an invitation leads to the same task."""
    with locked_invitation(link.invitation_id, PERSON) as (invitation, turn):
        if not (is_link_usable(link, invitation) and link.spend()):
            return None
        account = account_for(invitation.email)
        if turn:
            admit_candidate(turn, account, visitor)
            return turn.conversation.task
        task = begin_task(invitation, active_language())
        with open_turn(task.conversation_id, PERSON) as first_turn:
            admit_candidate(first_turn, account, visitor)
        return task


def decline(link: InvitationLink) -> None:
    with locked_invitation(link.invitation_id, PERSON) as (invitation, turn):
        if is_link_usable(link, invitation) and invitation.is_before_consent:
            end(invitation, turn, Invitation.Status.DECLINED, PERSON)


def renew(link: InvitationLink) -> None:
    """Writes to the address that the verification belongs to now."""
    with locked_invitation(link.invitation_id, PERSON) as (invitation, turn):
        if not (is_open(invitation) and invitation.links.filter(pk=link.pk).exists()):
            return
        if turn and (address := candidates_address(turn.conversation.task)) != invitation.email:
            count_email_to(address)
            send_sign_in_link(account_for(address), turn.conversation.get_absolute_url())
        else:
            email_again(invitation)


def play_candidate(pk: UUID, visitor: UUID, *, actor: str) -> Task:
    """Lets an employer try the candidate's side of a simulated invitation. It proves no address."""
    with locked_invitation(pk, actor) as (invitation, _turn):
        if not (invitation.organisation.simulated and invitation.task is None and is_open(invitation)):
            raise NotAllowed("Only a simulated invitation that nobody has opened can be tried.")
        task = begin_task(invitation, invitation.current_language)
        with open_turn(task.conversation_id, actor) as turn:
            turn.conversation.visitor = visitor
        return task


def begin_task(invitation: Invitation, language: str) -> Task:
    invitation.task = request_task(
        invitation.package,
        simulated=invitation.organisation.simulated,
        requester=invitation.organisation.name,
        name=invitation.name,
        email=invitation.email,
        phone=invitation.phone,
        employee_id=invitation.employee_id,
        requester_held_link=invitation.has_only_phone,
        language=language,
        is_prepaid=True,
        actor=PERSON,
    )
    record_progress(invitation)
    return invitation.task
