"""An organisation's credit, receipts and tax documents."""

from uuid import UUID

from django.core.paginator import Paginator
from django.db.models import Count, Max, Sum
from django.db.models.functions import TruncDate
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_GET, require_safe

from bgv.payments.gateways import current_gateway
from bgv.payments.register import client_rows
from bgv.reports.pdfs import receipt_pdf
from bgv.views.files import PDFS, pdf_response
from bgv.views.invoices import document_response
from core.operator import get_operator
from core.spreadsheets import csv_response
from employers import credit
from employers.invoicing import documents_of
from employers.models import LedgerEntry, Member
from employers.views.access import for_members, page

LINES_ON_A_PAGE, RECEIPTS_ON_A_PAGE = 25, 10


@require_safe
@for_members
def billing(request: HttpRequest, member: Member) -> HttpResponse:
    organisation = member.organisation
    # Grouping by the refund as well gives each one a line of its own.
    by_day = organisation.ledger.values(
        "kind", "refund", "refund__status", "refund__reference", day=TruncDate("created_at")
    )
    sums = by_day.annotate(count=Count("pk"), sum=Sum("amount"), last=Max("pk")).order_by("-last")
    labels = dict(LedgerEntry.Kind.choices)
    entries = [each | {"label": labels[each["kind"]]} for each in sums]
    receipts = credit.receipts_of(organisation).select_related("transfer")
    documents = documents_of(organisation).prefetch_related("client__invitation").order_by("-created_at")
    return page(
        request,
        member,
        "billing",
        entries=Paginator(entries, LINES_ON_A_PAGE).get_page(request.GET.get("changes")),
        receipts=Paginator(receipts, RECEIPTS_ON_A_PAGE).get_page(request.GET.get("receipts")),
        documents=Paginator(documents, LINES_ON_A_PAGE).get_page(request.GET.get("page")),
        offers_transfer=not organisation.simulated and (get_operator().bank_details or current_gateway() is None),
    )


@require_GET
@for_members
def receipt(request: HttpRequest, member: Member, receipt_id: UUID) -> HttpResponse:
    receipt = get_object_or_404(credit.receipts_of(member.organisation), pk=receipt_id)
    PDFS.spend(receipt_id)
    return pdf_response(receipt_pdf(receipt), f"receipt-{receipt.number}")


@require_GET
@for_members
def invoice(request: HttpRequest, member: Member, tax_document_id: UUID) -> HttpResponse:
    return document_response(get_object_or_404(documents_of(member.organisation), pk=tax_document_id))


@require_GET
@for_members
def invoices_as_csv(request: HttpRequest, member: Member) -> HttpResponse:
    return csv_response(client_rows(documents_of(member.organisation)), "invoices")
