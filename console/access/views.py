from typing import cast
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from console.access import signin
from console.access.forms import CodeForm, NewPhoneForm, PasswordForm
from core.audit import staff_actor
from core.forms import is_local_path
from core.models import User
from core.qr import qr_code_uri


def destination(request: HttpRequest) -> str:
    wanted = request.GET.get("next", "")
    return wanted if is_local_path(wanted) else reverse("admin:index")


def go_to(step: str, request: HttpRequest) -> HttpResponse:
    return redirect(f"{reverse(step)}?{urlencode({'next': destination(request)})}")


@never_cache
@sensitive_post_parameters()
def password(request: HttpRequest) -> HttpResponse:
    form = PasswordForm(request, request.POST or None)
    if not form.is_valid():
        return render(request, "console/access/password.html", {"form": form})
    user = form.get_user()
    if signin.is_enrolled(user) or signin.must_enrol(user):
        signin.await_second_step(request, user)
        return go_to("access:code" if signin.is_enrolled(user) else "access:enrol", request)
    signin.sign_in(request, user)
    return redirect(destination(request))


@never_cache
@sensitive_post_parameters()
def code(request: HttpRequest) -> HttpResponse:
    user = signin.pending_user(request)
    if user is None or not signin.is_enrolled(user):
        return go_to("access:password", request)
    form = CodeForm(user, request.POST or None)
    if not form.is_valid():
        return render(request, "console/access/code.html", {"form": form})
    signin.sign_in(request, user)
    return redirect(destination(request))


@never_cache
@sensitive_post_parameters()
def enrol(request: HttpRequest) -> HttpResponse:
    user = request.user if request.user.is_staff else signin.pending_user(request)
    if user is None:
        return go_to("access:password", request)
    authenticator = signin.authenticator_to_enrol(request, user)
    if authenticator.confirmed:
        return redirect("access:new-phone")
    form = CodeForm(user, request.POST or None)
    if form.is_valid():
        signin.finish_enrolment(request, user)
        context = {"codes": authenticator.recovery_codes, "destination": destination(request)}
        return render(request, "console/access/recovery_codes.html", context)
    picture = qr_code_uri(authenticator.setup_url)
    return render(request, "console/access/enrol.html", {"form": form, "app": authenticator, "picture": picture})


@sensitive_post_parameters()
def new_phone(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    if not signin.is_enrolled(user):
        return redirect("access:enrol")
    form = NewPhoneForm(request, request.POST or None)
    if not form.is_valid():
        return render(request, "console/access/new_phone.html", {"form": form, "app": user.authenticator})
    signin.reset_two_step(user, actor=staff_actor(request))
    signin.await_second_step(request, user)
    return redirect("access:enrol")
