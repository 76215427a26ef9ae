"""A list's page, and paying for it."""

from uuid import UUID

from django.core.paginator import Paginator
from django.db.models import Case, Count, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST, require_safe

from bgv.models import Payment, Receipt
from bgv.payments.checkout import queue_payment_sync
from bgv.payments.gateways import current_gateway
from bgv.views.services import RETURNS
from employers import batches
from employers.board import Step, candidates
from employers.models import Member, Row
from employers.organisations import may_send_email
from employers.quotes import fingerprint, quote_for
from employers.views.access import explained, for_members, member_of, page

ROWS_ON_A_PAGE = 100


@require_safe
@for_members
def batch(request: HttpRequest, member: Member, batch_id: UUID) -> HttpResponse:
    # In one statement: a payment arriving between two would look like a dead link, and the page would stop waiting.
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
        batches.confirm(batch.pk, actor=member.actor, shown=request.POST.get("shown"))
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
    """Where the gateway sends the payer, who may be in the finance team or a UPI app. It is only a reason to ask."""
    gateway = current_gateway()
    link_id = gateway and gateway.returned_link_id(request.GET)
    ours = Payment.objects.filter(batches=batch_id, batches__organisation=organisation_id)
    if link_id and (payment := ours.filter(link_id=link_id).first()):
        RETURNS.spend(payment.pk)
        queue_payment_sync(payment)
    if member_of(request, organisation_id):
        return redirect("employers:batch", organisation_id, batch_id)
    return render(request, "bgv/payment_return.html", {"is_genuine": bool(link_id)}, status=200 if link_id else 400)
