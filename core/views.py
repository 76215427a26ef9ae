from datetime import timedelta

from django.contrib.auth.signals import user_logged_in
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from core.forms import SignInForm
from core.languages import default_to_language
from core.limits import RateLimit, client_address
from core.models import Policy, User
from core.signin import (
    count_email_to,
    find_link,
    link_followed,
    mailbox_of,
    request_sign_in_link,
    send_sign_in_link,
    sign_in,
)
from core.visitors import is_anothers_browser, visitor_for

SIGN_IN_REQUESTS = RateLimit("sign-in", 200, per=timedelta(hours=1))
SIGN_IN_REQUESTS_FOR_A_MAILBOX = RateLimit("sign-in-for", 10, per=timedelta(hours=1))


@require_safe
def policy(request: HttpRequest, kind: str) -> HttpResponse:
    return render(request, "core/policy.html", {"policy": get_object_or_404(Policy, kind=kind)})


@require_http_methods(["GET", "POST"])
def ask_for_link(request: HttpRequest) -> HttpResponse:
    """The answer is the same whether or not the address has an account."""
    form = SignInForm(request.POST if request.method == "POST" else None, initial={"next": request.GET.get("next")})
    if not form.is_valid():
        return render(request, "core/signin/ask.html", {"form": form})
    email, client = form.cleaned_data["email"].lower(), client_address(request)
    SIGN_IN_REQUESTS.spend(client)
    SIGN_IN_REQUESTS_FOR_A_MAILBOX.spend(f"{client}:{mailbox_of(email)}")
    request_sign_in_link(email, form.cleaned_data["next"])
    return render(request, "core/signin/sent.html")


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def sign_in_link(request: HttpRequest, token: str) -> HttpResponse:
    """Mail scanners follow links, so only the button on this page uses one up."""
    link = find_link(token)
    if link is None:
        raise Http404
    default_to_language(request, link.language)
    if link.user == request.user:
        # Signing in again would invalidate other tabs' CSRF tokens. The signal adds newer records to the account.
        user_logged_in.send(User, request=request, user=link.user)
        link_followed.send(User, request=request, user=link.user, destination=link.destination)
        return redirect(link.destination)
    if request.method != "POST":
        context = {"link": link, "is_anothers_browser": is_anothers_browser(request, link.user.email)}
        return render(request, "core/signin/link.html", context)
    if link.spend():
        link_followed.send(User, request=request, user=link.user, destination=link.destination)
        return sign_in(request, link.user, visitor_for(request, link.user.email), link.destination)
    count_email_to(link.user.email)
    with transaction.atomic():
        send_sign_in_link(link.user, link.destination)
    return render(request, "core/signin/sent.html", {"renewed": True})
