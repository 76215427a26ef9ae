from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from functools import reduce
from operator import or_
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods

from chat.agents import agents
from chat.masking import mask_reference
from chat.models import Conversation, Message
from console.inbox.forms import FilterForm, SearchForm
from console.inbox.search import MOST_MATCHES, find_exactly, find_in_messages
from console.pages import Page, render_page, require
from console.people import name_of, state_label, tone_of
from console.queues.catalogue import MOST_COUNTED, shown_count
from console.queues.queries import waiting_people

WINDOW = timedelta(days=30)
BEFORE_MATCH = 40


@dataclass(frozen=True)
class Tab:
    key: str
    label: str
    conversations: QuerySet[Conversation]

    @property
    def count(self) -> str:
        return shown_count(self.conversations.order_by()[:MOST_COUNTED].count()) if self.key else ""


def tabs_for(request: HttpRequest) -> list[Tab]:
    newest = Conversation.objects.order_by("-created_at")
    # As subqueries, so that the few that are taken come from their index and not from a walk through every date.
    mine = Conversation.objects.filter(taken_by=request.user.pk)
    taken = Conversation.objects.filter(taken_by__gt=0)
    return [
        Tab("", _("All"), newest),
        Tab("waiting", _("Needs a person"), waiting_people()),
        Tab("mine", _("Mine"), newest.filter(pk__in=mine)),
        Tab("taken", _("With staff"), newest.filter(pk__in=taken)),
    ]


@require_http_methods(["GET", "POST"])
def search(request: HttpRequest) -> HttpResponse:
    """A GET comes from the redirect after signing in again, and leads to the whole inbox."""
    require(request, "chat.view_conversation")
    form = SearchForm(request.POST)
    query = {"find": form.sealed_term()} if form.is_valid() else {}
    return redirect(reverse("admin:chat_conversation_changelist", query=query))


@require_GET
def inbox(request: HttpRequest) -> HttpResponse:
    require(request, "chat.view_conversation")
    form, tabs = FilterForm(request.GET), tabs_for(request)
    tab = next((tab for tab in tabs if tab.key == request.GET.get("show")), tabs[0])
    context = listing(request, form, tab.conversations) if form.is_valid() else {}
    return render_page(request, "console/inbox.html", title=_("Inbox"), form=form, tabs=tabs, tab=tab, **context)


def listing(request: HttpRequest, form: FilterForm, conversations: QuerySet[Conversation]) -> dict[str, Any]:
    """A search looks for exact matches first, and reads messages only if there are none or it is asked to."""
    term, among = form.cleaned_data["find"], form.by_journey(conversations)
    conversations, matches = form.by_start(among), {}
    context: dict[str, Any] = {"term": mask_reference(term)}
    if term:
        found = set() if form.cleaned_data["in_messages"] else find_exactly(term, conversations)
        if not found and term == context["term"]:  # no message holds a whole PAN
            until = form.cleaned_data["until"]
            since = form.cleaned_data["since"] or (until or timezone.now()) - WINDOW
            matches = find_in_messages(term, among, since, until)
            found, context["messages_since"] = set(matches), since
        conversations = (among if matches else conversations).filter(pk__in=found)
    page = Page.of(conversations.select_related("task", "taken_by", "erasure").defer("erasure__sealed"), request)
    quoted = matches or last_messages(page.records)
    return context | {"page": page, "rows": list(rows(page.records, quoted, term)), "most": MOST_MATCHES}


def last_messages(conversations: list[Conversation]) -> dict[UUID, Message]:
    last = reduce(or_, (Q(conversation=each, seq=each.last_seq) for each in conversations), Q(pk=0))
    return {message.conversation_id: message for message in Message.objects.filter(last).defer("payload")}


def rows(conversations: list[Conversation], quoted: dict[UUID, Message], term: str) -> Iterator[dict[str, Any]]:
    for conversation in conversations:
        message = quoted.get(conversation.pk)
        yield {
            "conversation": conversation,
            "name": name_of(conversation),
            "agent": agents.get(conversation.agent),
            "state": state_label(conversation, conversation.state),
            "tone": tone_of(conversation.state),
            "message": message,
            "excerpt": excerpt(message, term) if message else "",
        }


def excerpt(message: Message, term: str) -> str:
    if message.owner_only:
        return _("Google Search research, shown to the person alone")
    start = message.text.lower().find(term.lower()) - BEFORE_MATCH
    return f"…{message.text[start:]}" if start > 0 else message.text
