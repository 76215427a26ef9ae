from django.urls import path

from chat import views
from chat.widget import leaving
from chat.widget import views as widget

app_name = "chat"
urlpatterns = [
    path("", views.home, name="home"),
    path("new/", views.welcome, name="welcome"),
    path("start/", views.start, name="start"),
    path("language/", views.switch_language, name="language"),
    path("sign-out/", views.sign_out, name="sign-out"),
    path("c/<uuid:conversation_id>/", views.conversation, name="conversation"),
    path("c/<uuid:conversation_id>/after/<int:after>/", views.update),
    path("c/<uuid:conversation_id>/before/<int:before>/", views.update),
    path("widget.js", widget.script, name="widget-script"),
    path("widget/", widget.frame, name="widget"),
    path("widget/token/", widget.token, name="widget-token"),
    path("widget/hand-off/", widget.hand_off, name="widget-hand-off"),
    path("widget/leave/", leaving.leave, name="widget-leave"),
    path("widget/new-tab/", widget.new_tab, name="widget-new-tab"),
]
