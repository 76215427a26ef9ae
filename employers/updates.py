"""Emails that tell members whose report is ready and who is stuck. They hold no result."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, Max, OuterRef, QuerySet
from django.utils import timezone

from bgv.models import Task
from core.audit import audit
from core.email import queue_email
from core.jobs import enqueue
from core.models import Email
from employers.board import Holdup, Step, candidates
from employers.invitations import lock_invitation_of
from employers.models import Invitation, Member, Organisation
from employers.models.updates import Subscription, Update, UpdateEmail
from employers.organisations import may_send_email

UPDATE_EMAIL = "employers/emails/updates.txt"
DAY_BEGINS_AT = 9  # o'clock, when digests go
SENT_AT_ONCE = 3  # of a day's emails. Later ones gather the news of an hour
GATHERED_FOR = timedelta(hours=1)
MOST_A_DAY = 8
NAMED = 10  # under each heading; the rest are counted
KEPT_FOR = timedelta(days=7)
REPORTS = (Update.REPORT, Update.NEW_VERSION)

Frequency = Subscription.Frequency


@dataclass(frozen=True)
class Group:
    """The hires under one heading of an email."""

    subject: str
    hires: list[Invitation]

    @property
    def holdup(self) -> Holdup:
        return Holdup(self.subject)

    @property
    def named(self) -> list[Invitation]:
        return self.hires[:NAMED]

    @property
    def more(self) -> int:
        return len(self.hires[NAMED:])


def frequency_of(member: Member) -> str:
    return getattr(member, "subscription", Subscription()).frequency


@transaction.atomic
def choose_frequency(member: Member, frequency: str) -> None:
    Organisation.objects.lock(member.organisation_id)
    Subscription.objects.update_or_create(member=member, defaults={"frequency": frequency})
    if frequency == Frequency.NEVER:
        recall_unsent(member.update_emails.all())
    audit(member.actor, "member.emails_chosen", member, outcome=frequency)


# Recording what happened


def follow_event(task: Task, type: str, data: dict[str, Any], **signal: Any) -> None:
    if type not in ("report.issued", "consent.withdrawn") or not (invitation := lock_invitation_of(task)):
        return
    if type == "consent.withdrawn":
        recall_unsent(invitation.update_emails.all())
    else:
        invitation.updates.create(subject=Update.REPORT if data["version"] == 1 else Update.NEW_VERSION)
        enqueue("employers.send_updates", organisation_id=str(invitation.organisation_id))


def record_holdups(organisation: Organisation) -> None:
    """A holdup is news once. Its row goes when it ends, so that it is news again if it returns."""
    stuck = set(candidates(organisation).exclude(holdup="").order_by().values_list("pk", "holdup"))
    recorded = Update.objects.filter(invitation__organisation=organisation).exclude(subject__in=REPORTS)
    with transaction.atomic():
        Organisation.objects.lock(organisation.pk)
        known = {(hire, holdup): pk for pk, hire, holdup in recorded.values_list("pk", "invitation", "subject")}
        recorded.filter(pk__in=[known[ended] for ended in known.keys() - stuck]).delete()
        Update.objects.bulk_create(Update(invitation_id=hire, subject=holdup) for hire, holdup in stuck - known.keys())


def organisations_to_follow() -> QuerySet[Organisation]:
    has_hires = Exists(Invitation.objects.standing().filter(organisation=OuterRef("pk")))
    return Organisation.objects.filter(has_hires, status=Organisation.Status.APPROVED)


# Sending


@transaction.atomic
def send_updates(organisation_id: UUID) -> None:
    organisation = Organisation.objects.lock(organisation_id)
    if organisation.status == Organisation.Status.APPROVED and may_send_email(organisation):
        for member in organisation.joined_members.select_related("subscription"):
            email_if_due(member)


def email_if_due(member: Member) -> None:
    told = member.update_emails.aggregate(last=Max("last_update", default=0))["last"]
    untold = Update.objects.filter(
        invitation__organisation=member.organisation_id, pk__gt=told, created_at__gte=member.joined_at
    )
    today = member.update_emails.filter(created_at__range=(start_of_day(), timezone.now()))
    sent_today = list(today.order_by("pk").values_list("created_at", flat=True))
    if not (is_due(member, untold, sent_today) and (groups := still_true(member.organisation, untold))):
        return
    context = {
        "organisation": member.organisation,
        "site": settings.PUBLIC_URL,
        "groups": groups,
        "reports": sum(len(group.hires) for group in groups if group.subject in REPORTS),
        "stuck": sum(len(group.hires) for group in groups if group.subject not in REPORTS),
        "is_last_today": len(sent_today) + 1 == MOST_A_DAY,
    }
    email = queue_email(member.email, UPDATE_EMAIL, context)
    sent = member.update_emails.create(email=email, last_update=untold.latest("pk").pk)
    sent.named.set(hire for group in groups for hire in group.named)


def start_of_day() -> datetime:
    now = timezone.localtime()
    start = now.replace(hour=DAY_BEGINS_AT, minute=0, second=0, microsecond=0)
    return start if start <= now else start - timedelta(days=1)


def is_due(member: Member, untold: QuerySet[Update], sent_today: list[datetime]) -> bool:
    frequency = frequency_of(member)
    if frequency == Frequency.DAILY:
        return not sent_today and untold.filter(created_at__lt=start_of_day()).exists()
    if frequency == Frequency.NEVER or len(sent_today) >= MOST_A_DAY:
        return False
    return (len(sent_today) < SENT_AT_ONCE or sent_today[-1] + GATHERED_FOR <= timezone.now()) and untold.exists()


def still_true(organisation: Organisation, updates: QuerySet[Update]) -> list[Group]:
    """An email says only what the board shows as it is written."""
    news = set(updates.values_list("invitation", "subject"))
    hires = defaultdict(list)
    concerned = candidates(organisation).filter(pk__in=updates.values("invitation"))
    for hire in concerned.only("organisation", "name", "employee_id"):
        if hire.step == Step.REPORT and (subject := next((each for each in REPORTS if (hire.pk, each) in news), "")):
            hires[subject].append(hire)
        if (hire.pk, hire.holdup) in news:
            hires[hire.holdup].append(hire)
    return [Group(subject, hires[subject]) for subject in (*REPORTS, *Holdup.values) if subject in hires]


# Forgetting


def recall_unsent(emails: QuerySet[UpdateEmail]) -> None:
    """Whatever else they said that is still true goes into the member's next email."""
    emails.filter(email__in=Email.objects.sendable()).delete()


def delete_email(instance: UpdateEmail, **signal: Any) -> None:
    """Erasure could no longer find it, and a member who has left must not get it."""
    if instance.email_id:
        Email.objects.filter(pk=instance.email_id).delete()


def erase_updates(invitation: Invitation) -> None:
    recall_unsent(invitation.update_emails.all())
    Email.objects.filter(update_email__named=invitation).delete()


def forget_old_updates() -> None:
    """Each member's latest email stays, since it marks what they have been told."""
    long_ago = timezone.now() - KEPT_FOR
    Update.objects.filter(subject__in=REPORTS, created_at__lt=long_ago).delete()
    later = UpdateEmail.objects.filter(member=OuterRef("member"), pk__gt=OuterRef("pk"), created_at__lt=long_ago)
    UpdateEmail.objects.filter(Exists(later)).delete()
