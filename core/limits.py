"""Rate limits, counted in fixed windows."""

import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from ipaddress import IPv6Address, IPv6Network

from django.conf import settings
from django.core.cache import BaseCache, caches
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _


class RateLimited(Exception):
    def __init__(self, wait_s: int) -> None:
        super().__init__(_("That is a lot at once. Please wait a little, then try again."))
        self.wait_s = wait_s


@dataclass(frozen=True)
class RateLimit:
    name: str
    allowed: int
    per: timedelta

    def spend(self, spender: object) -> None:
        """Counts one use by `spender`, such as an address or a conversation's id, and raises if it is one too many."""
        period = int(self.per.total_seconds())
        window, elapsed = divmod(int(time.time()), period)
        key = f"limit:{self.name}:{spender}:{window}"
        try:
            used = count(caches["default"], key, period)
        except Exception:  # Redis is down. The chat goes on, and each process counts for itself.
            used = count(caches["local"], key, period)
        if used > self.allowed * settings.RATE_LIMIT_SCALE:
            raise RateLimited(period - elapsed)


def count(cache: BaseCache, key: str, lifetime_s: int) -> int:
    try:
        return cache.incr(key)
    except ValueError:
        return 1 if cache.add(key, 1, lifetime_s) else cache.incr(key)


def client_address(request: HttpRequest) -> str:
    """The server takes it from a forwarding header only when one of `TRUSTED_PROXIES` sent that."""
    return network_of(request.META["REMOTE_ADDR"])


def network_of(address: str) -> str:
    """An IPv6 subscriber has a whole /64 to choose addresses from, so it counts as one."""
    if ":" in address:
        with suppress(ValueError):
            return str(IPv6Address(address).ipv4_mapped or IPv6Network((address, 64), strict=False))
    return address


class RateLimitMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, RateLimited):
            return None
        response = render(request, "429.html", status=429)
        response["Retry-After"] = exception.wait_s
        return response
