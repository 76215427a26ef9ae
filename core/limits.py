"""Rate limits, counted in fixed windows."""

import threading
import time
from collections import OrderedDict
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from ipaddress import IPv6Address, IPv6Network

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

MOST_LOCAL_COUNTS = 50_000

local_counts: OrderedDict[str, int] = OrderedDict()  # the least recently used first
_counting = threading.Lock()


class RateLimited(Exception):
    def __init__(self, wait_s: int) -> None:
        super().__init__(_("That is a lot at once. Please wait a little, then try again."))
        self.wait_s = wait_s


@dataclass(frozen=True)
class RateLimit:
    name: str
    allowed: int
    per: timedelta

    @property
    def period_s(self) -> int:
        return int(self.per.total_seconds())

    def spend(self, spender: object, amount: int = 1) -> None:
        """Counts a use by `spender`, such as an address or a conversation's id, and raises if it passes the limit."""
        if self.record(spender, amount) > self.allowed * settings.RATE_LIMIT_SCALE:
            raise RateLimited(self.period_s - int(time.time()) % self.period_s)

    def record(self, spender: object, amount: int) -> int:
        """Counts a use that it is too late to refuse, and returns the window's total."""
        key = f"limit:{self.name}:{spender}:{int(time.time()) // self.period_s}"
        if settings.REDIS_URL:
            with suppress(Exception):  # Redis is down. The chat goes on, and each process counts for itself.
                return count_in_redis(key, amount, self.period_s)
        return count_in_process(key, amount)


def count_in_redis(key: str, amount: int, lifetime_s: int) -> int:
    try:
        return cache.incr(key, amount)
    except ValueError:
        return amount if cache.add(key, amount, lifetime_s) else cache.incr(key, amount)


def count_in_process(key: str, amount: int) -> int:
    """Django's in-memory cache would check each key and pickle each number, three times in a turn."""
    with _counting:
        total = local_counts[key] = local_counts.pop(key, 0) + amount
        if len(local_counts) > MOST_LOCAL_COUNTS:
            local_counts.popitem(last=False)
    return total


def client_address(request: HttpRequest) -> str:
    """The server takes it from a forwarding header only when one of `TRUSTED_PROXIES` sent that."""
    return network_of(request.META.get("REMOTE_ADDR", ""))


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
