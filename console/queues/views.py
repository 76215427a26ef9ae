from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from bgv.models import Check
from console.pages import Page, render_page, require
from console.queues import steps
from console.queues.catalogue import BY_SLUG, Queue
from console.queues.filters import CheckFilters
from console.sidebar import grouped_queues
from core.admin import Facts, ReasonForm, step_context, submit
from core.audit import staff_actor


def permitted_queue(request: HttpRequest, slug: str) -> Queue:
    queue = BY_SLUG.get(slug)
    if queue is None:
        raise Http404
    require(request, queue.permission)
    return queue


def show_queue(request: HttpRequest, slug: str) -> HttpResponse:
    queue = permitted_queue(request, slug)
    records = queue.records()
    filters = CheckFilters(request.GET, records) if records.model is Check else None
    page = Page.of(filters.apply() if filters else records, request)
    tabs = next(group.queues for group in grouped_queues(request) if slug in group.group.slugs)
    rows = [(record.pk, queue.describe(record)) for record in page.records]
    context = {"queue": queue, "tabs": tabs, "filters": filters, "page": page, "rows": rows}
    return render_page(request, "console/queue.html", title=queue.title, **context)


def dismiss(request: HttpRequest, slug: str, pk: str) -> HttpResponse:
    queue = permitted_queue(request, slug)
    if not queue.can_dismiss:
        raise Http404
    is_sent = request.method == "POST"
    try:  # a form for an item that has left the queue is refused below, with its text kept
        record = get_object_or_404(queue.records().model if is_sent else queue.records(), pk=pk)
    except (ValidationError, ValueError):
        raise Http404 from None

    def facts() -> Facts:
        waiting = queue.records().filter(pk=pk).first()
        details: Facts = {_("Details"): queue.describe(waiting).detail} if waiting else {}
        return {_("In this queue"): waiting is not None, **details}

    def locked_facts() -> Facts:
        steps.lock(record)
        return facts()

    def step() -> None:
        if not queue.records().filter(pk=pk).exists():
            raise ValidationError(_("It has already left this queue."))
        steps.dismiss(record, actor=staff_actor(request), **form.cleaned_data)

    form = ReasonForm(request.POST if is_sent else None)
    if is_sent:
        submit(form, locked_facts, step)
    if form.is_valid():
        messages.success(request, _("Dismissed, and logged."))
        return redirect(queue.url)
    context = {"record": queue.describe(record).title, "note": queue.dismissal_note, "back": queue.url}
    return render_page(request, "admin/step.html", title=_("Dismiss"), **context, **step_context(form, facts()))
