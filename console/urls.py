from django.contrib import admin
from django.urls import include, path

from console.queues import views

queues = [
    path("", admin.site.admin_view(views.show_queue), name="queue"),
    path("<str:pk>/dismiss/", admin.site.admin_view(views.dismiss), name="dismiss"),
]
urlpatterns = [
    path("admin/queues/<slug:slug>/", include((queues, "console"))),
    path("", include("console.access.urls")),
    path("", include("console.devices.urls")),
    path("", include("console.privacy.urls")),
]
