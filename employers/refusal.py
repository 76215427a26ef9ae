"""What stops when staff refuse an organisation, and what its candidates are told."""

from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from bgv.reports.sharing import is_shared
from chat.turns import SYSTEM, Turn
from core.jobs import enqueue
from employers.batches import interrupt
from employers.invitations import end, locked_invitation
from employers.models import Batch, Invitation, Organisation
from employers.organisations import decide

REFUSED = Organisation.Status.REFUSED


@transaction.atomic
def refuse(organisation: Organisation, *, actor: str, reason: str) -> None:
    """A conversation's lock cannot be taken after the organisation's, so a job stops the invitations."""
    if decide(organisation, REFUSED, actor, reason):
        interrupt(organisation.batches.filter(status__in=Batch.CONFIRMED), Batch.Interruption.NOT_ALLOWED)
        enqueue("employers.stop_invitations", organisation_id=str(organisation.pk))


def standing_invitations(organisation_id: UUID) -> QuerySet[Invitation]:
    """There are none once the organisation has been approved after all."""
    return Invitation.objects.standing().filter(organisation=organisation_id, organisation__status=REFUSED)


def stop_invitation(pk: UUID) -> None:
    with locked_invitation(pk, SYSTEM) as (invitation, turn):
        if invitation.organisation.status == REFUSED and (invitation.is_unanswered or invitation.is_revocable):
            if turn:
                told = _(
                    "Our staff have not approved %s, so we have stopped this verification. "
                    "Nothing more will be checked, and it gets no report and none of your documents."
                )
                turn.say(told % invitation.organisation)
            end(invitation, turn, Invitation.Status.STOPPED, SYSTEM)


def tell_of_refusal(turn: Turn, invitation: Invitation) -> None:
    """For a candidate whose checks had begun."""
    if invitation.is_standing and is_shared(turn.conversation.task):
        told = _(
            "Our staff have taken back their approval of %s, so it cannot open your report unless they approve it "
            'again. The report is still yours. To rule out any more sharing, type "withdraw my consent".'
        )
        turn.say(told % invitation.organisation)
