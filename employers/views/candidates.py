"""The page behind a candidate's link, which we emailed or their employer passed on."""

from uuid import uuid4

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from bgv.views.recovery import show_first_code
from chat.access import Caller
from core.languages import default_to_language
from core.signin import account_for, sign_in
from core.visitors import is_anothers_browser, remember_visitor, visitor_for, visitor_of
from employers import admission
from employers.models import InvitationLink
from employers.phone_links import use_link
from employers.views.access import member_of


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    """Mail scanners follow links, so only this page's buttons do anything."""
    link = admission.find_link(token)
    if link is None:
        return render(request, "employers/link_ended.html", status=404)
    invitation = link.invitation
    default_to_language(request, invitation.current_language)
    if invitation.task and Caller.of(request).owns(invitation.task.conversation):
        if request.method == "POST" and invitation.task.requester_held_link:  # the answer with their code was lost
            return redirect("bgv:recovery-code", invitation.task.conversation_id)
        return redirect(invitation.task.conversation)
    if not admission.is_open(invitation):
        return render(request, "employers/link_ended.html", {"invitation": invitation}, status=410)
    if invitation.has_only_phone:
        return passed_on(request, link)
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


def passed_on(request: HttpRequest, link: InvitationLink) -> HttpResponse:
    """The link of a hire with only a phone. A member who tries it must not use it up, or answer in their place."""
    invitation, context = link.invitation, {"invitation": link.invitation}
    if invitation.task or not link.is_usable:
        return render(request, "employers/link_used.html", context, status=410)
    if member_of(request, invitation.organisation_id):
        return render(request, "employers/link_not_for_members.html", context, status=403)
    if "decline" in request.POST:
        admission.decline(link)
        return redirect(request.path)
    if request.method == "POST":
        visitor = visitor_for(request, email="")
        opened = use_link(link, visitor)
        return show_first_code(request, *opened, visitor) if opened else redirect(request.path)
    if "decline" in request.GET:
        return render(request, "employers/link_decline.html", context)
    is_anothers = is_anothers_browser(request, email="")
    response = render(request, "employers/link.html", {**context, "is_anothers_browser": is_anothers})
    if visitor_of(request) is None:  # now, so that two taps on Continue come from one visitor
        remember_visitor(response, uuid4())
    return response
