"""Money that needs staff, in ways that the sandbox's gateway does not bring about by itself."""

from django.test import override_settings

from bgv.models import Refund
from console.demo.people import Team, run_jobs
from console.demo.verifications import paid, reported
from core.jobs import stop_job
from core.models import Job
from employers import credit, invitations
from employers.models import Invitation


def go_wrong(team: Team) -> None:
    reported("Lata Menon").time_passes(hours=6).task.payments.update(is_recovered=True)

    actor, unanswered = f"staff:{team.reviewer}", Invitation.objects.unanswered().latest("name")
    invitations.revoke(unanswered.pk, actor=actor)
    credit.refund_credit(unanswered.organisation, actor=actor, reason="They hired one person fewer")
    with override_settings(SANDBOX=False):  # the gateway is gone, so the refund fails
        run_jobs()

    waiting = paid("Farid Khan").says("cancel", "yes")
    for job in Job.objects.filter(conversation_id=waiting.id, status__in=Job.OPEN):
        stop_job(job.pk)
    Refund.objects.filter(receipt__payment__task=waiting.task).update(error="The account's balance is too low")
