"""The nine sections of a company profile, and the claims that fill them."""

from dataclasses import dataclass, field

from django.db import models
from django.utils.translation import gettext_lazy as _

from core.languages import in_english

TOLD_BY_PERSON = "person"


class Section(models.IntegerChoices):
    OVERVIEW = 1, _("Company Overview")
    POSITIONING = 2, _("Market Positioning")
    PRODUCTS = 3, _("Products & Services")
    LEADERSHIP = 4, _("Leadership Team")
    AWARDS = 5, _("Awards & Recognition")
    NEWS = 6, _("Recent News")
    CONTACT = 7, _("Contact Information")
    ONLINE_PRESENCE = 8, _("Online Presence")
    CUSTOMERS = 9, _("Notable Customers / Partners")

    @property
    def english_title(self) -> str:
        with in_english():
            return str(self.label)


@dataclass(frozen=True)
class Claim:
    text: str
    source: str  # the URL of the page that says it, or TOLD_BY_PERSON
    other_sources: tuple[str, ...] = ()  # of a claim that joins what several sources say
    is_opening: bool = field(default=False, compare=False)  # a sentence of the overview's opening paragraph

    @property
    def sources(self) -> tuple[str, ...]:
        return (self.source, *self.other_sources)


Draft = dict[Section, list[Claim]]  # a section with no claims is Unknown
