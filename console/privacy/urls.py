from django.urls import path

from console.privacy import views

app_name = "privacy"
urlpatterns = [
    path("your-data/", views.your_data, name="your-data"),
    path("your-data/download/", views.download, name="download"),
    path("your-data/erase/", views.erase, name="erase"),
]
