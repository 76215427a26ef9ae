from django.urls import path

from chat.api import views
from chat.api.events import EventsView

app_name = "chat-api"
urlpatterns = [
    path("<uuid:conversation_id>/messages/", views.MessagesView.as_view(), name="messages"),
    path("<uuid:conversation_id>/events/", EventsView.as_view(), name="events"),
    path("<uuid:conversation_id>/forms/<slug:form_id>/", views.FormView.as_view(), name="form"),
    path("<uuid:conversation_id>/token/", views.TokenView.as_view(), name="token"),
    path("<uuid:conversation_id>/", views.ConversationView.as_view(), name="conversation"),
    path("", views.ConversationsView.as_view(), name="conversations"),
]
