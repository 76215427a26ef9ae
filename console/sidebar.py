"""The admin's navigation: the inbox, the groups of queues, and the records."""

from dataclasses import dataclass
from typing import Any

from django.apps import apps
from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from chat.models import Conversation
from console.queues.catalogue import BY_SLUG, WITH_OTHERS, Queue, queues_for, shown_count
from console.queues.groups import ALWAYS_LISTED, GROUPS, Group

Link = dict[str, Any]

# A model that is in none of these goes under "System".
RECORDS = {
    "bgv.task": "verified_user",
    "bgv.check": "checklist",
    "bgv.dispute": "gavel",
    "bgv.source": "contacts",
    "employers.organisation": "groups",
    "onboarding.profile": "apartment",
    "console.unansweredquestion": "help",
}
ACCOUNTS = {
    "bgv.payment": "payments",
    "bgv.receipt": "receipt_long",
    "bgv.taxdocument": "request_quote",
    "bgv.banktransfer": "account_balance",
    "bgv.refund": "currency_exchange",
}
SETTINGS = {
    "bgv.package": "inventory_2",
    "core.user": "person",
    "core.brand": "palette",
    "core.policy": "policy",
    "console.topic": "school",
    "core.widgetsite": "language",
}
# Lists that belong to an optional service, each with the model that has a row once the service is in use.
LISTED_ONCE_USED = {
    "onboarding.modelcall": "onboarding.modelcall",
    "core.incomingwebhook": "core.incomingwebhook",
    "core.delivery": "core.endpoint",
    "bgv.apikey": "bgv.partner",
}


@dataclass(frozen=True)
class CountedGroup:
    group: Group
    counts: dict[str, int]  # by slug, of the queues that are listed for this person

    @property
    def queues(self) -> list[tuple[Queue, str]]:
        return [(BY_SLUG[slug], shown_count(count)) for slug, count in self.counts.items()]

    def link(self, request: HttpRequest) -> Link:
        """It leads to the first queue that holds work."""
        first, total = max(self.counts, key=lambda slug: self.counts[slug] > 0), sum(self.counts.values())
        link: Link = {"title": self.group.title, "icon": self.group.icon, "link": BY_SLUG[first].url}
        link["active"] = any(request.path.startswith(BY_SLUG[slug].url) for slug in self.counts)
        return link | {"badge": shown_count(total), "badge_variant": "primary"} if total else link


def grouped_queues(request: HttpRequest) -> list[CountedGroup]:
    """Counted once for a request, which may need them for both the sidebar and the page."""
    if not hasattr(request, "queue_groups"):
        counts = {queue.slug: queue.count() for queue in queues_for(request.user)}
        if request.user.has_perm(WITH_OTHERS.permission):
            counts[WITH_OTHERS.slug] = 0
        counts = {
            slug: count
            for slug, count in counts.items()
            if count or slug in ALWAYS_LISTED or request.path.startswith(BY_SLUG[slug].url)
        }
        groups = [CountedGroup(each, {slug: counts[slug] for slug in each.slugs if slug in counts}) for each in GROUPS]
        request.queue_groups = [each for each in groups if each.counts]  # type: ignore[attr-defined]
    return request.queue_groups  # type: ignore[attr-defined]


def navigation(request: HttpRequest) -> list[dict[str, Any]]:
    top = [{"title": _("Dashboard"), "icon": "monitoring", "link": reverse("admin:index")}]
    if request.user.has_perm("chat.view_conversation"):
        top.append({"title": _("Inbox"), "icon": "inbox", "link": reverse("admin:chat_conversation_changelist")})
    groups = grouped_queues(request)
    lists = model_lists(request)
    if "bgv.check" in lists:
        lists["bgv.check"]["title"] = _("All checks")  # as against the group of queues

    def take(icons: dict[str, str]) -> list[Link]:
        return [lists.pop(label) | {"icon": icon} for label, icon in icons.items() if label in lists]

    return [
        {"items": top},
        {"title": _("Queues"), "items": [each.link(request) for each in groups if not each.group.is_technical]},
        {"title": _("Technical queues"), "items": [each.link(request) for each in groups if each.group.is_technical]},
        {"title": _("Records"), "items": take(RECORDS)},
        {"title": _("Accounts"), "items": take(ACCOUNTS), "collapsible": True},
        {"title": _("Settings"), "items": take(SETTINGS), "collapsible": True},
        {"title": _("System"), "items": sorted(lists.values(), key=lambda link: link["title"]), "collapsible": True},
    ]


def model_lists(request: HttpRequest) -> dict[str, Link]:
    return {
        entry["model"]._meta.label_lower: {"title": str(capfirst(entry["name"])), "link": entry["admin_url"]}
        for app in admin.site.get_app_list(request)
        for entry in app["models"]
        if entry["admin_url"] and entry["model"] is not Conversation and is_in_use(entry["model"]._meta.label_lower)
    }


def is_in_use(label: str) -> bool:
    return label not in LISTED_ONCE_USED or apps.get_model(LISTED_ONCE_USED[label]).objects.exists()
