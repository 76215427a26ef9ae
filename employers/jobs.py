"""Sending lists, reminders, expiry, updates, stopping an organisation, and deleting what is no longer needed."""

from contextlib import suppress
from datetime import timedelta
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from bgv.payments.checkout import withdraw_payment
from bgv.payments.purposes import locked_payment
from bgv.reports.issuing import issue_report
from bgv.states import REPORTED
from chat.turns import SYSTEM, job_turn
from core.clock import trusted_now
from core.jobs import Queue, enqueue, finish, job, periodic
from core.models import Job
from employers import previews, refusal, updates, vetting
from employers.batches import discard, interrupt, locked_batch, recheck, send_some_rows
from employers.errors import NotAllowed
from employers.invitations import expire, locked_invitation, remind
from employers.models import Batch, Invitation, Organisation, Row, Sheet
from employers.privacy import close_if_deserted, erase_invitation

AT_ONCE = 50  # then the job goes to the back of the queue
PREVIEW_LIFETIME = timedelta(days=7)
LEFT_OUT_ROWS_KEPT = timedelta(days=30)
PREVIEWS_UPDATED = 5  # older ones are updated when they are confirmed

Status = Batch.Status


def sending_failed(job: Job, batch_id: str) -> None:
    with locked_batch(batch_id) as batch:
        if batch.status == Status.SENDING:
            interrupt([batch], Batch.Interruption.FAILED)


@job("employers.send_next_rows", on_failure=sending_failed)
def send_next_rows(job: Job, batch_id: str) -> None:
    with locked_batch(batch_id) as batch:
        finish(job)
        if batch.status == Status.SENDING:
            send_some_rows(batch)


@job("employers.recheck_lists")
def recheck_lists(job: Job, organisation_id: UUID) -> None:
    """After people were invited. They may be on another list too, often an earlier upload of the same one."""
    lists = Batch.objects.filter(organisation=organisation_id).order_by("-created_at").values_list("pk", flat=True)
    for pk in [*lists.filter(status=Status.PAYING), *lists.filter(status=Status.PREVIEW)[:PREVIEWS_UPDATED]]:
        with locked_batch(pk) as batch:
            if batch.status in (Status.PAYING, Status.PREVIEW):
                recheck(batch)


@job("employers.stop_invitations")
def stop_invitations(job: Job, organisation_id: UUID) -> None:
    """Those who have just opened their link or given their details come first, as their checks are about to begin."""
    unreported = refusal.standing_invitations(organisation_id).exclude(task__conversation__state__in=REPORTED)
    for pk in list(unreported.order_by(F("task__created_at").desc(nulls_last=True)).values_list("pk", flat=True)):
        refusal.stop_invitation(pk)
    with transaction.atomic():
        finish(job)
        enqueue(tell_next_candidate, organisation_id=organisation_id)


@job("employers.tell_next_candidate")
def tell_next_candidate(job: Job, organisation_id: UUID, after: str | None = None) -> None:
    """One job for each candidate, finished with their message, so that a retry tells nobody twice."""
    candidates = refusal.standing_invitations(organisation_id).exclude(task=None).order_by("pk")
    if candidate := (candidates.filter(pk__gt=after) if after else candidates).first():
        with locked_invitation(candidate.pk, SYSTEM) as (invitation, turn):
            finish(job)
            if turn:
                refusal.tell_of_refusal(turn, invitation)
            enqueue(tell_next_candidate, organisation_id=organisation_id, after=str(candidate.pk))


@job("employers.wind_up")
def wind_up(job: Job, organisation_id: str) -> None:
    close_if_deserted(Organisation.objects.get(pk=organisation_id))


def reading_failed(job: Job, organisation_id: str) -> None:
    vetting.store(job, organisation_id, "website_findings", vetting.FAILED)


@job("employers.read_website", queue=Queue.RESEARCH, max_attempts=2, on_failure=reading_failed)
def read_website(job: Job, organisation_id: str) -> None:
    vetting.record(job, organisation_id, "website_findings", vetting.find_on_website)


def look_up_failed(job: Job, organisation_id: str) -> None:
    vetting.store(job, organisation_id, "gstin_findings", vetting.FAILED)


@job("employers.look_up_gstin", max_attempts=1, on_failure=look_up_failed)
def look_up_gstin(job: Job, organisation_id: str) -> None:
    """A paid call, so only staff repeat it."""
    vetting.record(job, organisation_id, "gstin_findings", vetting.find_in_register)


@periodic("employers.forget_sheets", every=timedelta(minutes=10))
def forget_sheets(job: Job) -> None:
    Sheet.objects.filter(created_at__lt=timezone.now() - previews.SHEET_LIFETIME).delete()


@periodic("employers.follow_up", every=timedelta(hours=1))
def follow_up(job: Job) -> None:
    """Expiry comes first, so that nobody is reminded of an invitation that is about to end."""
    now = timezone.now()
    expired = Invitation.objects.unanswered().filter(expires_at__lte=trusted_now())
    quiet = Invitation.objects.filter(remind_at__lte=now, expires_at__gt=now)
    step, invitations = (expire, expired) if expired.exists() else (remind, quiet)
    due = list(invitations.values_list("pk", flat=True)[:AT_ONCE])
    for pk in due:
        step(pk)
    if due:
        enqueue(follow_up)


@periodic("employers.look_for_updates", every=timedelta(minutes=15))
def look_for_updates(job: Job) -> None:
    """Most holdups come from time passing, so no step announces them. This also sends what had to wait."""
    for organisation in updates.organisations_to_follow():
        updates.record_holdups(organisation)
        updates.send_updates(organisation.pk)
    updates.forget_old_updates()


@job("employers.send_updates")
def send_updates(job: Job, organisation_id: UUID) -> None:
    updates.send_updates(organisation_id)


@periodic("employers.forget_lists", every=timedelta(hours=6))
def forget_lists(job: Job) -> None:
    old_rows = Row.objects.filter(batch__created_at__lt=trusted_now() - PREVIEW_LIFETIME)
    for batch in Batch.objects.filter(pk__in=old_rows.values("batch")):
        if batch.status == Status.SENT:
            batch.rows.filter(batch__created_at__lt=trusted_now() - LEFT_OUT_ROWS_KEPT).delete()
        elif not batch.has_open_link:
            with suppress(NotAllowed):  # it is being sent
                discard(batch.pk, actor=SYSTEM)
    held_since = trusted_now() - timedelta(days=settings.VERIFICATION_HOLD_DAYS)
    never_opened = Invitation.objects.filter(task=None, moved_at__lt=held_since).exclude(name="")
    for invitation in never_opened.exclude(status=Invitation.Status.STANDING):
        erase_invitation(invitation)


@job("employers.withdraw_list_payment")
def withdraw_list_payment(job: Job, payment_id: UUID) -> None:
    """Queued by the upgrade from 0.2.0, for the lists that it stopped."""
    with locked_payment(payment_id) as (payment, _purpose):
        withdraw_payment(payment)


@job("employers.reissue_report")
def reissue_report(job: Job) -> None:
    """Queued by the upgrade from 0.2.0, whose reports left out that staff had found the card to be someone else's."""
    with job_turn(job) as turn:
        if turn.conversation.task.consent:
            issue_report(turn)
