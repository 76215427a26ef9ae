"""Encryption at rest. The first of `ENCRYPTION_KEYS` writes, and any of them reads."""

import json
from datetime import date
from functools import cache
from typing import Any

from cryptography.fernet import Fernet, InvalidToken, MultiFernet
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils.crypto import salted_hmac


class WrongKey(ImproperlyConfigured):
    pass


@cache
def _cipher(*keys: str) -> MultiFernet:
    return MultiFernet([Fernet(key) for key in keys])


def encrypt(content: bytes) -> bytes:
    return _cipher(*settings.ENCRYPTION_KEYS).encrypt(content)


def decrypt(token: bytes) -> bytes:
    try:
        return _cipher(*settings.ENCRYPTION_KEYS).decrypt(token)
    except InvalidToken:
        raise WrongKey("Stored data was encrypted with a key that is not in ENCRYPTION_KEYS.") from None


def is_under_newest_key(token: bytes) -> bool:
    try:
        _cipher(settings.ENCRYPTION_KEYS[0]).decrypt(token)
    except InvalidToken:
        return False
    return True


def keyed_hash(purpose: str, value: str, key: str | None = None) -> str:
    """Finds an equal value without storing it. With so few possible PANs or codes, a plain hash would hide nothing.

    The key is SECRET_KEY. A stored hash must be renewed by `rotate_keys`, or looked up under each of `hashing_keys()`.
    """
    return salted_hmac(purpose, value, key, algorithm="sha256").hexdigest()


class EncryptedField(models.Field):
    """Holds any JSON value. The database cannot search or sort it."""

    def get_internal_type(self) -> str:
        return "TextField"

    def get_lookup(self, lookup_name: str) -> Any:
        # Equal values encrypt differently, so any other lookup would silently match nothing.
        return super().get_lookup(lookup_name) if lookup_name == "isnull" else None

    def get_prep_value(self, value: Any) -> str | None:
        return None if value is None else encrypt(json.dumps(value, cls=DjangoJSONEncoder).encode()).decode()

    def from_db_value(self, stored: str | None, *_: Any) -> Any:
        return self.to_python(stored)

    def value_from_object(self, obj: models.Model) -> Any:
        """What `dumpdata` writes: encrypted, as in the database. So a ModelForm cannot edit this field."""
        return self.get_prep_value(super().value_from_object(obj))

    def to_python(self, value: Any) -> Any:
        """From the database, or from `loaddata`."""
        return None if value is None else json.loads(decrypt(value.encode()))

    def clean(self, value: Any, model_instance: models.Model | None) -> Any:
        self.validate(value, model_instance)  # without `to_python`: a model's own value is not encrypted
        return value


class EncryptedDateField(EncryptedField):
    def to_python(self, value: Any) -> date | None:
        return None if value is None else date.fromisoformat(super().to_python(value))
