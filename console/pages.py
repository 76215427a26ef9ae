"""What the console's own pages share."""

from dataclasses import dataclass
from typing import Any, Self

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

PAGE_SIZE = 30


@dataclass(frozen=True)
class Page:
    """A page of a list that is never counted."""

    records: list[Any]
    previous: int | None
    next: int | None

    @classmethod
    def of(cls, records: QuerySet[Any], request: HttpRequest) -> Self:
        asked = request.GET.get("page", "")
        number = max(int(asked), 1) if asked.isdecimal() and len(asked) < 7 else 1
        found = list(records[(number - 1) * PAGE_SIZE : number * PAGE_SIZE + 1])
        return cls(found[:PAGE_SIZE], number - 1 or None, number + 1 if len(found) > PAGE_SIZE else None)


def require(request: HttpRequest, *permissions: str) -> None:
    if not request.user.has_perms(permissions):
        raise PermissionDenied


def render_page(request: HttpRequest, template: str, **context: Any) -> HttpResponse:
    """When static/console/live.js asks, the page comes without the admin around it."""
    if "X-Live" in request.headers:
        return render(request, template, context | {"layout": "console/bare.html"})
    return render(request, template, admin.site.each_context(request) | context | {"layout": "console/layout.html"})
