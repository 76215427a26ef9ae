"""Erases what has been kept long enough, and purges what was erased."""

import sqlite3
from contextlib import closing
from datetime import timedelta
from uuid import UUID

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from bgv.models import Consent, Dispute
from chat.models import Conversation, Message
from chat.turns import SYSTEM
from console.privacy.erasure import erase_conversation, is_settled, purge, unused_accounts
from console.privacy.models import Erasure
from core.clock import trusted_now
from core.email import delete_stray_copies
from core.models import Email, EmailCode, IncomingWebhook
from employers.models import Invitation

STRAYS_KEPT = timedelta(days=30)


def consents() -> QuerySet[Consent]:
    return Consent.objects.filter(task__conversation=OuterRef("pk"))


def abandoned() -> QuerySet[Conversation]:
    """No consent, approved profile or standing invitation, nobody waiting for staff, and no message for long."""
    cutoff = trusted_now() - timedelta(days=settings.ABANDONED_CHAT_DAYS)
    recent = Message.objects.filter(conversation=OuterRef("pk"), created_at__gte=cutoff)
    old = Conversation.objects.filter(erasure=None, created_at__lt=cutoff, profile__approved=None, waiting_since=None)
    return old.filter(~Exists(consents()), ~Exists(recent)).exclude(task__invitation__status=Invitation.Status.STANDING)


def expired() -> QuerySet[Conversation]:
    """The hold after the latest consent has ended, and no dispute is open."""
    cutoff = trusted_now() - timedelta(days=settings.VERIFICATION_HOLD_DAYS)
    disputes = Dispute.objects.filter(task__conversation=OuterRef("pk"), resolved_at=None)
    old = Conversation.objects.filter(erasure=None, created_at__lt=cutoff)
    return old.filter(Exists(consents()), ~Exists(consents().filter(given_at__gte=cutoff)), ~Exists(disputes))


def apply_retention() -> None:
    for cause, due in [(Erasure.Cause.ABANDONED, abandoned()), (Erasure.Cause.EXPIRED, expired())]:
        for conversation_id in list(due.values_list("pk", flat=True)):
            erase_if_still_due(conversation_id, due, cause)
    delete_strays()


@transaction.atomic
def erase_if_still_due(conversation_id: UUID, due: QuerySet[Conversation], cause: Erasure.Cause) -> None:
    """The person may have come back since the list was made."""
    conversation = Conversation.objects.lock(conversation_id)
    if due.filter(pk=conversation_id).exists() and is_settled(conversation):
        erase_conversation(conversation_id, cause, actor=SYSTEM)


def delete_strays() -> None:
    """Deletes rows that no erasure would reach: those with no conversation, or that arrived after its purge."""
    now = trusted_now()
    purged = Erasure.objects.exclude(purged_at=None).values("conversation")
    for model in (Email, IncomingWebhook):
        stray = Q(conversation_id=None) | Q(conversation_id__in=purged)
        model.objects.filter(stray, created_at__lt=now - STRAYS_KEPT).delete()
    unused_accounts().filter(date_joined__lt=now - STRAYS_KEPT).delete()
    EmailCode.objects.filter(expires_at__lt=now).delete()
    Session.objects.filter(expire_date__lt=now).delete()


def purge_erased() -> None:
    due = Erasure.objects.filter(purged_at=None, purge_at__lte=trusted_now())
    for erasure_id in list(due.values_list("pk", flat=True)):
        erasure = due.get(pk=erasure_id)
        if is_settled(erasure.conversation):
            purge(erasure)
    delete_stray_copies()
    transaction.on_commit(empty_write_ahead_log)


def empty_write_ahead_log() -> None:
    """SQLite zeroes what is deleted, but its log keeps the earlier pages. A long reader delays this by an hour.

    It has a connection of its own, which gives up quickly: writers wait for as long as it does.
    """
    if connection.vendor == "sqlite":
        with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=1)) as database:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
