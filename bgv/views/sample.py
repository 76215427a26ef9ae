"""The sample report, which anyone may open."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from bgv.reports.pdfs import typeset_report
from bgv.reports.sample import sample_report
from bgv.views.files import PDFS, pdf_response
from core.limits import client_address


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    return render(request, "bgv/sample_report.html", {"report": sample_report()})


@require_safe
def pdf(request: HttpRequest) -> HttpResponse:
    """Its digest is not recorded, so no report's public page recognises it."""
    PDFS.spend(client_address(request))
    return pdf_response(typeset_report(sample_report()), "sample-report")


@require_safe
def not_authentic(request: HttpRequest) -> HttpResponse:
    """Where the sample's QR code leads."""
    refusal = {
        "heading": _("This code is from a sample, not a real report"),
        "explanation": _(
            "Do not rely on any document that carries it. "
            "A real report's code leads to a page that says when it was issued, and checks its PDF."
        ),
    }
    return render(request, "core/error.html", refusal, status=404)
