"""The brand's stylesheet, icon and logo. Each address changes with what it holds, so browsers may keep them."""

from dataclasses import asdict

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path, re_path
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from core.colours import light_shades
from core.models import Brand

kept_for_a_week = cache_control(public=True, max_age=7 * 24 * 3600)


def css_variables(brand: Brand) -> str:
    light, dark = asdict(brand.light), asdict(brand.dark)
    return " ".join(f"--{name.replace('_', '-')}: light-dark({light[name]}, {dark[name]});" for name in light)


@require_safe
@kept_for_a_week
def stylesheet(request: HttpRequest, colour: str) -> HttpResponse:
    """A file, because pages allow no inline style."""
    return HttpResponse(f":root {{ {css_variables(Brand(colour=f'#{colour}'))} }}", content_type="text/css")


@require_safe
@kept_for_a_week
def icon(request: HttpRequest, colour: str) -> HttpResponse:
    return render(request, "core/icon.svg", {"shades": light_shades(f"#{colour}")}, "image/svg+xml")


@require_safe
@kept_for_a_week
def logo(request: HttpRequest, digest: str) -> HttpResponse:
    return HttpResponse(get_object_or_404(Brand, logo_digest=digest).logo_jpeg, content_type="image/jpeg")


app_name = "brand"
urlpatterns = [
    re_path(r"^(?P<colour>[0-9a-f]{6})\.css$", stylesheet, name="stylesheet"),
    re_path(r"^(?P<colour>[0-9a-f]{6})\.svg$", icon, name="icon"),
    path("<slug:digest>.jpg", logo, name="logo"),
]
