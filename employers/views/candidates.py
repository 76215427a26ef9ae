"""The page behind the link in a candidate's email."""

from uuid import uuid4

from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from bgv.models import CheckKind
from chat.access import Caller, remember_visitor
from core.signin import account_for
from employers import admission
from employers.models import InvitationLink


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    """Mail scanners follow links, so only this page's buttons do anything."""
    link = admission.find_link(token)
    if link is None:
        return render(request, "employers/link_ended.html", status=404)
    invitation = link.invitation
    if invitation.task and Caller.of(request).owns(invitation.task.conversation):
        return redirect(invitation.task.conversation)
    if not admission.is_open(invitation):
        return render(request, "employers/link_ended.html", {"invitation": invitation}, status=410)
    if request.method == "POST":
        return answer(request, link)
    template = "link" if admission.lets_in(link, invitation) else "link_spent"
    kinds = [kind.label for kind in CheckKind if kind in invitation.package.check_kinds]
    return render(request, f"employers/{template}.html", {"invitation": invitation, "kinds": kinds})


def answer(request: HttpRequest, link: InvitationLink) -> HttpResponse:
    if "decline" in request.POST:
        admission.decline(link)
        return redirect(request.path)
    visitor = Caller.of(request).visitor or uuid4()
    task = admission.accept(link, visitor)
    if task is None:
        admission.renew(link)
        return render(request, "employers/link_spent.html", {"is_renewed": True})
    if request.user.is_anonymous:  # so that a later link, opened on another device, does not shut this one out
        auth.login(request, account_for(link.invitation.email))
    response = redirect(task.conversation)
    remember_visitor(response, visitor)
    return response
