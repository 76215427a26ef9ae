"""The time by which data is destroyed. It follows the system's clock, but cannot jump ahead with it.

A wrong clock and a long outage look the same, so both are caught up with gradually: an hour in every five minutes.
"""

import logging
from datetime import datetime, timedelta

from django.utils import timezone

from core.jobs import periodic
from core.models import Job
from core.models.installation import Clock

logger = logging.getLogger(__name__)

STEP = timedelta(hours=1)


def trusted_now() -> datetime:
    """Use it in place of `timezone.now()` to decide that something is old enough to delete or to end for good."""
    return min(timezone.now(), get_clock().trusted_until)


def get_clock() -> Clock:
    return Clock.objects.get_or_create(pk=1, defaults={"trusted_until": timezone.now() + STEP})[0]


@periodic("core.advance_clock", every=timedelta(minutes=5))
def advance_clock(job: Job) -> None:
    """A period has one job, whatever the number of processes or restarts, so a jump of any size gains one step."""
    until = trusted_now() + STEP
    # Never backwards, or a clock that showed 1970 for a moment would hold up retention for years.
    Clock.objects.filter(trusted_until__lt=until).update(trusted_until=until)
    if until < timezone.now():
        logger.warning("The clock has jumped, or Vouchdesk was stopped. Retention has caught up to %s.", until)
