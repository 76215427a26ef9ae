"""The admin's navigation: the inbox, the queues that hold work, and then the records."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from chat.models import Conversation
from console.queues.catalogue import Queue, queues_for, shown_count

Link = dict[str, Any]

# A model that is not named here goes under "System".
RECORDS = {
    "bgv.task": "verified_user",
    "bgv.check": "checklist",
    "bgv.dispute": "gavel",
    "onboarding.profile": "apartment",
    "employers.organisation": "groups",
    "bgv.payment": "payments",
    "bgv.receipt": "receipt_long",
    "bgv.refund": "currency_exchange",
    "console.topic": "school",
    "console.unansweredquestion": "help",
}


def counted_queues(request: HttpRequest) -> list[tuple[Queue, str]]:
    """Counted once for a request, which may need them for both the sidebar and the page."""
    if not hasattr(request, "queue_counts"):
        counts = [(queue, shown_count(queue.count())) for queue in queues_for(request.user)]
        request.queue_counts = counts  # type: ignore[attr-defined]
    return request.queue_counts  # type: ignore[attr-defined]


def navigation(request: HttpRequest) -> list[dict[str, Any]]:
    top = [{"title": _("Dashboard"), "icon": "monitoring", "link": reverse("admin:index")}]
    if request.user.has_perm("chat.view_conversation"):
        top.append({"title": _("Inbox"), "icon": "inbox", "link": reverse("admin:chat_conversation_changelist")})
    queues = [
        {"title": queue.title, "icon": queue.icon, "link": queue.url, "badge": count, "badge_variant": "primary"}
        for queue, count in counted_queues(request)
        if count != "0" or queue.url == request.path
    ]
    lists = model_lists(request)
    records = [lists.pop(label) | {"icon": icon} for label, icon in RECORDS.items() if label in lists]
    return [
        {"items": top},
        {"title": _("Queues"), "items": queues},
        {"title": _("Records"), "items": records},
        {"title": _("System"), "items": sorted(lists.values(), key=lambda link: link["title"]), "collapsible": True},
    ]


def model_lists(request: HttpRequest) -> dict[str, Link]:
    return {
        entry["model"]._meta.label_lower: {"title": str(capfirst(entry["name"])), "link": entry["admin_url"]}
        for app in admin.site.get_app_list(request)
        for entry in app["models"]
        if entry["admin_url"] and entry["model"] is not Conversation
    }
