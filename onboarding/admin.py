from django.contrib import admin
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _
from unfold.admin import StackedInline

from core.admin import ReadOnly, Records
from onboarding.models import ModelCall, Profile, ProfileVersion


class VersionInline(ReadOnly, StackedInline):
    model = ProfileVersion
    fields = ["cause", "created_at", "approved_at", "content"]
    readonly_fields = ["content"]
    ordering = ["-number"]

    def content(self, version: ProfileVersion) -> str:
        return render_to_string("admin/onboarding/sections.html", {"sections": version.sections})


@admin.register(Profile)
class ProfileAdmin(Records):
    list_display = ["company_name", "conversation", "current", "approved", "created_at"]
    list_select_related = ["conversation", "current", "approved"]
    list_filter = [("approved", admin.EmptyFieldListFilter), "created_at"]
    search_fields = ["company_name", "=conversation__reference", "conversation__details", "current__claims"]
    search_help_text = _("Company, reference, details or the profile's text")
    ordering = ["-pk"]
    fields = ["company_name", "conversation", "current", "approved", "created_at"]
    inlines = [VersionInline]
    view_on_site = False  # that page is the owner's


@admin.register(ModelCall)
class ModelCallAdmin(Records):
    list_display = [
        "created_at",
        "conversation",
        "purpose",
        "model",
        "outcome",
        "input_tokens",
        "output_tokens",
        "searches",
        "milliseconds",
        "cost",
    ]
    list_select_related = ["conversation"]
    list_filter = ["purpose", "created_at"]
    search_fields = ["conversation__reference__exact"]
    search_help_text = _("The conversation's reference")
    ordering = ["-created_at"]
