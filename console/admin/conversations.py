from django.contrib import admin
from django.urls import URLPattern, path
from unfold.admin import ModelAdmin

from chat.models import Conversation
from console.inbox.views import inbox, search
from console.timeline import views as timeline
from core.admin import ReadOnly


@admin.register(Conversation)
class ConversationAdmin(ReadOnly, ModelAdmin):
    """The inbox and the timeline stand in for the usual list and form, at the same addresses."""

    def get_urls(self) -> list[URLPattern]:
        views = [
            ("", inbox, "changelist"),
            ("search/", search, "search"),
            ("<uuid:object_id>/change/", timeline.show, "change"),
            ("<uuid:object_id>/take_over/", timeline.take_over, "take_over"),
            ("<uuid:object_id>/reply/", timeline.reply, "reply"),
            ("<uuid:object_id>/note/", timeline.note, "note"),
            ("<uuid:object_id>/hand_back/", timeline.hand_back, "hand_back"),
        ]
        for_staff = self.admin_site.admin_view
        return [path(route, for_staff(view), name=f"chat_conversation_{name}") for route, view, name in views]
