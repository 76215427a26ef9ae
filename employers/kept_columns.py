"""Filtering and exporting by the columns that an employer chose to keep."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet

from employers.lists.spare_columns import MOST_KEPT
from employers.lists.tables import tidy
from employers.models import Invitation, Organisation
from employers.models.invitations import KeptCell

PREFIX = "column:"  # of a query's parameter, before the heading
MOST_CHOICES = 300  # a column with more is only searched


@dataclass(frozen=True)
class Filter:
    heading: str
    choices: list[str]
    chosen: str

    @property
    def parameter(self) -> str:
        return PREFIX + self.heading


def cells_of(organisation: Organisation) -> QuerySet[KeptCell]:
    return KeptCell.objects.filter(invitation__organisation=organisation)


def headings(organisation: Organisation) -> list[str]:
    return list(cells_of(organisation).order_by("heading").values_list("heading", flat=True).distinct())


def filters(organisation: Organisation, query: Mapping[str, str]) -> list[Filter]:
    choices = defaultdict(list)
    for heading, text in cells_of(organisation).order_by("heading", "text").values_list("heading", "text").distinct():
        choices[heading].append(text)
    chosen = asked_for(query)
    return [Filter(name, texts, chosen.get(name, "")) for name, texts in choices.items() if len(texts) <= MOST_CHOICES]


def asked_for(query: Mapping[str, str]) -> dict[str, str]:
    asked = [(key.removeprefix(PREFIX), text) for key, text in query.items() if key.startswith(PREFIX) and text]
    return {tidy(heading): tidy(text) for heading, text in asked[:MOST_KEPT]}


def has_cell(invitation: str = "pk", **lookups: str) -> Q:
    return Q(Exists(KeptCell.objects.filter(invitation=OuterRef(invitation), **lookups)))


def matches(query: Mapping[str, str], invitation: str = "pk") -> Q:
    """`invitation` is the field that holds its id, in the queryset to be filtered."""
    return Q(*(has_cell(invitation, heading=heading, text=text) for heading, text in asked_for(query).items()))


def cells_by_invitation(invitations: Iterable[Invitation]) -> dict[UUID, dict[str, str]]:
    found: dict[UUID, dict[str, str]] = defaultdict(dict)
    cells = KeptCell.objects.filter(invitation__in=[each.pk for each in invitations])
    for pk, heading, text in cells.values_list("invitation", "heading", "text"):
        found[pk][heading] = text
    return found
