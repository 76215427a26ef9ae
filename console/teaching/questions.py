"""Finds the messages that the chat did not understand. It reads them afterwards, so a turn writes nothing for it."""

import re
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, F, Max, OuterRef, Q, QuerySet, Window
from django.db.models.functions import RowNumber
from django.utils import timezone
from django.utils.translation import gettext as _

from chat.masking import mask_identifiers
from chat.models import Message, Role
from console.inbox.indexing import LONGEST_TURN
from console.teaching.models import QuestionProgress, Topic, UnansweredQuestion
from core.audit import audit

MOST, MOST_FROM_A_CONVERSATION, LISTED_FOR = 1000, 5, timedelta(days=30)
MOST_READ = 20_000  # messages at a time. Only a first run or a flood has more, and then the latest are read.
EMAIL = re.compile(r"(?<!\S)[^\s@]*+@\S+")
LONG_NUMBER = re.compile(r"\+?\d(?:[\s().-]{0,3}\d){5,}")


def mask_contacts(text: str) -> str:
    return LONG_NUMBER.sub(_("[number]"), EMAIL.sub(_("[email]"), mask_identifiers(text)))


def open_questions() -> QuerySet[UnansweredQuestion]:
    recent = Q(message__created_at__gte=timezone.now() - LISTED_FOR)
    questions = UnansweredQuestion.objects.filter(recent, is_open=True, message__owner_only=False)
    return questions.select_related("message").order_by("-pk")


@transaction.atomic
def collect_questions() -> None:
    """Ids can commit out of order, and a job may still be interpreting a message, so the latest are read again."""
    progress, _is_new = QuestionProgress.objects.select_for_update().get_or_create(pk=1)
    latest = Message.objects.aggregate(pk=Max("pk", default=0))["pk"]
    new = Message.objects.filter(pk__gt=max(progress.message_id, latest - MOST_READ), pk__lte=latest)
    settled = new.filter(created_at__lt=timezone.now() - LONGEST_TURN).aggregate(pk=Max("pk"))["pk"]
    found = [UnansweredQuestion(pk=pk) for pk in not_understood(new).values_list("pk", flat=True)]
    UnansweredQuestion.objects.bulk_create(found, ignore_conflicts=True)
    drop_excess()
    if settled:
        progress.message_id = settled
        progress.save()


def not_understood(messages: QuerySet[Message]) -> QuerySet[Message]:
    """What a person writes to staff during a takeover gets no reply from the assistant, and is left out."""
    is_missed = Q(payload__understood__icontains='"unknown"') | Q(payload__understood__icontains='"unsure"')
    replies = Message.objects.filter(
        conversation=OuterRef("conversation"), seq__gt=OuterRef("seq"), reply_to=OuterRef("seq"), role=Role.ASSISTANT
    )
    return messages.filter(is_missed, Exists(replies), role=Role.USER, owner_only=False)


def drop_excess() -> None:
    questions = UnansweredQuestion.objects.order_by("-pk")
    place = Window(RowNumber(), partition_by=F("message__conversation"), order_by="-pk")
    repeats = questions.annotate(place=place).filter(place__gt=MOST_FROM_A_CONVERSATION)
    questions.filter(pk__in=repeats.values("pk")).delete()
    questions.filter(pk__in=questions.values("pk")[MOST:]).delete()


def close_question(question: UnansweredQuestion, *, actor: str, taught_to: Topic | None = None) -> None:
    if UnansweredQuestion.objects.filter(pk=question.pk, is_open=True).update(is_open=False):
        action, outcome = ("question.taught", taught_to.key) if taught_to else ("question.dismissed", "")
        audit(actor, action, question, conversation_id=question.message.conversation_id, outcome=outcome)
