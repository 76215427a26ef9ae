import secrets
from datetime import timedelta
from hashlib import sha256
from typing import Any, ClassVar, Self, TypeVar

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from core.encryption import keyed_hash
from core.models.keys import hashing_keys

Link = TypeVar("Link", bound="OneTimeLink")


def digest_of(token: str) -> str:
    """A random token cannot be guessed from its hash, so this needs no key, and no change of key can break it."""
    return sha256(token.encode()).hexdigest()


class OneTimeLinkQuerySet(models.QuerySet[Link]):
    def with_token(self, token: str) -> Self:
        keyed = [keyed_hash(self.model.KEYED_AS, token, key) for key in hashing_keys()]
        return self.filter(digest__in=[digest_of(token), *keyed])

    def usable(self) -> Self:
        return self.filter(spent_at=None, expires_at__gt=timezone.now())


class OneTimeLink(models.Model):
    """A link in an email that works once. Only its token's digest is stored."""

    LIFETIME: ClassVar[timedelta]
    URL_NAME: ClassVar[str]
    KEYED_AS: ClassVar[str]  # up to 0.2.0, the digest was a keyed hash with this purpose

    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()
    spent_at = models.DateTimeField(null=True)

    objects = OneTimeLinkQuerySet.as_manager()

    class Meta:
        abstract = True

    @classmethod
    def with_new_token(cls, **fields: Any) -> tuple[Self, str]:
        """An unsaved link, and its token."""
        token = secrets.token_urlsafe(32)
        return cls(digest=digest_of(token), expires_at=timezone.now() + cls.LIFETIME, **fields), token

    @classmethod
    def build(cls, **fields: Any) -> tuple[Self, str]:
        """An unsaved link, and the address to put in the email."""
        link, token = cls.with_new_token(**fields)
        return link, cls.url_for(token)

    @classmethod
    def url_for(cls, token: str) -> str:
        return settings.PUBLIC_URL + reverse(cls.URL_NAME, args=[token])

    @property
    def is_usable(self) -> bool:
        return self.spent_at is None and self.expires_at > timezone.now()

    def spend(self) -> bool:
        """Marks the link as used. Of concurrent calls, only one returns True."""
        return bool(type(self).objects.usable().filter(pk=self.pk).update(spent_at=timezone.now()))
