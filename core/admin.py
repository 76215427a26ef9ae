from typing import Any

from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin
from unfold.forms import AdminPasswordChangeForm, UserChangeForm, UserCreationForm

from core.audit import staff_actor
from core.models import AuditEntry, Delivery, Endpoint, IncomingWebhook, Job, Policy, User
from core.webhooks import replay_delivery, rotate_secret


class ReadOnly:
    """For records that only the step functions may write."""

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


admin.site.unregister(Group)


@admin.register(User)
class UserAdmin(auth_admin.UserAdmin, ModelAdmin):
    form = UserChangeForm
    add_form = UserCreationForm
    change_password_form = AdminPasswordChangeForm


@admin.register(Group)
class GroupAdmin(auth_admin.GroupAdmin, ModelAdmin):
    pass


@admin.register(Job)
class JobAdmin(ReadOnly, ModelAdmin):
    list_display = ["name", "status", "attempts", "error", "created_at", "due_at"]
    list_filter = ["status"]
    search_fields = ["name", "=conversation_id"]


@admin.register(AuditEntry)
class AuditEntryAdmin(ReadOnly, ModelAdmin):
    list_display = ["created_at", "actor", "action", "target", "reason"]
    search_fields = ["=actor", "=action", "=target"]


@admin.register(Policy)
class PolicyAdmin(ReadOnly, ModelAdmin):
    list_display = ["kind", "updated_at"]
    has_change_permission = ModelAdmin.has_change_permission


@admin.register(IncomingWebhook)
class IncomingWebhookAdmin(ReadOnly, ModelAdmin):
    list_display = ["created_at", "source", "type", "outcome"]
    search_fields = ["=event_id"]
    exclude = ["body"]


@admin.register(Endpoint)
class EndpointAdmin(ModelAdmin):
    list_display = ["url", "is_operators", "is_active"]
    actions = ["rotate"]

    def get_readonly_fields(self, request: HttpRequest, obj: Endpoint | None = None) -> list[str]:
        return ["secret"] if obj and self.has_change_permission(request, obj) else []

    @admin.action(description=_("Rotate the secret"), permissions=["change"])
    def rotate(self, request: HttpRequest, endpoints: QuerySet[Endpoint]) -> None:
        for endpoint in endpoints:
            rotate_secret(endpoint, actor=staff_actor(request))
        self.message_user(request, _("Events carry both the new and the old signature for 24 hours."))


@admin.register(Delivery)
class DeliveryAdmin(ReadOnly, ModelAdmin):
    list_display = ["created_at", "type", "endpoint", "status"]
    list_filter = ["status"]
    ordering = ["-created_at"]
    actions = ["replay"]

    def has_replay_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("core.change_delivery")

    @admin.action(description=_("Send again"), permissions=["replay"])
    def replay(self, request: HttpRequest, deliveries: QuerySet[Delivery]) -> None:
        for delivery in deliveries:
            replay_delivery(delivery, actor=staff_actor(request), reason="")
        self.message_user(request, _("They will be sent again in a moment."))
