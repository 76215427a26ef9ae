"""The link of a hire with only a phone. The employer passes it on, so it proves nothing about who opens it.

It therefore opens a new conversation once, and never an existing one: the way back in is the recovery code.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote
from uuid import UUID

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from bgv.models import Task
from bgv.reports.content import show_time
from bgv.reports.issuing import issue_report
from bgv.states import REPORTED
from bgv.steps.ending import cancel_task, withdraw_consent
from bgv.steps.recovery import issue_recovery_code
from chat.masking import mask_identifiers
from chat.turns import PERSON, open_turn
from core.audit import audit
from core.languages import active_language
from core.operator import get_operator
from employers.admission import begin_task, is_open
from employers.errors import NotAllowed
from employers.invitations import LIFETIME, locked_invitation
from employers.models import Invitation, InvitationLink, Member, Organisation
from employers.organisations import require_approval


@dataclass(frozen=True)
class LinkToShare:
    link: InvitationLink

    @property
    def invitation(self) -> Invitation:
        return self.link.invitation

    @property
    def url(self) -> str:
        return settings.PUBLIC_URL + self.link.path

    @property
    def whatsapp_url(self) -> str:
        """Opens the employer's own WhatsApp with a message for them to send."""
        with translation.override(self.invitation.current_language):
            text = _(
                "Hello %(name)s. %(organisation)s has asked %(operator)s to verify your background. You pay nothing. "
                "Open this link on your own phone. It works once, so please do not pass it on: %(url)s"
            ) % {
                "name": self.invitation.name,
                "organisation": self.invitation.organisation,
                "operator": get_operator().name,
                "url": self.url,
            }
        return f"https://wa.me/{self.invitation.phone.removeprefix('+')}?text={quote(text, safe='')}"

    @property
    def advice(self) -> str:
        """Printed under the QR code."""
        with translation.override(self.invitation.current_language):
            text = _("%s asks to verify your background. Scan this with your own phone. It is free, and works once.")
        return text % self.invitation.organisation


def make_links(invitations: Sequence[Invitation]) -> None:
    links = []
    for invitation in invitations:
        link, url = InvitationLink.build(invitation=invitation)
        link.path = url.removeprefix(settings.PUBLIC_URL)
        links.append(link)
    InvitationLink.objects.bulk_create(links)


def unused_links(organisation: Organisation) -> QuerySet[InvitationLink]:
    links = InvitationLink.objects.usable().filter(
        path__isnull=False,
        invitation__organisation=organisation,
        invitation__organisation__status=Organisation.Status.APPROVED,
        invitation__status=Invitation.Status.STANDING,
        invitation__task=None,
    )
    return links.select_related("invitation__organisation").order_by("invitation__name", "pk")


def use_link(link: InvitationLink, visitor: UUID) -> tuple[Task, str] | None:
    """Spends it, and gives this browser a new task. Returns that with its recovery code."""
    with locked_invitation(link.invitation_id, PERSON) as (invitation, turn):
        if turn or not (is_open(invitation) and link.spend()):
            return None
        invitation.links.update(path=None)
        task = begin_task(invitation, active_language())
        with open_turn(task.conversation_id, PERSON) as first_turn:
            first_turn.conversation.visitor = visitor
            audit(PERSON, "candidate.admitted", task, conversation_id=task.conversation_id)
            return task, issue_recovery_code(first_turn)


def fingerprint(invitation: Invitation) -> str:
    """It changes when the link is opened or replaced, so that a stale page ends no link that it did not show."""
    return f"{invitation.links.values_list('pk', flat=True).first()}:{invitation.task_id is not None}"


def replace_link(pk: UUID, *, shown: str, actor: str) -> None:
    """What was given through the old link stays with whoever gave it. `shown` is the page's fingerprint."""
    with locked_invitation(pk, actor) as (invitation, turn):
        require_approval(invitation.organisation)
        if not invitation.may_get_new_link:
            raise NotAllowed("There can be no new link once an invitation has ended or its details are with us.")
        if shown != fingerprint(invitation):
            raise NotAllowed("Their link was opened or replaced after you opened this page, so nothing has changed.")
        invitation.links.all().delete()
        invitation.task = None  # first, or cancelling the task would end the invitation
        invitation.moved_at, invitation.expires_at = timezone.now(), timezone.now() + LIFETIME
        invitation.save()
        make_links([invitation])
        if turn:
            told = _(
                "%s has made a new link, so this verification has ended. That link opens nothing that you gave here."
            )
            turn.say(told % invitation.organisation)
            cancel_task(turn, "link replaced")
        audit(actor, "invitation.link_replaced", invitation, conversation_id=turn.conversation.pk if turn else None)


def refuse_members_email(task: Task, email: str, **signal: Any) -> None:
    """Someone with no email may be lent the office's. The conversation would then join that member's account."""
    if task.requester_held_link and Member.objects.filter(email=email, organisation__invitations__task=task).exists():
        refusal = _("Whoever reads this address at %s could open your chat and documents. Give only one of your own.")
        raise NotAllowed(refusal % task.requester)


def awaits_consent_call(invitation: Invitation) -> bool:
    task = invitation.task
    return bool(task and task.requester_held_link and task.consent and not task.consent.confirmed_at)


def facts_for_the_call(invitation: Invitation) -> dict[Any, object]:
    if not (invitation.task and (consent := invitation.task.consent)):
        return {}
    return {"Number that the employer gave": invitation.phone, "Consented on": show_time(consent.given_at)}


def record_consent_call(invitation: Invitation, *, is_confirmed: bool, actor: str, reason: str) -> None:
    """Staff have asked the person whether it was they who consented. If it was not, there is no consent to rely on."""
    with locked_invitation(invitation.pk, actor) as (invitation, turn):
        if not (turn and awaits_consent_call(invitation)):
            raise NotAllowed("There is no consent here that needs confirming.")
        task = turn.conversation.task
        action = "consent.confirmed" if is_confirmed else "consent.denied"
        audit(actor, action, invitation, conversation_id=task.conversation_id, reason=mask_identifiers(reason))
        if is_confirmed:
            task.consents.filter(withdrawn_at=None).update(confirmed_at=timezone.now())
            if task.state in REPORTED:
                issue_report(
                    turn, news=_("There is a new version of your report, which says that we confirmed your consent.")
                )
        else:
            turn.say(_("The person whom %s invited told our staff that they did not consent.") % task.requester)
            withdraw_consent(turn)
