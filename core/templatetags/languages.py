from typing import Any

from django import template

from core.languages import active_language, is_english_only, language_names

register = template.Library()


@register.inclusion_tag("core/language_switch.html", takes_context=True)
def language_switch(context: template.Context, in_chat: bool = False) -> dict[str, Any]:
    """Not on the answer to a form: it cannot be fetched again, and may show a code only once."""
    request = context.get("request")
    if request is None or request.method != "GET" or is_english_only(request):
        return {}
    return {
        "others": [(code, name) for code, name in language_names().items() if code != active_language()],
        "in_chat": in_chat,
        "next": request.get_full_path(),
        "conversation_id": request.resolver_match and request.resolver_match.kwargs.get("conversation_id"),
    }
