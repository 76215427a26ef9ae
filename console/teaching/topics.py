"""Keeps each process's copy of the topics up to date with their table."""

import threading
from datetime import datetime
from typing import Any

from django.db import connection
from django.db.models import Q

from chat import taught
from chat.topics import built_in, topic_title
from console.teaching.models import Topic
from core.jobs.sweeper import repeat

REFRESH_S = 2
UNCHANGED = Q(answer="", examples="", translations={})

_lock = threading.Lock()
_versions: set[tuple[str, datetime]] = set()


def update_built_in_topics(**signal: Any) -> None:
    """After every `migrate`, each built-in topic has a row for staff to edit."""
    if not is_migrated():
        return
    topics = [Topic(key=key, title=topic_title(key) or key, is_built_in=True) for key in built_in]
    Topic.objects.bulk_create(topics, update_conflicts=True, unique_fields=["key"], update_fields=["title"])
    Topic.objects.filter(UNCHANGED, is_built_in=True).exclude(key__in=built_in).delete()


def is_migrated() -> bool:
    """`migrate` can be asked to stop half-way."""
    table, database = Topic._meta.db_table, connection.introspection
    with connection.cursor() as cursor:
        columns = database.get_table_description(cursor, table) if table in database.table_names(cursor) else []
    return len(columns) == len(Topic._meta.concrete_fields)


def follow_topics() -> None:
    refresh_topics()
    threading.Thread(target=repeat, args=[refresh_topics, REFRESH_S], name="refresh_topics", daemon=True).start()


def refresh_topics() -> None:
    global _versions
    changed = Topic.objects.exclude(UNCHANGED)
    with _lock:
        versions = set(changed.values_list("key", "updated_at"))
        if versions != _versions:
            taught.use_topics({topic.key: as_taught(topic) for topic in changed})
            _versions = versions


def as_taught(topic: Topic) -> taught.TaughtTopic:
    title = "" if topic.is_built_in else topic.title
    return taught.TaughtTopic(title, topic.answer, topic.examples.splitlines(), topic.is_active, topic.translations)
