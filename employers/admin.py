from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from unfold.admin import TabularInline
from unfold.widgets import UnfoldAdminCheckboxSelectMultipleWidget, UnfoldAdminSelectWidget, UnfoldAdminTextInputWidget

from bgv.admin.fields import RupeesField
from bgv.models import Package, Task
from bgv.money import format_amount
from chat.models import Conversation
from core.admin import Facts, ReadOnly, ReasonForm, Records, staff_action, text_link, timeline, timeline_url
from core.admin.steps import page_of, step_context, submit
from core.audit import staff_actor
from core.gstin import STATE_CHOICES
from employers import credit, invitations, organisations, phone_links, refusal, vetting
from employers.agreement import points_about
from employers.details import NewClientForm
from employers.forms import LowerCaseEmailField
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


class ClientForm(NewClientForm, ReasonForm):
    email = LowerCaseEmailField(label=_("First member's email"), help_text=_("They get a link with which to join."))

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for field in self.fields.values():
            field.widget = UnfoldAdminTextInputWidget()
        self.fields["state"].widget = UnfoldAdminSelectWidget(choices=[("", ""), *STATE_CHOICES])


class PackagesForm(ReasonForm):
    packages = forms.ModelMultipleChoiceField(
        Package.objects.filter(is_private=True).order_by("name"),
        label=_("Private packages"),
        help_text=_("A package is listed here once it is marked as private on its own page."),
        required=False,
        widget=UnfoldAdminCheckboxSelectMultipleWidget,
    )

    def prepare_for(self, organisation: Organisation) -> None:
        self.initial["packages"] = list(organisation.private_packages.all())


def billing_facts(organisation: Organisation) -> Facts:
    return {
        _("Legal name"): organisation.legal_name,
        _("GSTIN"): organisation.gstin,
        _("Billing address"): organisation.billing_address,
        _("State"): organisation.get_state_display(),
    }


def approval_facts(organisation: Organisation) -> Facts:
    """So an approval is refused if the details, or what was found about them, changed after its page was opened."""
    points = {point.subject: f"{point.verdict.label}. {point.text}" for point in points_about(organisation)}
    return {**billing_facts(organisation), **{_("Check: %s") % subject: text for subject, text in points.items()}}


def private_packages(organisation: Organisation) -> list[str]:
    return [package.name for package in organisation.private_packages.filter(is_private=True).order_by("name")]


class MemberInline(ReadOnly, TabularInline):
    model = Member
    fields = ["email", "joined_at"]
    hide_title = True


@admin.register(Organisation)
class OrganisationAdmin(Records):
    list_display = ["name", "website", "status", "simulated", "created_at"]
    list_filter = ["status", "simulated"]
    search_fields = ["name", "legal_name", "gstin"]
    ordering = ["-created_at"]
    readonly_fields = ["what_agrees", "shown_packages", "shown_credit", timeline]
    view_on_site = False  # the board is for its members
    inlines = [MemberInline]
    actions_detail = ["approve", "refuse", "look_again", "give_packages", "record_transfer", "refund_credit"]

    approve = staff_action(
        organisations.approve,
        _("Approve"),
        "employers.approve_organisation",
        note=_("Anyone can claim any company's name. Make sure that its members really speak for it."),
        effects=approval_facts,
        # Staff can still put their name to an approval that the sandbox gave.
        applies=lambda organisation: (
            not (organisation.status == Organisation.Status.APPROVED and organisation.decided_by)
        ),
    )
    look_again = staff_action(
        vetting.look_again,
        _("Look up again"),
        "employers.approve_organisation",
        note=_("Reads its website again. Where a GSTIN look-up is set up, that is repeated too, and may be billed."),
        applies=lambda organisation: organisation.website or organisation.gstin,
    )
    give_packages = staff_action(
        organisations.give_packages,
        _("Private packages"),
        "bgv.change_package",
        PackagesForm,
        note=_("It can order these as well as the public ones. Taking one away stops nothing that it has confirmed."),
        effects=lambda organisation: {_("Private packages now"): private_packages(organisation)},
        applies=lambda organisation: Package.objects.filter(is_private=True).exists(),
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
        applies=lambda organisation: organisation.status != Organisation.Status.REFUSED,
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

    def get_fields(self, request: HttpRequest, obj: Organisation | None = None) -> list[Any]:
        details = ["decided_by", "legal_name", "gstin", "billing_address", "state", "website", "simulated"]
        given = [name for name in details if getattr(obj, name, None)]
        return ["name", "status", "shown_credit", "what_agrees", *given, "shown_packages", timeline, "created_at"]

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("employers.approve_organisation")

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        """The admin's own form would write the row without its member, email and look-ups."""
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = ClientForm(request.POST if request.method == "POST" else None)

        def create() -> str:
            return page_of(organisations.create_client(actor=staff_actor(request), **form.cleaned_data))

        if form.is_bound and (its_page := submit(form, dict, create)):
            messages.success(request, _("Created and approved. A link is on its way to %(email)s.") % form.cleaned_data)
            return redirect(its_page)
        context = {
            "title": _("Add a client"),
            "note": _("It is approved at once, so make sure that this person really speaks for it."),
            "back": reverse("admin:employers_organisation_changelist"),
        }
        context |= self.admin_site.each_context(request) | step_context(form, {})
        return render(request, "admin/step.html", context)

    @admin.display(description=_("what agrees"))
    def what_agrees(self, organisation: Organisation) -> str:
        return render_to_string("employers/what_agrees.html", {"points": points_about(organisation)})

    @admin.display(description=_("private packages"))
    def shown_packages(self, organisation: Organisation) -> str:
        return ", ".join(private_packages(organisation)) or "-"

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
