"""Finds conversations. An exact search reads only indexes, and a search of message text only its window."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import reduce
from operator import or_
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery, TextField, Value
from django.db.models.functions import Replace
from stdnum.in_ import pan

from bgv.models import Payment, Receipt, Task
from bgv.models.tasks import hash_pan
from bgv.payments.ledger import receipts_matching
from chat.models import Conversation, Message
from console.inbox.indexing import LONGEST_TURN, index_new_messages
from console.inbox.terms import APOSTROPHE, digest, phone_digits, spellings
from console.models import SearchTerm

MOST_MATCHES = 200
REFERENCE = re.compile(r"(?:VD)?(\w{8})")


def find_exactly(term: str, among: QuerySet[Conversation]) -> set[UUID]:
    """By name, email, phone, company, PAN, or any id that a person or a gateway might quote."""
    index_new_messages()
    return {pk for matches in exact_matches(term, among) for pk in matches[:MOST_MATCHES] if pk}


def exact_matches(term: str, among: QuerySet[Conversation]) -> Iterator[QuerySet]:
    for spelling in spellings(term) | ({pan.compact(term)} if pan.is_valid(term) else set()):
        terms = SearchTerm.objects.filter(digest=digest(spelling))
        if among.query.has_filters():  # so that the limit counts only what will be shown
            terms = terms.filter(Exists(among.filter(pk=OuterRef("conversation"))))
        yield terms.order_by("-started_at").values_list("conversation", flat=True)
    if reference := REFERENCE.fullmatch(re.sub(r"\W", "", term).upper()):
        yield Conversation.objects.filter(reference=f"VD-{reference[1]}").values_list("pk", flat=True)
    yield Task.objects.filter(pan_hash=hash_pan(term)).values_list("conversation", flat=True)
    yield Payment.objects.filter(link_id=term).values_list("task__conversation", flat=True)
    receipts = Receipt.objects.filter(receipts_matching(term))
    yield receipts.values_list("payment__task__conversation", flat=True)
    yield receipts.values_list("ledger_entry__organisation__conversation", flat=True)
    with suppress(ValueError):
        pk = UUID(term)
        yield Conversation.objects.filter(pk=pk).values_list("pk", flat=True)
        yield Task.objects.filter(pk=pk).values_list("conversation", flat=True)
        yield Payment.objects.filter(pk=pk).values_list("task__conversation", flat=True)


def find_in_messages(
    term: str, among: QuerySet[Conversation], since: datetime, until: datetime | None
) -> dict[UUID, Message]:
    """Each conversation's latest message that contains the term, from the latest `MOST_MATCHES` such messages."""
    matching = containing(term, messages_between(since, until).filter(owner_only=False))
    if among.query.has_filters():
        matching = matching.filter(Exists(among.filter(pk=OuterRef("conversation"))))
    latest = list(matching.defer("payload").order_by("-pk")[:MOST_MATCHES])
    return {message.conversation_id: message for message in reversed(latest)}


def containing(term: str, messages: QuerySet[Message]) -> QuerySet[Message]:
    if digits := phone_digits(term):
        unspaced = Replace(Replace("text", Value(" ")), Value("-"), output_field=TextField())
        return messages.alias(unspaced=unspaced).filter(Q(unspaced__contains=digits) | Q(text__contains=term))
    variants = {term, APOSTROPHE.sub("'", term), APOSTROPHE.sub("’", term)}
    return messages.filter(reduce(or_, (Q(text__icontains=variant) for variant in variants)))


def messages_between(since: datetime, until: datetime | None) -> QuerySet[Message]:
    """Messages have no index by time, which every turn would pay for. But their ids rise with it."""
    messages = Message.objects.filter(created_at__gte=since)
    earlier = Conversation.objects.filter(created_at__lt=since - LONGEST_TURN).order_by("-created_at")
    messages = messages.filter(pk__gt=first_message_id(earlier, created_at__lt=since) or 0)
    if until:
        later = Conversation.objects.filter(created_at__gt=until + LONGEST_TURN).order_by("created_at")
        messages = messages.filter(created_at__lt=until)
        if end := first_message_id(later):
            messages = messages.filter(pk__lt=end)
    return messages


def first_message_id(conversations: QuerySet[Conversation], **conditions: datetime) -> int | None:
    opening = Message.objects.filter(conversation=OuterRef("pk"), seq=1, **conditions).values("pk")
    opened = conversations.annotate(message_id=Subquery(opening)).filter(message_id__isnull=False)
    return opened.values_list("message_id", flat=True).first()
