from typing import Any

from django import template
from django.http import HttpRequest

from bgv.money import format_amount
from chat.access import Caller
from employers import previews
from employers.forms import ColumnsForm
from employers.identity import memberships
from employers.models import Batch, Member, Organisation

register = template.Library()
register.filter("rupees", format_amount)


@register.simple_tag
def organisations_of(request: HttpRequest) -> list[Organisation]:
    caller = Caller.of(request)
    return [member.organisation for member in memberships(caller).order_by("pk")] if caller.uses_cookies else []


@register.simple_tag
def invitations_to_join(request: HttpRequest) -> list[Member]:
    """An invited colleague may sign in without the link that was emailed to them."""
    user_id = Caller.of(request).user_id
    return list(Member.objects.filter(user=user_id, joined_at=None).select_related("organisation")) if user_id else []


@register.inclusion_tag("employers/columns_card.html")
def columns_card(batch: Batch) -> dict[str, Any]:
    sheet = previews.changeable_sheets().filter(batch=batch).first()
    return {"batch": batch, "form": sheet and ColumnsForm(sheet)}


@register.simple_tag
def page_query(request: HttpRequest, parameter: str, number: int) -> str:
    """As `querystring`, for a page with several lists, each turned by a parameter of its own."""
    query = request.GET.copy()
    query[parameter or "page"] = str(number)
    return f"?{query.urlencode()}"
