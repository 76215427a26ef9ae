"""Founding and approving an organisation, and who belongs to it."""

from collections.abc import Iterable, Mapping
from datetime import timedelta
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from bgv.models import Package
from bgv.payments.gateways import current_gateway
from chat.masking import mask_identifiers
from chat.memory import Memory
from chat.models import Conversation
from chat.turns import PERSON, open_turn
from core.audit import audit
from core.limits import RateLimit
from core.models import User
from core.signin import account_for, count_email_to, email_with_link
from employers import vetting
from employers.errors import NotAllowed
from employers.models import Member, Organisation
from onboarding.agents.profile.versions import approved_version

COLLEAGUES_INVITED = RateLimit("colleagues", 100, per=timedelta(days=1))


def has_test_gateway() -> bool:
    gateway = current_gateway()
    return gateway is not None and gateway.is_test


def is_sandbox() -> bool:
    return settings.SANDBOX and has_test_gateway()


def organisation_of(conversation: Conversation) -> Organisation | None:
    return conversation.organisations.filter(simulated=has_test_gateway()).first()


class SignUpMemory(Memory):
    organisation_details: Mapping[str, str] = {}  # from the form, until the emailed code is entered


def details_so_far(conversation: Conversation) -> dict[str, str]:
    """What the founder has entered, or else what an approved profile says."""
    given = dict(SignUpMemory(conversation).organisation_details)
    if not given and (profile := approved_version(conversation)):
        return {"name": profile.details["company_name"], "website": profile.details.get("company_website", "")}
    return given


def keep_details(conversation_id: UUID, details: dict[str, str]) -> None:
    with open_turn(conversation_id, PERSON) as turn:
        if organisation_of(turn.conversation) is None:
            SignUpMemory(turn.conversation).organisation_details = details


def found_organisation(
    conversation: Conversation, email: str, *, user: User | None = None, visitor: UUID | None = None
) -> Organisation:
    """Hold the conversation's lock. The founder is the `user` who proved the address, or else just one browser."""
    organisation = conversation.organisations.create(
        **details_so_far(conversation),
        simulated=has_test_gateway(),
        status=Organisation.Status.APPROVED if is_sandbox() else Organisation.Status.PENDING,
    )
    founder = organisation.members.create(email=email, user=user, visitor=visitor, joined_at=timezone.now())
    audit(founder.actor, "organisation.founded", organisation, conversation_id=conversation.pk)
    SignUpMemory(conversation).clear()
    vetting.queue_look_ups(organisation)
    return organisation


@transaction.atomic
def create_client(*, actor: str, reason: str, email: str, **details: str) -> Organisation:
    """Staff vouch for it, so it is approved. Its first member still joins by their own act."""
    organisation = Organisation.objects.create(
        **details, simulated=has_test_gateway(), status=Organisation.Status.APPROVED, decided_by=actor
    )
    member = organisation.members.create(email=email, user=account_for(email))
    email_member(member, "created", reverse("employers:join", args=[organisation.pk]))
    audit(actor, "organisation.created", organisation, reason=mask_identifiers(reason))
    vetting.queue_look_ups(organisation)
    return organisation


@transaction.atomic
def give_packages(organisation: Organisation, *, actor: str, reason: str, packages: Iterable[Package]) -> None:
    """These are now its only private packages. What it has already confirmed goes on."""
    Organisation.objects.lock(organisation.pk).private_packages.set(packages)
    outcome = ", ".join(package.name for package in packages)
    audit(actor, "organisation.packages_changed", organisation, outcome=outcome, reason=mask_identifiers(reason))


def approve(organisation: Organisation, *, actor: str, reason: str) -> None:
    decide(organisation, Organisation.Status.APPROVED, actor, reason)


@transaction.atomic
def decide(organisation: Organisation, status: Organisation.Status, actor: str, reason: str) -> bool:
    organisation = Organisation.objects.lock(organisation.pk)
    has_changed = organisation.status != status
    organisation.status, organisation.decided_by = status, actor
    organisation.save()
    audit(actor, f"organisation.{status}", organisation, reason=mask_identifiers(reason))
    if has_changed:
        for member in organisation.joined_members:
            email_member(member, status, organisation.get_absolute_url())
    return has_changed


def obstacle_to_inviting(organisation: Organisation) -> str:
    if organisation.status == Organisation.Status.PENDING:
        return _("Our staff check each organisation before it invites anyone. We'll email you when that is done.")
    if organisation.status == Organisation.Status.REFUSED:
        return _("Our staff have not approved this organisation, so it cannot invite anyone or open reports.")
    if organisation.simulated and not has_test_gateway():
        return _(
            "This organisation was only for trying things out. For a real one, press Verify my hires in a new chat."
        )
    if has_test_gateway() and not organisation.simulated:
        return _("Real payments are switched off here just now.")
    return ""


def require_approval(organisation: Organisation) -> None:
    if obstacle := obstacle_to_inviting(organisation):
        raise NotAllowed(obstacle)


def may_send_email(organisation: Organisation) -> bool:
    """In a public sandbox anyone is approved at once and pays nothing, and must not get to write to strangers."""
    return bool(organisation.decided_by) or settings.IS_LOCAL


def require_email(organisation: Organisation) -> None:
    require_approval(organisation)
    if not may_send_email(organisation):
        raise NotAllowed(_("This sandbox sends email only for organisations that our staff have approved."))


def email_member(member: Member, template: str, destination: str) -> None:
    context = {"organisation": member.organisation}
    email_with_link(account_for(member.email), destination, f"employers/emails/{template}.txt", context)


@transaction.atomic
def invite_colleague(inviter: Member, email: str) -> None:
    organisation = Organisation.objects.lock(inviter.organisation_id)
    require_email(organisation)
    if inviter.user_id is None:
        raise NotAllowed(_("Please sign in with a link from your email before you add colleagues."))
    colleague, _is_new = organisation.members.get_or_create(email=email, defaults={"user": account_for(email)})
    if colleague.joined_at:
        raise NotAllowed(_("%s is already a member.") % email)
    COLLEAGUES_INVITED.spend(organisation.pk)
    count_email_to(email)
    email_member(colleague, "colleague", reverse("employers:join", args=[organisation.pk]))
    audit(inviter.actor, "member.invited", colleague)


@transaction.atomic
def join(colleague: Member) -> None:
    if Member.objects.filter(pk=colleague.pk, joined_at=None).update(joined_at=timezone.now()):
        audit(colleague.actor, "member.joined", colleague)


@transaction.atomic
def decline_to_join(colleague: Member) -> None:
    if Member.objects.filter(pk=colleague.pk, joined_at=None).delete()[0]:
        audit(colleague.actor, "member.declined", colleague)


@transaction.atomic
def remove_member(member: Member, *, actor: str) -> None:
    Organisation.objects.lock(member.organisation_id)
    if member.is_last:
        raise NotAllowed(_("An organisation needs at least one member."))
    audit(actor, "member.removed", member)
    member.delete()
