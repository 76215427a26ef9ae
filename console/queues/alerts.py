"""Emails staff how much waits in their queues, and nothing about whom it concerns."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from console.models import Alert
from console.queues.catalogue import MOST_COUNTED, QUEUES, queues_for, shown_count
from core.email import queue_email
from core.models import User

QUIET_FOR = timedelta(minutes=30)
REMIND_AFTER = timedelta(days=1)


def alert_staff() -> None:
    waiting = {
        queue.slug: [f"{queue.slug}:{pk}" for pk in queue.records().values_list("pk", flat=True)[:MOST_COUNTED]]
        for queue in QUEUES
    }
    if any(waiting.values()):
        for user in User.objects.filter(is_staff=True, is_active=True).exclude(email=""):
            alert(user, waiting)


@transaction.atomic
def alert(user: User, waiting: dict[str, list[str]]) -> None:
    queues = [queue for queue in queues_for(user) if waiting[queue.slug]]
    items = {item for queue in queues for item in waiting[queue.slug]}
    if not items or not is_due(Alert.objects.filter(user=user).first(), items):
        return
    Alert.objects.update_or_create(user=user, defaults={"items": sorted(items), "sent_at": timezone.now()})
    lines = [(queue.title, shown_count(len(waiting[queue.slug])), settings.PUBLIC_URL + queue.url) for queue in queues]
    queue_email(user.email, "console/emails/queues.txt", {"queues": lines})


def is_due(last: Alert | None, items: set[str]) -> bool:
    if last is None:
        return True
    has_news = not items.issubset(last.items)
    return timezone.now() - last.sent_at >= (QUIET_FOR if has_news else REMIND_AFTER)
