from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminSelectWidget

from bgv.models import Task
from chat.models import Conversation
from core.admin import Facts, ReasonForm, Records, staff_action, text_link, timeline_url
from employers import invitations, phone_links, privacy
from employers.models import Invitation


class NameForm(ReasonForm):
    finding = forms.ChoiceField(
        label=_("Is it the person who was invited?"),
        help_text=_("The employer sees this on their board."),
        choices=[("", ""), (Task.NameReview.SAME_PERSON, _("Yes")), (Task.NameReview.OTHER_PERSON, _("No"))],
        widget=UnfoldAdminSelectWidget,
    )


class ConsentCallForm(ReasonForm):
    is_confirmed = forms.TypedChoiceField(
        label=_("Did they say that they consented themselves?"),
        choices=[("", ""), ("yes", _("Yes")), ("no", _("No"))],
        coerce=lambda answer: answer == "yes",
        widget=UnfoldAdminSelectWidget,
    )


@admin.register(Invitation)
class InvitationAdmin(Records):
    list_display = ["__str__", "organisation", "status", "name_note", "created_at"]
    list_filter = ["status"]
    search_fields = ["name", "email", "organisation__name"]
    list_select_related = ["organisation", "task"]
    ordering = ["-created_at"]
    readonly_fields = ["names_given", "name_note", "verification"]
    fields = [
        "organisation",
        "name",
        "names_given",
        "name_note",
        "email",
        "phone",
        "status",
        "verification",
        "created_at",
    ]
    view_on_site = False
    actions_detail = ["review_name", "record_consent_call", "erase_unopened"]

    record_consent_call = staff_action(
        phone_links.record_consent_call,
        _("Confirm consent by a call"),
        "bgv.work_on_task",
        ConsentCallForm,
        note=_(
            "The employer held this person's link. Call the number, ask for their name, and whether "
            "they consented themselves. Never ask for their recovery code. “Yes” goes on the report. “No” withdraws "
            "the consent for good, which ends the checks or closes the report. If nobody answers, record nothing."
        ),
        effects=phone_links.facts_for_the_call,
        applies=phone_links.awaits_consent_call,
    )

    review_name = staff_action(
        invitations.review_name,
        _("Review the name"),
        "employers.review_name",
        NameForm,
        note=_(
            "“No” cancels the verification for good and returns its price to the employer's credit, "
            "unless a check has begun or a provider may have been paid."
        ),
    )

    erase_unopened = staff_action(
        privacy.erase_unopened,
        _("Erase at their request"),
        "console.add_erasure",
        note=_(
            "This cannot be undone, so first make sure that it is the person who asks. "
            "If the invitation still stands, it is revoked and its price returns to the employer's credit."
        ),
        applies=lambda invitation: invitation.name and not invitation.task,
    )

    def facts(self, invitation: Invitation) -> Facts:
        return {
            _("Invited as"): invitation.name,
            _("Name on the card"): self.names_given(invitation),
            _("Decision"): invitation.name_note,
        }

    def lock(self, invitation: Invitation) -> None:
        if invitation.task:
            Conversation.objects.lock(invitation.task.conversation_id)

    def get_fields(self, request: HttpRequest, obj: Invitation | None = None) -> list[Any]:
        may_compare = request.user.has_perm("employers.review_name")
        return [field for field in self.fields if may_compare or field != "names_given"]

    @admin.display(description=_("name on the card"))
    def names_given(self, invitation: Invitation) -> str:
        task = invitation.task
        if task is None or task.consent is None:
            return "-"
        names = {"read": task.reading.get("name", "-"), "confirmed": task.name or "-"}
        return _("Read as %(read)s, and confirmed as %(confirmed)s") % names

    @admin.display(description=_("verification"))
    def verification(self, invitation: Invitation) -> str:
        return text_link(timeline_url(invitation.task.conversation_id), invitation.task) if invitation.task else "-"
