"""Giving a list of people, previewing it, and paying for it."""

from datetime import timedelta
from uuid import UUID

from django.core.paginator import Paginator
from django.db.models import Case, Count, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_http_methods, require_POST, require_safe

from bgv.models import Receipt
from bgv.payments.webhooks import receive_payment_return
from core.limits import RateLimit
from core.spreadsheets import csv_response
from employers import batches, previews
from employers.board import Step, candidates
from employers.errors import NotAllowed
from employers.export import HEADINGS
from employers.forms import ColumnsForm, FileForm, PasteForm, PeopleForm, PersonForm
from employers.models import Member, Row
from employers.organisations import may_send_email
from employers.phone_links import unused_links
from employers.quotes import fingerprint, quote_for
from employers.views.access import explained, for_members, member_of, page

ROWS_ON_A_PAGE = 100
PREVIEWS = RateLimit("previews", 200, per=timedelta(hours=1))
WAYS: dict[str, type[PeopleForm]] = {form.way: form for form in (FileForm, PasteForm, PersonForm)}


@require_http_methods(["GET", "HEAD", "POST"])
@for_members
def invite(request: HttpRequest, member: Member) -> HttpResponse:
    form_class = WAYS.get(request.GET.get("way", ""), FileForm)
    packages = member.organisation.packages_on_sale
    if request.method != "POST":
        return page(request, member, "invite", form=form_class(packages=packages))
    PREVIEWS.spend(member.organisation_id)
    form = form_class(request.POST, request.FILES, packages=packages)
    if form.is_valid():
        with explained(request):
            return redirect(form.preview(member.organisation))
    return page(request, member, "invite", form=form)


@require_POST
@for_members
def columns(request: HttpRequest, member: Member, batch_id: UUID) -> HttpResponse:
    batch = get_object_or_404(member.organisation.batches, pk=batch_id)
    PREVIEWS.spend(member.organisation_id)
    with explained(request, _("The list is read again with the columns that you chose.")):
        sheet = previews.changeable_sheets().filter(batch=batch).defer(None).first()
        if sheet is None:
            raise NotAllowed(previews.SHEET_GONE)
        form = ColumnsForm(sheet, request.POST)
        if not form.is_valid():
            return page(request, member, "columns", batch=batch, form=form)
        previews.change_columns(sheet, form.chosen)
    return redirect(batch)


@require_safe
@for_members
def template(request: HttpRequest, member: Member) -> HttpResponse:
    return csv_response([HEADINGS], "hires")


@require_safe
@for_members
def batch(request: HttpRequest, member: Member, batch_id: UUID) -> HttpResponse:
    # In one statement: a payment arriving between two would look like a closed link, and the page would stop waiting.
    batch = get_object_or_404(member.organisation.batches.select_related("payment"), pk=batch_id)
    quote = quote_for(batch)
    shown = fingerprint(batch, quote) if batch.needs_confirming else ""  # before the rows, so never newer than they are
    counts = dict(batch.rows.values_list("verdict").annotate(Count("pk")))
    rows = batch.rows.select_related("package").order_by("verdict", Case(When(remark="", then=1), default=0), "number")
    receipts = Receipt.objects.filter(payment__batches=batch).order_by("created_at")
    return page(
        request,
        member,
        "batch",
        batch=batch,
        rows=Paginator(rows, ROWS_ON_A_PAGE).get_page(request.GET.get("page")),
        ready=counts.get(Row.Verdict.READY, 0),
        problems=counts.get(Row.Verdict.PROBLEM, 0),
        duplicates=counts.get(Row.Verdict.DUPLICATE, 0),
        notes=batch.ready_rows.exclude(remark="").count(),
        with_only_phone=batch.ready_rows.filter(email="").count(),
        spare_columns=previews.changeable_sheets().filter(batch=batch).values_list("spare", flat=True).first(),
        emailed=batch.invitations.exclude(email="").exists(),
        links_to_pass_on=unused_links(member.organisation).filter(invitation__batch=batch).count(),
        sent=batch.invitations.count(),
        not_emailed=candidates(member.organisation).filter(batch=batch, step=Step.NOT_EMAILED).count(),
        quote=quote,
        shown=shown,
        reserving=member.organisation.batches.reserving().exclude(pk=batch.pk).order_by("created_at"),
        receipts=receipts.exclude(ledger_entry=None),
        not_due=receipts.filter(ledger_entry=None),
        sends_email=may_send_email(member.organisation),
    )


@require_POST
@for_members
def confirm(request: HttpRequest, member: Member, batch_id: UUID) -> HttpResponse:
    batch = get_object_or_404(member.organisation.batches, pk=batch_id)
    with explained(request):
        batches.confirm(
            batch.pk, actor=member.actor, shown=request.POST.get("shown"), keep=request.POST.getlist("keep")
        )
    return redirect(batch)


@require_POST
@for_members
def discard(request: HttpRequest, member: Member, batch_id: UUID) -> HttpResponse:
    batch = get_object_or_404(member.organisation.batches, pk=batch_id)
    with explained(request, _("The list is discarded.")):
        batches.discard(batch.pk, actor=member.actor)
    return redirect("employers:invite", member.organisation_id)


@require_GET
@never_cache
def paid(request: HttpRequest, organisation_id: UUID, batch_id: UUID) -> HttpResponse:
    """Where the gateway sends the payer, who may be in the finance team or a UPI app."""
    link_id = receive_payment_return(request.GET)
    if member_of(request, organisation_id):
        return redirect("employers:batch", organisation_id, batch_id)
    return render(request, "bgv/payment_return.html", {"is_genuine": bool(link_id)}, status=200 if link_id else 400)
