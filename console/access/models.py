from base64 import b32encode
from urllib.parse import quote, urlencode

from django.conf import settings
from django.db import models
from django.utils.crypto import constant_time_compare, get_random_string
from django_otp.models import Device, ThrottlingMixin
from django_otp.oath import TOTP
from django_otp.util import random_hex

from core.encryption import EncryptedField
from core.operator import get_operator

RECOVERY_CODES = 8


def new_recovery_codes() -> list[str]:
    return [get_random_string(10, "23456789abcdefghjkmnpqrstvwxyz") for _ in range(RECOVERY_CODES)]


class Authenticator(ThrottlingMixin, Device):
    """A member of staff's authenticator app. django-otp's own TOTP device would store its key unencrypted."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="authenticator")
    key = EncryptedField(default=random_hex)
    recovery_codes = EncryptedField(default=new_recovery_codes)
    last_step = models.BigIntegerField(default=-1, help_text="Keeps a code from being used twice.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Authenticator of {self.user}"

    @property
    def setup_key(self) -> str:
        return b32encode(bytes.fromhex(self.key)).decode()

    @property
    def setup_url(self) -> str:
        issuer = get_operator().name.replace(":", "")
        query = urlencode({"secret": self.setup_key, "issuer": issuer}, quote_via=quote)
        return f"otpauth://totp/{quote(f'{issuer}:{self.user}')}?{query}"

    def get_throttle_factor(self) -> int:
        return 1  # after a wrong code, wait 1 second, then 2, 4, 8…

    def verify_token(self, token: str) -> bool:
        """Takes the app's code or a recovery code, once each. Call it with the row locked."""
        if not self.verify_is_allowed()[0]:
            return False
        if self._spend_app_code(token) or self._spend_recovery_code(token):
            self.throttle_reset()  # which saves
            return True
        self.throttle_increment()
        return False

    def _spend_app_code(self, token: str) -> bool:
        totp = TOTP(bytes.fromhex(self.key))
        totp.time = totp.time  # stops its clock, so that the step noted is the one that matched
        if token.isdecimal() and totp.verify(int(token), tolerance=1, min_t=self.last_step + 1):
            self.last_step = totp.t()
            return True
        return False

    def _spend_recovery_code(self, token: str) -> bool:
        if any(constant_time_compare(code, token) for code in self.recovery_codes):
            self.recovery_codes.remove(token)
            return True
        return False
