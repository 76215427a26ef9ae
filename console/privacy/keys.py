"""Moves everything to the newest keys. Every step can be repeated, and the server can run meanwhile."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django.apps import apps
from django.conf import settings
from django.db import transaction
from django.db.models import Model, QuerySet

from bgv.models import Task
from bgv.models.tasks import hash_pan
from chat.models import Conversation
from console.inbox.indexing import index_conversations
from core.encryption import EncryptedField, WrongKey
from core.files import reencrypt_file, stored_files

BATCH = 100


def in_batches(model: type[Model]) -> Iterator[QuerySet[Any]]:
    keys = model._base_manager.order_by("pk").values_list("pk", flat=True)
    batch = list(keys[:BATCH])
    while batch:
        yield model._base_manager.filter(pk__in=batch).order_by("pk")
        batch = list(keys.filter(pk__gt=batch[-1])[:BATCH])


def encrypted_columns() -> dict[type[Model], list[str]]:
    return {
        model: names
        for model in apps.get_models()
        if (names := [field.name for field in model._meta.local_fields if isinstance(field, EncryptedField)])
    }


def reencrypt_columns() -> None:
    for model, names in encrypted_columns().items():
        for batch in in_batches(model):
            with transaction.atomic():  # locked, so that no newer value is overwritten
                for row in batch.select_for_update().values("pk", *names):
                    model._base_manager.filter(pk=row.pop("pk")).update(**row)


def reencrypt_files() -> list[str]:
    """Returns the names of the files that no key opens."""
    unreadable = []
    for name in stored_files():
        try:
            with suppress(FileNotFoundError):
                reencrypt_file(name)
        except WrongKey:
            unreadable.append(name)
    return unreadable


def renew_hashes() -> None:
    """Search finds PANs, names and addresses by hashes that depend on SECRET_KEY."""
    if not settings.SECRET_KEY_FALLBACKS:
        return
    for tasks in in_batches(Task):
        with transaction.atomic():
            for pk, pan in tasks.select_for_update().filter(pan__isnull=False).values_list("pk", "pan"):
                Task.objects.filter(pk=pk).update(pan_hash=hash_pan(pan))
    for conversations in in_batches(Conversation):
        with transaction.atomic():
            index_conversations(conversations)
