import hashlib

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import timezone

from bgv.models import Provider, Task
from bgv.services import providers_for
from chat.turns import Turn
from core.audit import audit
from core.operator import get_operator


def notice_for(task: Task) -> str:
    providers = providers_for(task)
    context = {
        "task": task,
        "operator": get_operator(),
        "processors": [each.label for each in (Provider.CASHFREE, Provider.SPRINGVERIFY) if each in providers],
        "uses_partner": Provider.PARTNER in providers,
        "hold_days": settings.VERIFICATION_HOLD_DAYS,
    }
    return render_to_string("bgv/notice.txt", context).strip()


def give_consent(turn: Turn) -> None:
    """Only the person's own act may lead here. The version is a digest, so any change of wording is a new one."""
    task = turn.conversation.task
    if task.consent is None:
        notice = notice_for(task)
        version = hashlib.sha256(notice.encode()).hexdigest()[:12]
        consent = task.consents.create(
            notice=notice, notice_version=version, recipient=task.requester, providers=sorted(providers_for(task))
        )
        audit(turn.actor, "consent.given", consent, conversation_id=task.conversation_id)


def end_consent(turn: Turn) -> None:
    if consent := turn.conversation.task.consent:
        consent.withdrawn_at = timezone.now()
        consent.save(update_fields=["withdrawn_at"])
        audit(turn.actor, "consent.withdrawn", consent, conversation_id=turn.conversation.pk)
