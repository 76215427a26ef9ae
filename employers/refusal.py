"""What stops when staff refuse an organisation, and what its candidates are told."""

from uuid import UUID

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils.translation import gettext as _

from bgv.reports.sharing import is_shared
from bgv.states import REPORTED
from chat.turns import SYSTEM
from core.jobs import enqueue, finish, job
from core.models import Job
from employers.interruptions import interrupt
from employers.invitations import end, locked_invitation
from employers.models import Batch, Invitation, Organisation

REFUSED = Organisation.Status.REFUSED


def stop_organisation(organisation: Organisation) -> None:
    """Hold its lock. A conversation's lock cannot be taken after that one, so a job sees to the candidates."""
    interrupt(organisation.batches.filter(status__in=Batch.CONFIRMED), Batch.Interruption.NOT_ALLOWED)
    enqueue(stop_invitations, organisation_id=str(organisation.pk))


def standing_invitations(organisation_id: UUID) -> QuerySet[Invitation]:
    """There are none once the organisation has been approved after all."""
    return Invitation.objects.standing().filter(organisation=organisation_id, organisation__status=REFUSED)


@job("employers.stop_invitations")
def stop_invitations(job: Job, organisation_id: UUID) -> None:
    """Those who have just opened their link or given their details come first, as their checks are about to begin."""
    unreported = standing_invitations(organisation_id).exclude(task__conversation__state__in=REPORTED)
    for pk in list(unreported.order_by(F("task__created_at").desc(nulls_last=True)).values_list("pk", flat=True)):
        stop_invitation(pk)
    with transaction.atomic():
        finish(job)
        enqueue(tell_next_candidate, organisation_id=organisation_id)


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


@job("employers.tell_next_candidate")
def tell_next_candidate(job: Job, organisation_id: UUID, after: str | None = None) -> None:
    """Of those whose checks had begun. Each has a job that ends with their message, so nobody is told twice."""
    candidates = standing_invitations(organisation_id).exclude(task=None).order_by("pk")
    candidate = (candidates.filter(pk__gt=after) if after else candidates).first()
    if candidate is None:
        return
    with locked_invitation(candidate.pk, SYSTEM) as (invitation, turn):
        finish(job)
        if turn and invitation.is_standing and is_shared(turn.conversation.task):
            told = _(
                "Our staff have taken back their approval of %s, so it cannot open your report unless they approve it "
                'again. The report is still yours. To rule out any more sharing, type "withdraw my consent".'
            )
            turn.say(told % invitation.organisation)
        enqueue(tell_next_candidate, organisation_id=organisation_id, after=str(candidate.pk))
