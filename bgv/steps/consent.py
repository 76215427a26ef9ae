import hashlib

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import timezone, translation

from bgv.checks.routing import is_made_outside, partners_for, providers_for
from bgv.models import Partner, SourceRequest, Task
from bgv.outgoing_webhooks import notify_requester
from bgv.registry import providers
from chat.models import Conversation
from chat.turns import Turn
from core.audit import audit
from core.operator import get_operator


def possible_checkers(task: Task) -> list[Partner]:
    return sorted({partner for kind in task.check_kinds for partner in partners_for(task, kind)}, key=str)


def has_sources(task: Task) -> bool:
    return any(each.source_kind for each in task.types)


def notice_for(task: Task, language: str) -> str:
    chosen = [providers[name] for name in providers_for(task)]
    with translation.override(language):
        context = {
            "task": task,
            "checks": ", ".join(str(each.label) for each in task.types),
            "operator": get_operator(),
            "about_providers": [each.notice % {"provider": each.label} for each in chosen if each.notice],
            "checkers": possible_checkers(task),
            "has_sources": has_sources(task),
            "has_outside_sources": any(each.source_kind and is_made_outside(task, each.kind) for each in task.types),
            "hold_days": settings.VERIFICATION_HOLD_DAYS,
        }
        return render_to_string("bgv/notice.txt", context).strip()


def version_of(notice: str) -> str:
    """A digest, so any change of wording is a new version."""
    return hashlib.sha256(notice.encode()).hexdigest()[:12]


def has_consent(conversation: Conversation) -> bool:
    """A conversation has no task while verification is not set up."""
    return hasattr(conversation, "task") and conversation.task.consent is not None


def give_consent(turn: Turn, language: str) -> None:
    """Call this only for the person's own action, never a partner's or staff's. `language` is the notice's."""
    task = turn.conversation.task
    if task.consent is None:
        notice, checkers = notice_for(task, language), possible_checkers(task)
        consent = task.consents.create(
            notice=notice,
            notice_version=version_of(notice),
            language=language,
            recipient=task.requester,
            providers=providers_for(task),
            covers_sources=has_sources(task),
        )
        consent.checkers.set(checkers)
        audit(turn.actor, "consent.given", consent, conversation_id=task.conversation_id)
        notify_requester(task, "consent.given")


def end_consent(turn: Turn) -> None:
    if consent := turn.conversation.task.consent:
        consent.withdrawn_at = timezone.now()
        consent.save(update_fields=["withdrawn_at"])
        turn.conversation.task.orders.recall()
        SourceRequest.objects.filter(about__task=turn.conversation.task).cancel()
        audit(turn.actor, "consent.withdrawn", consent, conversation_id=turn.conversation.pk)
        notify_requester(turn.conversation.task, "consent.withdrawn")
