"""The clock that retention goes by. It follows the system's clock, but cannot jump ahead with it.

A wrong clock and a long outage look the same, so both are caught up with gradually: an hour in every five minutes.
"""

import logging
from datetime import datetime, timedelta

from django.utils import timezone

from core.models.installation import Clock

logger = logging.getLogger(__name__)

STEP = timedelta(hours=1)


def trusted_now() -> datetime:
    """Use it in place of `timezone.now()` to decide that something is old enough to delete or to end for good."""
    return min(timezone.now(), get_clock().trusted_until)


def get_clock() -> Clock:
    return Clock.objects.get_or_create(pk=1, defaults={"trusted_until": timezone.now() + STEP})[0]


def advance_clock() -> None:
    """Runs once in each period, despite restarts and other processes, so a jump of any size gains only one step."""
    until = trusted_now() + STEP
    # Never backwards, or a clock that showed 1970 for a moment would hold up retention for years.
    Clock.objects.filter(trusted_until__lt=until).update(trusted_until=until)
    if until < timezone.now():
        logger.warning("The clock has jumped, or Vouchdesk was stopped. Retention has caught up to %s.", until)
