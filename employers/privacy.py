"""Erasing what an employer told us about a person. Amounts and dates stay, since the ledger rests on them."""

from contextlib import suppress
from typing import Any

from django.db.models import Q

from chat.turns import SYSTEM
from core.models import Email
from employers.errors import Refused
from employers.invitations import INVITATION_EMAIL, revoke
from employers.models import Invitation, Member, Row


def export_person(email: str) -> dict[str, list[Any]]:
    email = email.lower()
    told = ("name", "email", "phone", "employee_id", "joining_date")
    return {
        "invitations": list(Invitation.objects.filter(email=email).values("organisation__name", "status", *told)),
        "unsent_lists": list(Row.objects.filter(email=email).values("batch__organisation__name", *told)),
        "memberships": list(Member.objects.filter(email=email).values("organisation__name", "email", "joined_at")),
    }


def erase_person(email: str) -> None:
    """As a candidate, in previews and as a member. It revokes what can be revoked, so call it outside any turn."""
    email = email.lower()
    for invitation in Invitation.objects.filter(Q(email=email) | Q(listed_email=email)):
        if invitation.email == email:
            with suppress(Refused):
                revoke(invitation.pk, actor=SYSTEM)
            erase_invitation(invitation)
        else:  # it went to them by mistake, and is now somebody else's
            Invitation.objects.filter(pk=invitation.pk).update(listed_email="")
    Row.objects.filter(email=email).delete()
    Member.objects.filter(email=email).delete()
    Email.objects.filter(recipient=email, template__startswith="employers/").delete()


def erase_invitation(invitation: Invitation) -> None:
    """An email does not name its invitation, so those that may be on their way for another one are spared."""
    addresses = [invitation.email, invitation.listed_email]
    still_invited = Invitation.objects.standing().filter(email__in=addresses).exclude(pk=invitation.pk).values("email")
    emails = Email.objects.filter(recipient__in=addresses, conversation_id=None, template=INVITATION_EMAIL)
    emails.exclude(sent_at=None, recipient__in=still_invited).delete()
    blank = dict.fromkeys(["name", "email", "listed_email", "phone", "employee_id", "name_check"], "")
    Invitation.objects.filter(pk=invitation.pk).update(**blank, joining_date=None, remind_at=None)
    invitation.links.all().delete()
