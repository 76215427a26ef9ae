"""How long a list's other columns are kept. They may hold anything that an employer knows about a person."""

import re
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from employers.models import Batch, Organisation, Sheet

LIFETIME = timedelta(hours=2)
KEPT_FOR_AN_ORGANISATION = 5
GONE = _("This list's columns can no longer be changed. To use others, give the list again.")


def changeable() -> QuerySet[Sheet]:
    """Without their tables, which are large."""
    recent = Sheet.objects.filter(created_at__gte=timezone.now() - LIFETIME)
    return recent.filter(batch__status=Batch.Status.PREVIEW).defer("table")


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
