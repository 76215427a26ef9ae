"""Every page of an organisation goes through `for_members`, and finds its records through the organisation."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.cache import add_never_cache_headers

from chat.access import Caller
from chat.models import Conversation
from employers.errors import NotAllowed
from employers.identity import memberships
from employers.models import Member
from employers.organisations import obstacle_to_inviting

View = Callable[..., HttpResponse]


def member_of(request: HttpRequest, organisation_id: UUID) -> Member | None:
    return memberships(Caller.of(request)).filter(organisation=organisation_id).first()


def not_yours(request: HttpRequest, organisation_id: UUID) -> HttpResponse:
    """The same whether or not the organisation exists, except for the browser in which it was founded."""
    founded_in = Conversation.objects.filter(organisations=organisation_id).first()
    context = {
        "destination": request.path if request.method == "GET" else reverse("employers:board", args=[organisation_id]),
        "was_taken_over": founded_in and Caller.of(request).has_lost(founded_in),
    }
    return render(request, "employers/not_yours.html", context, status=404)


def for_members(view: View) -> View:
    """Calls `view(request, member, ...)`."""

    @wraps(view)
    def guarded(request: HttpRequest, organisation_id: UUID, **arguments: Any) -> HttpResponse:
        member = member_of(request, organisation_id)
        response = view(request, member, **arguments) if member else not_yours(request, organisation_id)
        add_never_cache_headers(response)
        return response

    return guarded


@contextmanager
def explained(request: HttpRequest, success: str = "") -> Iterator[None]:
    """Turns the step's refusal, or its success, into a message on the next page."""
    try:
        yield
    except NotAllowed as refusal:
        messages.error(request, refusal.message)
    else:
        if success:
            messages.success(request, success)


def page(request: HttpRequest, member: Member, name: str, **context: Any) -> HttpResponse:
    organisation = member.organisation
    context |= {"member": member, "organisation": organisation, "obstacle": obstacle_to_inviting(organisation)}
    return render(request, f"employers/{name}.html", context)
