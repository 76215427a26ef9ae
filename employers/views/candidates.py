"""The page behind the link in a candidate's email."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from chat.access import Caller
from core.signin import account_for, sign_in
from core.visitors import is_anothers_browser, visitor_for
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
    if not admission.is_link_usable(link, invitation):
        return render(request, "employers/link_spent.html")
    if "decline" in request.GET and invitation.is_before_consent:
        return render(request, "employers/link_decline.html", {"invitation": invitation})
    context = {
        "invitation": invitation,
        "is_anothers_browser": is_anothers_browser(request, invitation.email),
    }
    return render(request, "employers/link.html", context)


def answer(request: HttpRequest, link: InvitationLink) -> HttpResponse:
    if "decline" in request.POST:
        admission.decline(link)
        return redirect(request.path)
    visitor = visitor_for(request, link.invitation.email)
    task = admission.accept(link, visitor)
    if task is None:
        admission.renew(link)
        return render(request, "employers/link_spent.html", {"is_renewed": True})
    return sign_in(request, account_for(link.invitation.email), visitor, task.conversation.get_absolute_url())
