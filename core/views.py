from datetime import timedelta

from django.contrib import auth
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from core.forms import SignInForm
from core.limits import RateLimit, client_address
from core.models import Policy
from core.signin import accounts, count_email_to, find_link, send_sign_in_link

SIGN_IN_REQUESTS = RateLimit("sign-in", 200, per=timedelta(hours=1))


@require_safe
def policy(request: HttpRequest, kind: str) -> HttpResponse:
    return render(request, "core/policy.html", {"policy": get_object_or_404(Policy, kind=kind)})


@require_http_methods(["GET", "POST"])
def sign_in(request: HttpRequest) -> HttpResponse:
    """The answer is the same whether or not the address has an account."""
    form = SignInForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "core/signin/ask.html", {"form": form})
    email = form.cleaned_data["email"].lower()
    SIGN_IN_REQUESTS.spend(client_address(request))
    count_email_to(email)
    if user := accounts().filter(email=email, is_active=True).first():
        with transaction.atomic():
            send_sign_in_link(user, "/")
    return render(request, "core/signin/sent.html")


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def sign_in_link(request: HttpRequest, token: str) -> HttpResponse:
    """Mail scanners follow links, so only the button on this page spends one."""
    link = find_link(token)
    if link is None:
        raise Http404
    if link.user == request.user:
        return redirect(link.destination)
    if request.method != "POST":
        return render(request, "core/signin/link.html", {"link": link})
    if link.spend():
        auth.login(request, link.user)
        return redirect(link.destination)
    count_email_to(link.user.email)
    with transaction.atomic():
        send_sign_in_link(link.user, link.destination)
    return render(request, "core/signin/sent.html", {"renewed": True})
