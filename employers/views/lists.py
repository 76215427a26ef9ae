"""Giving a list of people."""

from datetime import timedelta
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from core.limits import RateLimit
from employers import previews, sheets
from employers.errors import NotAllowed
from employers.export import csv_response, template_headings
from employers.forms import ColumnsForm, FileForm, PasteForm, PeopleForm, PersonForm
from employers.models import Member
from employers.views.access import explained, for_members, page

PREVIEWS = RateLimit("previews", 200, per=timedelta(hours=1))
WAYS: dict[str, type[PeopleForm]] = {form.way: form for form in (FileForm, PasteForm, PersonForm)}


@require_http_methods(["GET", "HEAD", "POST"])
@for_members
def invite(request: HttpRequest, member: Member) -> HttpResponse:
    form_class = WAYS.get(request.GET.get("way", ""), FileForm)
    if request.method != "POST":
        return page(request, member, "invite", form=form_class())
    PREVIEWS.spend(member.organisation_id)
    form = form_class(request.POST, request.FILES)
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
        sheet = sheets.changeable().filter(batch=batch).defer(None).first()
        if sheet is None:
            raise NotAllowed(sheets.GONE)
        form = ColumnsForm(sheet, request.POST)
        if not form.is_valid():
            return page(request, member, "columns", batch=batch, form=form)
        previews.change_columns(sheet, form.chosen)
    return redirect(batch)


@require_safe
@for_members
def template(request: HttpRequest, member: Member) -> HttpResponse:
    return csv_response([template_headings()], "hires")
