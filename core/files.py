"""Files, encrypted before they reach storage. Their names are random and say nothing about them."""

import re
from collections.abc import Iterator
from pathlib import Path
from uuid import uuid4

from django.core.files.base import ContentFile
from django.core.files.storage import FileSystemStorage, Storage, default_storage

from core.encryption import decrypt, encrypt, is_under_newest_key


def store_file(content: bytes) -> str:
    name = uuid4().hex
    return default_storage.save(f"{name[:2]}/{name}", ContentFile(encrypt(content)))


def read_file(name: str) -> bytes:
    with default_storage.open(name) as file:
        return decrypt(file.read())


def delete_file(name: str) -> None:
    default_storage.delete(name)


def stored_files(storage: Storage = default_storage) -> Iterator[str]:
    """A bucket may hold other things too, so only names that `store_file` could have made count."""
    if isinstance(storage, FileSystemStorage) and not storage.exists(""):  # nothing was stored yet
        return
    for folder in storage.listdir("")[0]:
        names = (f"{folder}/{name}" for name in storage.listdir(folder)[1])
        yield from filter(re.compile(r"[0-9a-f]{2}/[0-9a-f]{32}").fullmatch, names)


def reencrypt_file(name: str) -> None:
    """The file is replaced in one step, so a reader or a crash finds either the old one or the new."""
    with default_storage.open(name) as file:
        token = file.read()
    if is_under_newest_key(token):
        return
    renewed = ContentFile(encrypt(decrypt(token)))
    if isinstance(default_storage, FileSystemStorage):
        delete_file(f"{name}.new")  # left by an interrupted try
        draft = Path(default_storage.path(default_storage.save(f"{name}.new", renewed)))
        if default_storage.exists(name):
            draft.replace(default_storage.path(name))
        draft.unlink(missing_ok=True)
    elif default_storage.exists(name):  # so that one deleted meanwhile stays deleted
        default_storage.save(name, renewed)
