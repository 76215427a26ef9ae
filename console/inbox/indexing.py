"""Keeps the search terms up to date from outside the chat's turns. Whatever changes a detail also writes a message."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Max, Q, QuerySet
from django.utils import timezone

from chat.models import Conversation, Message
from console.inbox.terms import digest, name_variants, spellings
from console.models import SearchProgress, SearchTerm

BATCH = 1000
LONGEST_TURN = timedelta(minutes=1)
NAMES = ["task__name", "task__invited_name", "task__requester"]
CONTACTS = ["task__email", "task__invited_email", "task__phone", "task__invitation__phone", "task__partner_reference"]


def digests_of(row: dict) -> set[str]:
    details, card = row["details"], row["task__reading"] or {}
    person = f"{details.get('first_name') or ''} {details.get('last_name') or ''}".strip()
    names = [person, details.get("company_name"), card.get("name"), *(row[field] for field in NAMES)]
    exact = [details.get("email_id"), details.get("phone_number"), card.get("pan"), *(row[field] for field in CONTACTS)]
    terms = {way for name in names if name for way in name_variants(name)}
    terms |= {spelling for term in exact if term for spelling in spellings(term)}
    return {digest(term) for term in terms}


def index_conversations(conversations: QuerySet[Conversation]) -> None:
    rows = list(conversations.values("pk", "created_at", "details", "task__reading", *NAMES, *CONTACTS))
    wanted = {(row["pk"], each): row["created_at"] for row in rows for each in digests_of(row)}
    stored = SearchTerm.objects.filter(conversation__in=[row["pk"] for row in rows])
    known = {(conversation, each): pk for pk, conversation, each in stored.values_list("pk", "conversation", "digest")}
    SearchTerm.objects.filter(pk__in=[known[key] for key in known.keys() - wanted.keys()]).delete()
    SearchTerm.objects.bulk_create(
        SearchTerm(conversation_id=conversation, digest=each, started_at=wanted[conversation, each])
        for conversation, each in wanted.keys() - known.keys()
    )


def index_new_messages() -> None:
    """Ids can commit out of order, so the saved position passes a message only once all earlier turns have ended."""
    settled = Q(created_at__lt=timezone.now() - LONGEST_TURN)
    position: int | None = 0
    while position is not None:
        with transaction.atomic():
            progress, _is_new = SearchProgress.objects.select_for_update().get_or_create(pk=1)
            batch = Message.objects.filter(pk__gt=max(position, progress.message_id)).order_by("pk")[:BATCH]
            seen = batch.aggregate(last=Max("pk"), settled=Max("pk", filter=settled))
            if position := seen["last"]:
                index_conversations(Conversation.objects.filter(pk__in=batch.values("conversation")))
            if seen["settled"]:
                progress.message_id = seen["settled"]
                progress.save()
