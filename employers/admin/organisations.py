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
from bgv.models import Package
from bgv.money import format_amount
from core.admin import Facts, ReadOnly, ReasonForm, Records, staff_action, text_link, timeline
from core.admin.steps import page_of, step_context, submit
from core.audit import staff_actor
from core.gstin import STATE_CHOICES
from employers import credit, organisations, refusal, vetting
from employers.admin.transfers import record_transfer_action
from employers.agreement import points_about
from employers.details import NewClientForm
from employers.forms import LowerCaseEmailField
from employers.models import Member, Organisation


class RefundForm(ReasonForm):
    amount = RupeesField(
        label=_("Amount in rupees"),
        help_text=_("Leave it empty to refund all that can be refunded."),
        required=False,
        max_digits=12,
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
    """An approval is refused if any of these changed after its page was opened."""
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
