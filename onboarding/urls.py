from django.urls import path

from onboarding import views

app_name = "onboarding"
urlpatterns = [
    path("c/<uuid:conversation_id>/profile/", views.profile, name="profile"),
    path("c/<uuid:conversation_id>/profile/versions/<int:number>/", views.profile, name="version"),
    path("c/<uuid:conversation_id>/profile/own-contact/", views.own_contact, name="own_contact"),
    path("c/<uuid:conversation_id>/profile/remove-logo/", views.remove_logo, name="remove_logo"),
    path("c/<uuid:conversation_id>/profile.<slug:extension>", views.download, name="download"),
    path("c/<uuid:conversation_id>/suggestions/<int:research_id>/", views.suggestions, name="suggestions"),
]
