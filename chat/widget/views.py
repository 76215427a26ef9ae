from datetime import timedelta
from typing import Any
from uuid import uuid4

from csp.constants import SELF, UNSAFE_INLINE
from csp.decorators import csp_replace
from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST, require_safe

from chat.access import Caller, issue_widget_token
from chat.agents import agents
from chat.widget.hand_offs import start_hand_off, use_hand_off
from core.languages import active_language, language_names, remember_language
from core.limits import RateLimit, client_address
from core.models import WidgetSite
from core.operator import get_operator
from core.visitors import remember_widget_visitor

HAND_OFFS = RateLimit("hand-offs", 1000, per=timedelta(hours=1))


def launcher_labels() -> dict[str, Any]:
    return {
        "language": active_language(),
        "open": _("Chat with us"),
        "close": _("Close the chat"),
        "title": _("Chat with %s") % get_operator().name,
    }


@require_safe
@cache_control(public=True, max_age=300)
@gzip_page
def script(request: HttpRequest) -> HttpResponse:
    options = {
        "sites": list(WidgetSite.objects.order_by("origin").values_list("origin", flat=True))
    } | launcher_labels()
    return render(request, "chat/widget/launcher.js", {"options": options}, "text/javascript; charset=utf-8")


@require_safe
@never_cache
@gzip_page
def frame(request: HttpRequest) -> HttpResponseBase:
    """The only page that another site can frame. It is the same for everyone: its script fetches the chat."""
    site = WidgetSite.objects.filter(origin=request.GET.get("site", "").replace("\0", "")).first()
    if site is None:
        raise Http404

    # Only the site that was named may frame it, so the page can trust that name as its parent's origin.
    # Google's search suggestions style themselves, and their sandboxed frame inherits this policy.
    @xframe_options_exempt
    @csp_replace({"frame-ancestors": [site.origin], "style-src": [SELF, UNSAFE_INLINE]})
    def page(request: HttpRequest) -> HttpResponse:
        context = {"site": site, "agents": agents.values(), "launcher": launcher_labels()}
        return render(request, "chat/widget/frame.html", context)

    return page(request)


@csrf_exempt  # cookies play no part
@require_POST
@never_cache
def token(request: HttpRequest) -> HttpResponse:
    """Renews the widget's token, or gives one for a new visitor. Nothing is stored."""
    visitor = Caller.of(request).framed_visitor or uuid4()
    return JsonResponse({"token": issue_widget_token(visitor)})


@csrf_exempt  # cookies play no part
@require_POST
@never_cache
def hand_off(request: HttpRequest) -> HttpResponse:
    visitor = Caller.of(request).framed_visitor
    if visitor is None:
        raise PermissionDenied
    HAND_OFFS.spend(client_address(request))
    return JsonResponse({"token": start_hand_off(visitor, request.POST.get("destination", ""))})


@csrf_exempt  # the frame can have no CSRF cookie, so the origin is checked instead
@require_POST
@never_cache
def new_tab(request: HttpRequest) -> HttpResponse:
    """If another site could post here, it could put its own conversations into someone else's browser."""
    if request.headers.get("Origin") not in (settings.PUBLIC_ORIGIN, f"{request.scheme}://{request.get_host()}"):
        raise PermissionDenied
    used = use_hand_off(request.POST.get("token", ""))
    if used is None:
        return render(request, "chat/widget/expired.html", status=410)
    response = HttpResponseRedirect(used.destination, status=303)
    remember_widget_visitor(response, used.visitor)
    if (language := request.POST.get("language", "")) in language_names():
        remember_language(response, language)
    return response
