from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin, TabularInline

from chat.models import Conversation, Message, Transition
from core.admin import ReadOnly


class TransitionInline(ReadOnly, TabularInline):
    model = Transition
    fields = ["created_at", "source", "target", "cause", "actor"]
    ordering = ["pk"]
    hide_title = True


@admin.register(Conversation)
class ConversationAdmin(ReadOnly, ModelAdmin):
    list_display = ["reference", "agent", "state", "last_seq", "created_at"]
    list_filter = ["agent", "state", "created_at"]
    search_fields = ["reference", "details"]
    search_help_text = _("Reference, details or message text")
    ordering = ["-created_at"]
    fields = ["reference", "agent", "state", "details", "created_at", "transcript"]
    readonly_fields = ["transcript"]
    inlines = [TransitionInline]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Conversation], term: str
    ) -> tuple[QuerySet[Conversation], bool]:
        if not term:
            return queryset, False
        said = Message.objects.filter(text__icontains=term, owner_only=False).values("conversation")
        return queryset.filter(Q(reference__iexact=term) | Q(details__icontains=term) | Q(pk__in=said)), False

    def transcript(self, conversation: Conversation) -> str:
        return render_to_string("admin/chat/transcript.html", {"messages": conversation.messages.order_by("seq")})
