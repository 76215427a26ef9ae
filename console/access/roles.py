"""The three roles. Each is a group, and every `migrate` sets its permissions to those listed here."""

from typing import Any

from django.contrib.auth.models import Group, Permission

EVERYONE = {
    "chat.view_conversation",
    "console.add_note",
    "bgv.view_task",
    "bgv.view_payment",
    "bgv.view_receipt",
    "bgv.view_refund",
    "bgv.view_order",
    "bgv.view_consent",
    "core.view_job",
    "employers.view_organisation",
    "employers.view_invitation",
}
SUPPORT = EVERYONE | {
    "chat.take_over_conversation",
    "console.view_topic",
    "console.view_unansweredquestion",
    "console.change_unansweredquestion",
    "onboarding.view_profile",
    "employers.view_member",
    "employers.view_ledgerentry",
}
REVIEWER = EVERYONE | {
    "bgv.work_on_task",
    "bgv.reveal_pan",
    "bgv.view_check",
    "bgv.view_dispute",
    "bgv.view_document",
    "bgv.view_report",
    "bgv.view_sourcerequest",
    "bgv.view_source",
    "bgv.view_fakeuniversity",
    "bgv.add_source",
    "bgv.change_source",
    "employers.review_name",
}


def to_manage(*models: str) -> set[str]:
    return {model.replace(".", f".{verb}_") for model in models for verb in ("view", "add", "change")}


ADMINISTRATOR = {
    *SUPPORT,
    *REVIEWER,
    *to_manage("core.user", "core.endpoint", "bgv.package", "bgv.partner", "bgv.apikey"),
    *to_manage("console.topic", "bgv.fakeuniversity"),
    "bgv.delete_fakeuniversity",
    *to_manage("core.widgetsite"),
    "core.delete_widgetsite",
    "core.change_brand",
    "console.view_dashboard",
    "console.view_erasure",
    "console.add_erasure",
    "core.change_job",
    "core.view_delivery",
    "core.change_delivery",
    "core.view_incomingwebhook",
    "core.view_auditentry",
    "core.view_policy",
    "core.change_policy",
    "onboarding.view_modelcall",
    "employers.approve_organisation",
    "employers.refund_credit",
    "bgv.view_taxdocument",
    "bgv.view_banktransfer",
}
ROLES = {"support": SUPPORT, "reviewer": REVIEWER, "administrator": ADMINISTRATOR}


def update_roles(**signal: Any) -> None:
    permissions = Permission.objects.select_related("content_type")
    by_name = {f"{each.content_type.app_label}.{each.codename}": each for each in permissions}
    for role, names in ROLES.items():
        group, _is_new = Group.objects.get_or_create(name=role)
        group.permissions.set(by_name[name] for name in names & by_name.keys())  # some are missing mid-migration
