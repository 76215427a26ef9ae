from typing import Any
from uuid import UUID

from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from unfold.paginator import InfinitePaginator

from core.admin.stale_forms import Facts
from core.admin.steps import StaffActions
from core.models.webhooks import SecretHolder


class ReadOnly:
    """For records that only the step functions may write."""

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class Records(ReadOnly, StaffActions):
    """A table that only grows. It is never counted, so a page of it costs the same at any size."""

    paginator = InfinitePaginator
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    list_per_page = 50
    sortable_by = ()


def rotation_facts(holder: SecretHolder) -> Facts:
    return {_("The last rotation's overlap ends"): holder.old_secret_until} if holder.old_secret_until else {}


def timeline_url(conversation_id: UUID) -> str:
    return reverse("admin:chat_conversation_change", args=[conversation_id])


def text_link(url: str, text: object) -> str:
    return format_html('<a class="text-link" href="{}">{}</a>', url, text)


@admin.display(description=_("conversation"))
def timeline(record: Any) -> str:
    """A read-only field, for a record with a `conversation_id`."""
    if record.conversation_id is None:
        return "-"
    return text_link(timeline_url(record.conversation_id), _("Timeline"))
