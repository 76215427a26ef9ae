from django.template import Library

from onboarding.drafts import Json, translated
from onboarding.labels import translate_claim

register = Library()
register.filter(translated)
register.filter(translate_claim)


@register.filter
def empty_titles(sections: list[Json]) -> str:
    return ", ".join(section["title"] for section in sections if not section["claims"])


@register.filter
def is_prose(claims: list[Json], section: Json) -> bool:
    """Only whole sentences can run on as a paragraph."""
    return section["is_prose"] and all(claim["text"].endswith(tuple(".!?।”")) for claim in claims)
