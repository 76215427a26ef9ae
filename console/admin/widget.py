"""The operator's list of the websites that may show the chat."""

from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from core.admin import StaffActions
from core.audit import audit, staff_actor
from core.models import WidgetSite


@admin.register(WidgetSite)
class WidgetSiteAdmin(StaffActions):
    list_display = ["origin", "tag"]
    fields = ["origin", "tag"]
    readonly_fields = ["tag"]
    ordering = ["origin"]
    actions = None  # each removal is logged by itself

    @admin.display(description=_("tag to put on its pages"))
    def tag(self, site: WidgetSite) -> str:
        address = settings.PUBLIC_URL + reverse("chat:widget-script")
        return format_html("<code>{}</code>", f'<script src="{address}" async></script>')

    def delete_model(self, request: HttpRequest, obj: WidgetSite) -> None:
        audit(staff_actor(request), "widgetsite.removed", obj, reason=obj.origin)
        obj.delete()
