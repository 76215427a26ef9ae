"""Finding entries in the directory, and how quickly each really answers."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Avg, Count, F, Q
from django.db.models.functions import Length

from bgv.models import Check, Source, SourceRequest
from bgv.models.sources import SourceQuerySet, search_words

MOST_SUGGESTED = 5
MOST_WORDS = 12


def suggest_entries(kind: str, text: str, *, simulated: bool) -> list[Source]:
    """The shortest names first, since they have least in them that was not typed."""
    if not 0 < len(search_words(text)) <= MOST_WORDS:
        return []
    matching = Source.objects.offered(simulated=simulated).filter(kind=kind).matching(text)
    return list(matching.only("name", "place").order_by(Length("name"), "name", "place")[:MOST_SUGGESTED])


def entries_for(check: Check) -> SourceQuerySet:
    return Source.objects.offered(simulated=check.task.simulated).filter(kind=check.type.source_kind)


def picked_entry(check: Check) -> Source | None:
    """A pick counts only if the claim names that entry, so that one organisation cannot answer for another."""
    contact = check.type.contact(check)
    if contact is None or contact.source_id is None:
        return None
    return entries_for(check).filter(pk=contact.source_id, name=contact.name).first()


def likely_entry(check: Check) -> Source | None:
    """The only entry with the name that the candidate typed. It could be a namesake, which staff must judge."""
    contact = check.type.contact(check)
    named = list(entries_for(check).filter(name__iexact=contact.name)[:2]) if contact else []
    return named[0] if len(named) == 1 else None


class Responsiveness(NamedTuple):
    asked: int = 0
    answered: int = 0
    average_time: timedelta | None = None


def responsiveness_of(source: Source) -> Responsiveness:
    return responsiveness_by_source([source])[source.pk]


def responsiveness_by_source(sources: Iterable[Source]) -> defaultdict[int, Responsiveness]:
    """From requests that ran their course. The sandbox's count only for its own examples."""
    statuses = SourceRequest.Status
    is_answered = Q(status=statuses.ANSWERED)
    sent = SourceRequest.objects.filter(
        source__in=list(sources), about__task__simulated=F("source__simulated"), sent_at__isnull=False
    )
    ended = sent.exclude(status__in=[statuses.SENT, statuses.CANCELLED])
    rows = ended.values_list("source").annotate(
        asked=Count("pk"),
        answered=Count("pk", filter=is_answered),
        average_time=Avg(F("closed_at") - F("sent_at"), filter=is_answered),
    )
    return defaultdict(Responsiveness, {pk: Responsiveness(*figures) for pk, *figures in rows})
