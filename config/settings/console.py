"""Staff sign-in and how long data is kept, which docs/privacy.md explains, and the console's theme."""

from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _

from config.settings.installation import env

AUTHENTICATION_BACKENDS = ["console.access.backends.TwoStepBackend"]
STAFF_SESSION_HOURS = env.int("STAFF_SESSION_HOURS", 12)

ABANDONED_CHAT_DAYS = env.int("ABANDONED_CHAT_DAYS", 30)

_GREENS = {
    "50": "#eef8f4",
    "100": "#d5efe6",
    "200": "#abe0cf",
    "300": "#7fdfc3",
    "400": "#5fd0b0",
    "500": "#3dbb98",
    "600": "#0f6b57",
    "700": "#0b5646",
    "800": "#0a463a",
    "900": "#17322a",
    "950": "#07211a",
}

UNFOLD = {
    "SITE_TITLE": "Vouchdesk",
    "SITE_HEADER": "Vouchdesk",
    "SITE_ICON": "/static/favicon.svg",
    "SITE_FAVICONS": [{"rel": "icon", "href": "/static/favicon.svg"}],
    "SHOW_HISTORY": False,  # the audit log is the history
    "COLORS": {"primary": _GREENS},
    "STYLES": ["/static/console/console.css"],
    "SIDEBAR": {"navigation": "console.sidebar.navigation"},
    "DASHBOARD_CALLBACK": "console.dashboard.page.add_dashboard",
    "ACCOUNT": {
        "navigation": [
            {"title": _("Two-step sign-in"), "link": reverse_lazy("access:enrol")},
            {"title": _("Change password"), "link": reverse_lazy("admin:password_change")},
        ]
    },
}
