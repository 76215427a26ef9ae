from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from unfold.admin import TabularInline
from unfold.widgets import UnfoldAdminSelectWidget

from bgv.admin.fields import RupeesField
from bgv.models import Task
from bgv.money import format_amount
from chat.models import Conversation
from core.admin import Facts, ReadOnly, ReasonForm, Records, staff_action, text_link, timeline, timeline_url
from employers import credit, invitations, organisations, phone_links, refusal
from employers.models import Invitation, LedgerEntry, Member, Organisation
from employers.transfer_admin import record_transfer_action


class RefundForm(ReasonForm):
    amount = RupeesField(
        label=_("Amount in rupees"),
        help_text=_("Leave it empty to refund all that can be refunded."),
        required=False,
        max_digits=12,
    )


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


class MemberInline(ReadOnly, TabularInline):
    model = Member
    fields = ["email", "joined_at"]
    hide_title = True


@admin.register(Organisation)
class OrganisationAdmin(Records):
    list_display = ["name", "website", "status", "simulated", "created_at"]
    list_filter = ["status", "simulated"]
    search_fields = ["name"]
    ordering = ["-created_at"]
    readonly_fields = ["shown_credit", timeline]
    fields = ["name", "website", "status", "decided_by", "simulated", "shown_credit", timeline, "created_at"]
    view_on_site = False  # the board is for its members
    inlines = [MemberInline]
    actions_detail = ["approve", "refuse", "record_transfer", "refund_credit"]

    approve = staff_action(
        organisations.approve,
        _("Approve"),
        "employers.approve_organisation",
        note=_("Anyone can claim any company's name. Make sure that its members really speak for it."),
    )
    refuse = staff_action(
        refusal.refuse,
        _("Refuse"),
        "employers.approve_organisation",
        note=_(
            "Its unpaid payment links are withdrawn, and its invitations end unless their checks have begun, with the "
            "price back in its credit. Checks that have begun go on, but it can open no report. Its members are "
            "emailed, and candidates are told in their chats. Approving it later does not reopen those invitations."
        ),
    )
    record_transfer = record_transfer_action
    refund_credit = staff_action(
        credit.refund_credit,
        _("Refund credit"),
        "employers.refund_credit",
        RefundForm,
        note=_(
            "The money goes back to the payments that it came from. If a refund fails, it is credit again. "
            "Credit that is reserved for a confirmed list cannot be refunded."
        ),
        effects=lambda organisation: {_("Can be refunded"): format_amount(credit.refundable_credit(organisation))},
        applies=lambda organisation: organisation.balance > 0 and credit.gateway_receipts(organisation).exists(),
    )

    @admin.display(description=_("credit"))
    def shown_credit(self, organisation: Organisation) -> str:
        ledger = f"{reverse('admin:employers_ledgerentry_changelist')}?organisation__id__exact={organisation.pk}"
        return text_link(ledger, format_amount(organisation.balance))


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
    actions_detail = ["review_name", "record_consent_call"]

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


@admin.register(LedgerEntry)
class LedgerAdmin(Records):
    list_display = ["created_at", "organisation", "kind", "shown_amount", "simulated"]
    list_filter = ["kind"]
    list_select_related = ["organisation"]
    ordering = ["-pk"]
    readonly_fields = ["shown_amount"]
    fields = ["organisation", "kind", "shown_amount", "receipt", "invitation", "refund", "simulated", "created_at"]

    @admin.display(description=_("amount"))
    def shown_amount(self, entry: LedgerEntry) -> str:
        return ("+" if entry.amount > 0 else "") + format_amount(entry.amount)
