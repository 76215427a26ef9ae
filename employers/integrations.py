"""A client's own API keys and webhook."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from bgv.models import Task
from bgv.partners.keys import issue_key
from core.audit import audit
from core.models import Endpoint
from core.models.links import digest_of
from core.webhooks import publish_event
from employers.errors import NotAllowed
from employers.models import ErasedAddress, Invitation, Member, Organisation
from employers.models.integrations import ClientKey, ClientWebhook, OrderReference
from employers.organisations import may_send_email, require_approval

MOST_KEYS = 10
# Of the events that a partner gets about its tasks, those that the board would show.
SHARED_EVENTS = {
    *("consent.given", "consent.withdrawn", "report.issued"),
    *("dispute.raised", "dispute.resolved", "dispute.withdrawn"),
}


def keys_of(organisation: Organisation) -> QuerySet[ClientKey]:
    return ClientKey.objects.filter(member__organisation=organisation, revoked_at=None).select_related("member")


def fingerprint(organisation: Organisation) -> str:
    """It changes with each new key or webhook, so that a form that is sent twice, or from a stale page, makes none."""
    keys = ClientKey.objects.filter(member__organisation=organisation).count()
    webhook = ClientWebhook.objects.filter(organisation=organisation).first()
    return f"{keys}:{webhook and webhook.endpoint_id}"


def lock_unchanged(member: Member, seen: str) -> Organisation:
    organisation = Organisation.objects.lock(member.organisation_id)
    require_approval(organisation)
    if seen != fingerprint(organisation):
        raise NotAllowed(_("The keys or the webhook changed after you opened this page, so nothing new was made."))
    return organisation


@transaction.atomic
def make_key(member: Member, *, seen: str) -> str:
    organisation = lock_unchanged(member, seen)
    if keys_of(organisation).count() >= MOST_KEYS:
        raise NotAllowed(_("An organisation can have %d keys. Please revoke one first.") % MOST_KEYS)
    return issue_key(ClientKey(member=member), actor=member.actor)


def find_key(token: str) -> ClientKey | None:
    working = ClientKey.objects.filter(revoked_at=None, member__organisation__status=Organisation.Status.APPROVED)
    working = working.exclude(member__user__is_active=False)
    return working.select_related("member__organisation").filter(digest=digest_of(token)).first()


@transaction.atomic
def set_webhook(member: Member, url: str, *, seen: str) -> str:
    """Replaces any earlier one, and returns the new signing secret."""
    organisation = lock_unchanged(member, seen)
    if not may_send_email(organisation):
        raise NotAllowed(_("This sandbox sends webhooks only for organisations that our staff have approved."))
    ClientWebhook.objects.filter(organisation=organisation).delete()
    endpoint = Endpoint.objects.create(url=url)
    ClientWebhook.objects.create(organisation=organisation, member=member, endpoint=endpoint)
    audit(member.actor, "webhook.set", endpoint)
    return endpoint.secret


@transaction.atomic
def remove_webhook(webhook: ClientWebhook, *, actor: str) -> None:
    audit(actor, "webhook.removed", webhook.endpoint)
    webhook.delete()


def delete_made_by(members: QuerySet[Member]) -> None:
    """For memberships that pass from a sandbox's browser to the address's owner."""
    ClientKey.objects.filter(member__in=members).delete()
    ClientWebhook.objects.filter(member__in=members).delete()


def close_endpoint(instance: ClientWebhook, **signal: Any) -> None:
    """However the webhook went, with its member's account too, deliveries that are being retried stop."""
    Endpoint.objects.filter(pk=instance.endpoint_id).update(is_active=False)


def notify_client(invitation: Invitation, type: str, **data: Any) -> None:
    endpoint = Endpoint.objects.filter(
        is_active=True,
        client_webhook__organisation=invitation.organisation_id,
        client_webhook__organisation__status=Organisation.Status.APPROVED,
    ).first()
    if endpoint:
        conversation_id = invitation.task.conversation_id if invitation.task else None
        publish_event(type, {"order_id": invitation.pk, **data}, conversation_id=conversation_id, endpoint=endpoint)


def follow_event(task: Task, type: str, data: dict[str, Any], **signal: Any) -> None:
    if type in SHARED_EVENTS and task.is_prepaid and (invitation := Invitation.objects.filter(task=task).first()):
        notify_client(invitation, type, **data)


def erase_reference(invitation: Invitation) -> None:
    """Its hash stays, so that a system that sends all its orders again does not invite the person again."""
    references = OrderReference.objects.filter(invitation=invitation)
    ErasedAddress.remember(invitation.organisation_id, [f"order {reference}" for reference in references])
    references.delete()


def was_erased(organisation: Organisation, reference: str) -> bool:
    return bool(ErasedAddress.among(organisation.pk, [f"order {reference}"]))
