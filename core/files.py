"""Files, encrypted before they reach storage. Their names are random and say nothing about them."""

from uuid import uuid4

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from core.encryption import decrypt, encrypt


def store_file(content: bytes) -> str:
    name = uuid4().hex
    return default_storage.save(f"{name[:2]}/{name}", ContentFile(encrypt(content)))


def read_file(name: str) -> bytes:
    with default_storage.open(name) as file:
        return decrypt(file.read())


def delete_file(name: str) -> None:
    default_storage.delete(name)
