from django.urls import path

from console.devices import views

app_name = "devices"
urlpatterns = [path("c/<uuid:conversation_id>/continue/", views.continue_elsewhere, name="continue")]
