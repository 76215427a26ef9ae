from django import template
from django.utils.translation import gettext as _

from chat.agents import agents
from chat.topics import topic_title
from chat.understanding.meanings import Kind

register = template.Library()


@register.inclusion_tag("console/meaning.html")
def meaning(understood: object) -> dict[str, str]:
    """One entry of a message's `understood`, in words."""
    kind, _colon, name = str(understood).partition(":")
    kinds: dict[str, tuple[str, str]] = {
        Kind.DETAIL: (_("Detail"), "good"),
        Kind.ACTION: (_("Action"), "good"),
        Kind.COMMAND: (_("Command"), "good"),
        Kind.AGENT: (_("Journey"), "good"),
        Kind.TOPIC: (_("Question"), "info"),
        Kind.LANGUAGE: (_("Language"), ""),
        Kind.SMALL_TALK: (_("Small talk"), ""),
        Kind.UNSURE: (_("Not sure"), "warning"),
        Kind.UNKNOWN: (_("Not understood"), "bad"),
    }
    label, tone = kinds.get(kind, (kind, ""))
    return {"label": label, "name": readable_name(kind, name), "tone": tone, "code": str(understood)}


def readable_name(kind: str, name: str) -> str:
    """A topic or an agent may have gone since."""
    if kind == Kind.TOPIC and (title := topic_title(name)):
        return title
    if kind == Kind.AGENT and name in agents:
        return str(agents[name].name)
    return name.replace("_", " ")
