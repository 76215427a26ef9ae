from django.contrib import messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from console.pages import Page, render_page
from console.queues import steps
from console.queues.catalogue import QUEUES, Queue
from core.admin import ReasonForm
from core.audit import staff_actor


def permitted_queue(request: HttpRequest, slug: str) -> Queue:
    queue = next((queue for queue in QUEUES if queue.slug == slug), None)
    if queue is None:
        raise Http404
    if not request.user.has_perm(queue.permission):
        raise PermissionDenied
    return queue


def show_queue(request: HttpRequest, slug: str) -> HttpResponse:
    queue = permitted_queue(request, slug)
    page = Page.of(queue.records(), request)
    rows = [(record.pk, queue.describe(record)) for record in page.records]
    return render_page(request, "console/queue.html", title=queue.title, queue=queue, page=page, rows=rows)


def dismiss(request: HttpRequest, slug: str, pk: str) -> HttpResponse:
    queue = permitted_queue(request, slug)
    if not queue.can_dismiss:
        raise Http404
    try:
        record = get_object_or_404(queue.records(), pk=pk)
    except (ValidationError, ValueError):
        raise Http404 from None
    form = ReasonForm(request.POST or None)
    if form.is_valid():
        steps.dismiss(record, actor=staff_actor(request), **form.cleaned_data)
        messages.success(request, _("Dismissed, and logged."))
        return redirect(queue.url)
    note = _("It leaves this queue, and nothing more is done about it.")
    context = {"record": queue.describe(record).title, "note": note, "form": form, "back": queue.url}
    return render_page(request, "admin/step.html", title=_("Dismiss"), **context)
