"""Forgetting a list's other columns, which may hold anything that an employer knows about a person."""

import re
from datetime import timedelta

from django.utils import timezone

from core.jobs import periodic
from core.models import Job
from employers.models import Batch, Organisation
from employers.models.sheets import Sheet

LIFETIME = timedelta(hours=2)
KEPT_FOR_AN_ORGANISATION = 5


def forget(batch: Batch) -> None:
    Sheet.objects.filter(batch=batch).delete()


def forget_person(email: str) -> None:
    """Every sheet that has the address in any column."""
    address = re.compile(re.escape(email), re.IGNORECASE)
    for pk, table in Sheet.objects.values_list("pk", "table").iterator(chunk_size=1):
        if address.search(str(table)):
            Sheet.objects.filter(pk=pk).delete()


def forget_all_but_the_latest(organisation: Organisation) -> None:
    latest_first = Sheet.objects.filter(batch__organisation=organisation).order_by("-pk").values_list("pk", flat=True)
    Sheet.objects.filter(pk__in=list(latest_first[KEPT_FOR_AN_ORGANISATION:])).delete()


@periodic("employers.forget_sheets", every=timedelta(minutes=10))
def forget_old(job: Job) -> None:
    Sheet.objects.filter(created_at__lt=timezone.now() - LIFETIME).delete()
