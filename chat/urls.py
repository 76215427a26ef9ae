from django.urls import path

from chat import views

app_name = "chat"
urlpatterns = [
    path("", views.home, name="home"),
    path("new/", views.welcome, name="welcome"),
    path("start/", views.start, name="start"),
    path("sign-out/", views.sign_out, name="sign-out"),
    path("c/<uuid:conversation_id>/", views.conversation, name="conversation"),
    path("c/<uuid:conversation_id>/after/<int:after>/", views.update),
    path("c/<uuid:conversation_id>/before/<int:before>/", views.update),
]
