from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from bgv.models.invoices import TaxDocument
from bgv.payments.invoice_pdf import document_pdf
from bgv.views.files import PDFS, authorise, pdf_response
from chat.turns import PERSON
from core.audit import audit


def document_response(document: TaxDocument) -> HttpResponse:
    PDFS.spend(document.pk)
    return pdf_response(document_pdf(document), document.file_name)


@require_GET
@never_cache
def invoice(request: HttpRequest, tax_document_id: UUID) -> HttpResponse:
    """Staff's openings are logged, since a document may name someone who has been erased."""
    document = get_object_or_404(TaxDocument, pk=tax_document_id)
    actor = authorise(request, document.receipt.payment.task, "bgv.view_taxdocument")
    if actor != PERSON:
        audit(actor, "invoice.opened", document)
    return document_response(document)
