from django.urls import path

from core import probes, views

app_name = "core"
urlpatterns = [
    path("healthz", probes.health),
    path("readyz", probes.readiness),
    path("metrics", probes.metrics),
    path("policies/<slug:kind>/", views.policy, name="policy"),
    path("sign-in/", views.ask_for_link, name="sign-in"),
    path("sign-in/<slug:token>/", views.sign_in_link, name="sign-in-link"),
]
