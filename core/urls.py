from django.urls import path

from core import views

app_name = "core"
urlpatterns = [
    path("healthz", views.health, name="health"),
    path("policies/<slug:kind>/", views.policy, name="policy"),
    path("sign-in/", views.sign_in, name="sign-in"),
    path("sign-in/<slug:token>/", views.sign_in_link, name="sign-in-link"),
]
