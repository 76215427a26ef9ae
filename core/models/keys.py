from django.conf import settings
from django.db import models

from core.encryption import EncryptedField


class RetiredKey(models.Model):
    """A former SECRET_KEY. It signs and verifies nothing, and only finds the hashes that were made with it."""

    secret = EncryptedField()

    def __str__(self) -> str:
        return f"Retired key #{self.pk}"


def keep_old_secret_keys() -> None:
    """A hash whose value is stored nowhere cannot be renewed, so its key must outlast `OLD_SECRET_KEYS`."""
    kept = RetiredKey.objects.values_list("secret", flat=True)
    RetiredKey.objects.bulk_create([RetiredKey(secret=key) for key in {*settings.SECRET_KEY_FALLBACKS} - {*kept}])


def hashing_keys() -> list[str]:
    """Every key that a stored hash may have been made with."""
    return [settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS, *RetiredKey.objects.values_list("secret", flat=True)]
