"""Links by which someone who paid for their own report shows it to others."""

import secrets
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from bgv.failure import NotNow
from bgv.models import Task
from bgv.models.reports import ShareLink, ShareLinkQuerySet
from bgv.states import REPORTED
from chat.turns import Turn
from core.audit import audit
from core.models import AuditEntry
from core.models.links import digest_of

MOST_LINKS = 20  # that work at one time


def may_share(task: Task) -> bool:
    paid_for_it = task.receipt_id is not None and not task.is_prepaid
    return paid_for_it and task.state in REPORTED and task.consent is not None


def links_of(task: Task) -> ShareLinkQuerySet:
    return ShareLink.objects.filter(consent__task=task).order_by("-pk")


def share_report(turn: Turn, recipient: str, days: int) -> ShareLink:
    task = turn.conversation.task
    if not may_share(task):
        raise NotNow(_("This report cannot be shared by a link."))
    working = list(links_of(task).usable())
    if any(link.recipient.casefold() == recipient.casefold() for link in working):  # as when the form is sent twice
        raise NotNow(_("%s already has a link, which is below. To make another, revoke that one first.") % recipient)
    if len(working) >= MOST_LINKS:
        raise NotNow(_("You can have %d links at a time. Revoke one first.") % MOST_LINKS)
    token = secrets.token_urlsafe(32)
    link = ShareLink.objects.create(
        consent=task.consents.get(withdrawn_at=None),
        recipient=recipient,
        token=token,
        digest=digest_of(token),
        expires_at=timezone.now() + timedelta(days=days),
    )
    audit(turn.actor, "report.shared", link, conversation_id=task.conversation_id)
    return link


def revoke_link(turn: Turn, link: ShareLink) -> None:
    if links_of(turn.conversation.task).usable().filter(pk=link.pk).update(revoked_at=timezone.now()):
        audit(turn.actor, "share_link.revoked", link, conversation_id=turn.conversation.pk)


def openings_of(link: ShareLink, task: Task) -> QuerySet[AuditEntry, datetime]:
    """Their times, the latest first."""
    openings = AuditEntry.objects.filter(conversation_id=task.conversation_id, actor=link.actor)
    return openings.order_by("-pk").values_list("created_at", flat=True)
