from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminTextInputWidget

from chat.masking import mask_identifiers
from chat.models import Conversation
from console.privacy.erasure import erase_conversation
from console.privacy.models import Erasure
from core.admin import ReasonForm, Records, StaffActions, step_context, submit
from core.audit import staff_actor


class EraseForm(ReasonForm):
    reference = forms.CharField(
        label=_("The conversation's reference"), help_text=_("Such as VD-7K2M9QXA"), widget=UnfoldAdminTextInputWidget
    )

    def clean_reference(self) -> str:
        reference = self.cleaned_data["reference"].upper()
        if not Conversation.objects.filter(reference=reference).exists():
            raise ValidationError(_("There is no such conversation."))
        return reference


@admin.register(Erasure)
class ErasureAdmin(Records):
    list_display = ["conversation", "cause", "erased_at", "purge_at", "purged_at"]
    fields = list_display
    list_filter = ["cause"]
    list_select_related = ["conversation"]
    ordering = ["-pk"]
    has_add_permission = StaffActions.has_add_permission

    def get_queryset(self, request: HttpRequest) -> QuerySet[Erasure]:
        return super().get_queryset(request).defer("sealed")

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        """For a person who asks by email or letter."""
        if not self.has_add_permission(request):
            raise PermissionDenied
        form, back = EraseForm(request.POST or None), reverse("admin:console_erasure_changelist")

        def erase() -> None:
            conversation = Conversation.objects.get(reference=form.cleaned_data["reference"])
            reason = mask_identifiers(form.cleaned_data["reason"])
            erase_conversation(conversation.pk, Erasure.Cause.REQUESTED, actor=staff_actor(request), reason=reason)

        if form.is_bound:
            submit(form, dict, erase)  # the page shows no record, so only a repeat is refused
        if form.is_valid():
            reference = form.cleaned_data["reference"]
            messages.success(request, _("%s is erased. Please tell the person the date of its purge.") % reference)
            return redirect(back)
        note = _("This cancels open work and cannot be undone. First make sure that it is the person who asks.")
        context = {"title": _("Erase a conversation"), "note": note, "back": back} | step_context(form, {})
        return render(request, "admin/step.html", self.admin_site.each_context(request) | context)
