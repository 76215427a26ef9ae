"""Reports, receipts and uploaded pictures. Only the owner, and staff with the permission, learn that they exist."""

from datetime import timedelta
from uuid import UUID

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import translation
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from bgv.models import Document, Receipt, Task
from bgv.reports.content import present
from bgv.reports.issuing import complete_task
from bgv.reports.links import may_share
from bgv.reports.pdfs import receipt_pdf, report_pdf
from bgv.reports.sharing import Copy, Reader, open_copy, providers_reports
from chat.access import Caller
from chat.turns import PERSON, open_turn
from core.audit import audit, staff_actor
from core.files import read_file
from core.limits import RateLimit

PDFS = RateLimit("pdfs", 30, per=timedelta(minutes=1))


def authorise(request: HttpRequest, task: Task | None, permission: str) -> str:
    """Returns the actor for the audit log, or raises 404. The rest of the request is in that reader's language."""
    if task and Caller.of(request).owns(task.conversation):
        translation.activate(settings.LANGUAGE_CODE if "english" in request.GET else task.conversation.language)
        return PERSON
    if request.user.is_staff and request.user.has_perm(permission):
        translation.activate(settings.LANGUAGE_CODE)
        return staff_actor(request)
    raise Http404


def reader_of(actor: str) -> Reader:
    return Reader.CANDIDATE if actor == PERSON else Reader.STAFF


def open_report(request: HttpRequest, conversation_id: UUID) -> Copy:
    task = get_object_or_404(Task, conversation=conversation_id)
    actor = authorise(request, task, "bgv.view_report")
    copy = open_copy(task, reader_of(actor), actor)
    if copy is None:
        raise Http404
    if actor == PERSON:
        with open_turn(conversation_id, PERSON) as turn:
            complete_task(turn)
    return copy


def pdf_response(content: bytes, name: str) -> HttpResponse:
    disposition = content_disposition_header(True, f"{name}.pdf")
    return HttpResponse(content, content_type="application/pdf", headers={"Content-Disposition": disposition})


def report_download(copy: Copy) -> HttpResponse:
    return pdf_response(report_pdf(copy), f"report-{copy.task}")


@require_GET
@never_cache
def report(request: HttpRequest, conversation_id: UUID) -> HttpResponse:
    copy = open_report(request, conversation_id)
    task, is_own = copy.task, copy.reader == Reader.CANDIDATE
    context = {
        "report": present(copy),
        "task": task,
        "attachments": providers_reports(task, copy.reader).filter(round=task.round),
        "conversation": task.conversation if is_own else None,
        "may_share": is_own and may_share(task),
    }
    return render(request, "bgv/report.html", context)


@require_GET
@never_cache
def report_as_pdf(request: HttpRequest, conversation_id: UUID) -> HttpResponse:
    copy = open_report(request, conversation_id)
    PDFS.spend(conversation_id)
    return report_download(copy)


@require_GET
@never_cache
def providers_report(request: HttpRequest, conversation_id: UUID, order_id: UUID) -> HttpResponse:
    """Staff need it to record the outcomes. The person gets it, if at all, with our own report."""
    task = get_object_or_404(Task, conversation=conversation_id)
    actor = authorise(request, task, "bgv.view_report")
    order = get_object_or_404(providers_reports(task, reader_of(actor)), pk=order_id, round=task.round)
    if actor == PERSON and not task.reports.exists():
        raise Http404
    audit(actor, "report.opened", order, conversation_id=conversation_id)
    return pdf_response(read_file(order.report_file), f"{order.provider}-{task}")


@require_GET
@never_cache
def receipt(request: HttpRequest, receipt_id: UUID) -> HttpResponse:
    receipt = get_object_or_404(Receipt, pk=receipt_id)
    authorise(request, receipt.payment.task, "bgv.view_receipt")
    PDFS.spend(receipt_id)
    return pdf_response(receipt_pdf(receipt), f"receipt-{receipt.number}")


@require_GET
@never_cache
def document_page(request: HttpRequest, document_id: UUID, page: int) -> HttpResponse:
    document = get_object_or_404(Document.objects.screened(), pk=document_id)
    actor = authorise(request, document.task, "bgv.view_document")
    if page >= len(document.pages):
        raise Http404
    if actor != PERSON:
        if document.task.consent is None:
            raise Http404
        audit(actor, "document.opened", document, conversation_id=document.task.conversation_id)
    return HttpResponse(read_file(document.pages[page]), content_type="image/jpeg")
