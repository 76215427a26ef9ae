from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views import defaults

from chat.access import Caller
from chat.models import Conversation


def page_not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    """A conversation's pages offer to sign in. Only a browser that once had it learns whether it exists."""
    conversation_id = request.resolver_match and request.resolver_match.kwargs.get("conversation_id")
    if conversation_id and not request.user.is_staff:
        caller, conversation = Caller.of(request), Conversation.objects.filter(pk=conversation_id).first()
        if not (conversation and caller.owns(conversation)):
            context = {
                "destination": request.path if request.method == "GET" else "",
                "was_taken_over": conversation and caller.has_lost(conversation),
            }
            return render(request, "core/signin/needed.html", context, status=404)
    return defaults.page_not_found(request, exception)
