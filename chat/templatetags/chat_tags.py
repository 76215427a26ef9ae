import json
import re

from django import template

register = template.Library()

PARAGRAPH = re.compile(r"([^.:\n]{1,60}: )?(.+)")


@register.filter
def as_json(value: object) -> str:
    return json.dumps(value)


@register.filter
def with_lead_ins(text: str) -> list[tuple[str, str]]:
    """Each paragraph's opening words, if they end in a colon as "How long:" does, and the rest of it."""
    return PARAGRAPH.findall(text)
