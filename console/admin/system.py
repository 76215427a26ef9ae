"""Jobs, webhooks, policies and the audit log."""

from django.contrib import admin
from django.db.models import URLField
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _

from console.queues import steps
from core.admin import Records, StaffActions, rotation_facts, staff_action, timeline
from core.models import AuditEntry, Delivery, Endpoint, IncomingWebhook, Job, Policy
from core.webhooks import rotate_secret


@admin.register(Job)
class JobAdmin(Records):
    list_display = ["name", "status", "attempts", "error", "created_at", "due_at"]
    list_filter = ["status"]
    fields = ["name", timeline, "status", "attempts", "error", "arguments", "created_at", "due_at"]
    readonly_fields = [timeline]
    actions_detail = ["retry"]

    retry = staff_action(steps.retry, _("Retry"), "core.change_job")

    def get_ordering(self, request: HttpRequest) -> list[str]:
        """An order that an index can serve, which depends on whether the list is filtered by status."""
        return ["-due_at"] if "status__exact" in request.GET else ["-pk"]


@admin.register(AuditEntry)
class AuditEntryAdmin(Records):
    list_display = ["created_at", "actor", "action", "target", "outcome", "reason", timeline]
    search_fields = ["actor__exact", "action__exact", "target__exact"]
    search_help_text = _("An exact actor, action or target")
    ordering = ["-pk"]


@admin.register(Policy)
class PolicyAdmin(Records):
    list_display = ["kind", "updated_at"]
    ordering = ["kind"]
    has_change_permission = StaffActions.has_change_permission


@admin.register(IncomingWebhook)
class IncomingWebhookAdmin(Records):
    list_display = ["created_at", "source", "type", "outcome", timeline]
    search_fields = ["event_id__exact"]
    search_help_text = _("The event's id")
    ordering = ["-pk"]
    exclude = ["body"]


@admin.register(Endpoint)
class EndpointAdmin(StaffActions):
    list_display = ["url", "is_operators", "is_active"]
    formfield_overrides = {URLField: {"assume_scheme": "https"}}
    actions_detail = ["rotate_secret"]

    rotate_secret = staff_action(
        rotate_secret,
        _("Rotate the secret"),
        "core.change_endpoint",
        note=_("Events carry both the new and the old signature for 24 hours."),
        effects=rotation_facts,
    )

    def get_readonly_fields(self, request: HttpRequest, obj: Endpoint | None = None) -> list[str]:
        return ["secret"] if obj and self.has_change_permission(request, obj) else []


@admin.register(Delivery)
class DeliveryAdmin(Records):
    list_display = ["created_at", "type", "endpoint", "status"]
    ordering = ["-created_at"]
    fields = ["id", "type", timeline, "endpoint", "status", "tries", "body", "created_at"]
    readonly_fields = [timeline, "tries"]
    actions_detail = ["replay"]

    replay = staff_action(steps.replay, _("Send again"), "core.change_delivery")

    @admin.display(description=_("attempts"))
    def tries(self, delivery: Delivery) -> str:
        return format_html_join("", "<p>{time}: {result}</p>", delivery.attempts)
