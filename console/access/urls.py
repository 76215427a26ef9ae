from django.contrib import admin
from django.urls import path

from console.access import views

app_name = "access"
urlpatterns = [
    path("admin/login/", views.password, name="password"),  # in front of the admin's own, which has one step
    path("admin/login/code/", views.code, name="code"),
    path("admin/two-step/", views.enrol, name="enrol"),
    path("admin/two-step/new-phone/", admin.site.admin_view(views.new_phone), name="new-phone"),
]
