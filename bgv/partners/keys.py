import secrets

from django.utils import timezone

from bgv.models import ApiKey
from bgv.models.partners import Key
from core.audit import audit
from core.models.links import digest_of

SHOWN_LENGTH = 14  # enough to tell two keys apart


def issue_key(key: Key, *, actor: str) -> str:
    """Saves a new key, and returns its token: the only time that anyone sees it."""
    token = f"vd_{'test' if key.simulated else 'live'}_{secrets.token_urlsafe(32)}"
    key.prefix, key.digest = token[:SHOWN_LENGTH], digest_of(token)
    key.save()
    audit(actor, "key.issued", key)
    return token


def revoke_key(key: Key, *, actor: str, reason: str) -> None:
    if type(key)._default_manager.filter(pk=key.pk, revoked_at=None).update(revoked_at=timezone.now()):
        audit(actor, "key.revoked", key, reason=reason)


def find_key(token: str) -> ApiKey | None:
    working = ApiKey.objects.filter(revoked_at=None, partner__is_active=True).select_related("partner")
    return working.filter(digest=digest_of(token)).first()
