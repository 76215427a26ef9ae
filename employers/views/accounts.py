"""An organisation's members."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from chat.access import Caller
from employers import organisations
from employers.forms import EmailForm
from employers.models import Member
from employers.views.access import explained, for_members, member_of, not_yours, page


@require_http_methods(["GET", "HEAD", "POST"])
@for_members
def colleagues(request: HttpRequest, member: Member) -> HttpResponse:
    form = EmailForm(request.POST or None)
    if form.is_valid():
        with explained(request, _("An invitation is on its way to %s.") % form.cleaned_data["email"]):
            organisations.invite_colleague(member, form.cleaned_data["email"])
        return redirect(request.path)
    return page(request, member, "colleagues", form=form, members=member.organisation.members.order_by("pk"))


@require_POST
@for_members
def remove_colleague(request: HttpRequest, member: Member, member_id: int) -> HttpResponse:
    colleague = get_object_or_404(member.organisation.members, pk=member_id)
    with explained(request, _("%s no longer has access.") % colleague.email):
        organisations.remove_member(colleague, actor=member.actor)
    if member_of(request, member.organisation_id) is None:
        return redirect("chat:home")
    return redirect("employers:colleagues", member.organisation_id)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, organisation_id: UUID) -> HttpResponse:
    """Nobody becomes a member just because someone typed their address."""
    invited = Member.objects.filter(organisation=organisation_id, user__isnull=False)
    colleague = invited.filter(user=Caller.of(request).user_id).first()
    if colleague is None:
        return not_yours(request, organisation_id)
    if "decline" in request.POST and not colleague.joined_at:
        organisations.decline_to_join(colleague)
        return redirect("chat:home")
    if request.method == "POST" or colleague.joined_at:
        organisations.join(colleague)
        return redirect(colleague.organisation)
    return render(request, "employers/join.html", {"organisation": colleague.organisation})
