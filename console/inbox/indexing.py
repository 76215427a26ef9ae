"""Keeps the search terms up to date from outside the chat's turns. Whatever changes a detail also writes a message."""

import re
from collections.abc import Iterator
from datetime import timedelta

from django.db import transaction
from django.db.models import Max, Q, QuerySet
from django.utils import timezone

from chat.models import Conversation, Message
from console.models import SearchProgress, SearchTerm
from core.encryption import keyed_hash

BATCH = 1000
LONGEST_TURN = timedelta(minutes=1)
PHONE = re.compile(r"[\d\s+().-]{7,}")
PHONE_DIGITS = 9  # counted from the end, so that a country code or a leading 0 makes no difference
MOST_WORDS = 8


def digest(term: str) -> str:
    if PHONE.fullmatch(term):
        term = re.sub(r"\D", "", term)[-PHONE_DIGITS:]
    elif "@" not in term:
        term = " ".join(words_of(term)) or term
    return keyed_hash("search", term.casefold())[:32]


def words_of(name: str) -> list[str]:
    return re.sub(r"[.,()]", " ", name).split()


def ways_to_say(name: str) -> Iterator[str]:
    """Each word, each opening ("Kaveri Coldchain" for "Kaveri Coldchain Ltd"), and the first word with the last."""
    words = words_of(name)
    yield name
    for count, word in enumerate(words[:MOST_WORDS], start=1):
        yield word
        yield " ".join(words[:count])
    if len(words) > 2:
        yield f"{words[0]} {words[-1]}"


NAMES = ["task__name", "task__invited_name", "task__requester"]
CONTACTS = ["task__email", "task__invited_email", "task__phone", "task__partner_reference"]


def digests_of(row: dict) -> set[str]:
    details = row["details"]
    person = f"{details.get('first_name') or ''} {details.get('last_name') or ''}".strip()
    names = [person, details.get("company_name"), *(row[field] for field in NAMES)]
    contacts = [details.get("email_id"), details.get("phone_number"), *(row[field] for field in CONTACTS)]
    terms = {way for name in names if name for way in ways_to_say(name)}.union(filter(None, contacts))
    return {digest(term) for term in terms}


def index_conversations(conversations: QuerySet[Conversation]) -> None:
    rows = list(conversations.values("pk", "created_at", "details", *NAMES, *CONTACTS))
    wanted = {(row["pk"], each): row["created_at"] for row in rows for each in digests_of(row)}
    stored = SearchTerm.objects.filter(conversation__in=[row["pk"] for row in rows])
    known = {(conversation, each): pk for pk, conversation, each in stored.values_list("pk", "conversation", "digest")}
    SearchTerm.objects.filter(pk__in=[known[key] for key in known.keys() - wanted.keys()]).delete()
    SearchTerm.objects.bulk_create(
        SearchTerm(conversation_id=conversation, digest=each, started_at=wanted[conversation, each])
        for conversation, each in wanted.keys() - known.keys()
    )


def index_new_messages() -> None:
    """Ids can commit out of order, so progress passes a message only once every turn before it must have ended."""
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
