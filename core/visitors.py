"""The visitor cookie, by which a browser owns what it started."""

from collections.abc import Callable, Iterable
from datetime import timedelta
from uuid import UUID, uuid4

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect

VISITOR_COOKIE = "visitor"
VISITOR_LIFETIME = timedelta(days=365)
# The widget on another site has a visitor of its own. A hand-off lends it to this browser, beside the browser's own.
WIDGET_COOKIE = "widget_visitor"
WIDGET_LIFETIME = timedelta(hours=12)

# Other apps register these. Each gives the email addresses of the people whose records a visitor can open.
address_finders: list[Callable[[UUID], Iterable[str]]] = []


def visitor_of(request: HttpRequest) -> UUID | None:
    visitor = request.get_signed_cookie(VISITOR_COOKIE, None, max_age=VISITOR_LIFETIME)
    return UUID(visitor) if visitor else None


def widget_visitor_of(request: HttpRequest) -> UUID | None:
    visitor = request.get_signed_cookie(WIDGET_COOKIE, None, max_age=WIDGET_LIFETIME)
    return UUID(visitor) if visitor else None


def remember_visitor(response: HttpResponseBase, visitor: UUID) -> None:
    _set_cookie(response, VISITOR_COOKIE, visitor, VISITOR_LIFETIME)


def remember_widget_visitor(response: HttpResponseBase, visitor: UUID) -> None:
    _set_cookie(response, WIDGET_COOKIE, visitor, WIDGET_LIFETIME)


def _set_cookie(response: HttpResponseBase, name: str, visitor: UUID, lifetime: timedelta) -> None:
    secure = settings.SESSION_COOKIE_SECURE
    response.set_signed_cookie(name, str(visitor), max_age=lifetime, httponly=True, samesite="Lax", secure=secure)


def forget_visitor(response: HttpResponseBase, cookies: Iterable[str] = (VISITOR_COOKIE, WIDGET_COOKIE)) -> None:
    """The next person at this computer gets neither the conversations nor the unsent text that its tabs keep."""
    for name in cookies:
        response.delete_cookie(name, samesite="Lax")
    response["Clear-Site-Data"] = '"storage"'


def redirect_as(request: HttpRequest, visitor: UUID, destination: str) -> HttpResponseRedirect:
    response = HttpResponseRedirect(destination)
    if visitor_of(request) not in (None, visitor):
        forget_visitor(response)
    elif widget_visitor_of(request):  # it may be someone else's
        response.delete_cookie(WIDGET_COOKIE, samesite="Lax")
    remember_visitor(response, visitor)
    return response


def is_signed_in_as_another(request: HttpRequest, email: str) -> bool:
    """Staff do not count: outside the admin they are visitors like anyone else."""
    return request.user.is_authenticated and not request.user.is_staff and request.user.email != email


def is_anothers_browser(request: HttpRequest, email: str) -> bool:
    """The cookie outlasts a session, and owns conversations whose people never signed in."""
    visitor = visitor_of(request)
    addresses = {address for find in address_finders for address in find(visitor)} if visitor else set()
    return is_signed_in_as_another(request, email) or bool(addresses - {email})


def visitor_for(request: HttpRequest, email: str) -> UUID:
    """The browser's visitor id after this sign-in: a new one, if someone else used the browser before."""
    visitor = visitor_of(request)
    return visitor if visitor and not is_anothers_browser(request, email) else uuid4()
