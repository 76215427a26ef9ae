"""Giving a list of people."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_safe

from core.limits import RateLimit
from employers import previews
from employers.export import csv_response, template_headings
from employers.forms import FileForm, PasteForm, PeopleForm, PersonForm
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
            headings = form.table.headings
            return redirect(previews.preview(member.organisation, form.rows, headings, may_repeat=form.may_repeat))
    return page(request, member, "invite", form=form)


@require_safe
@for_members
def template(request: HttpRequest, member: Member) -> HttpResponse:
    return csv_response([template_headings()], "hires")
