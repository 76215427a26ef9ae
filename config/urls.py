from django.contrib import admin
from django.urls import include, path, re_path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView
from rest_framework.negotiation import DefaultContentNegotiation

from core.api import unknown_address

negotiating = {"content_negotiation_class": DefaultContentNegotiation}

urlpatterns = [
    path("api/conversations/", include("chat.api.urls")),
    path("api/schema/", SpectacularAPIView.as_view(**negotiating), name="api-schema"),
    path("api/docs/", SpectacularSwaggerSplitView.as_view(url_name="api-schema"), name="api-docs"),
    path("", include("chat.urls")),
    path("", include("onboarding.urls")),
    path("", include("bgv.urls")),
    path("", include("employers.urls")),
    path("", include("console.urls")),
    path("", include("core.urls")),
    path("brand/", include("core.brand")),
    re_path(r"^api/", unknown_address),
    path("admin/", admin.site.urls),
]

handler404 = "chat.not_found.page_not_found"
