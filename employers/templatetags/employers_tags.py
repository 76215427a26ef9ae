from django import template
from django.http import HttpRequest

from bgv.money import format_amount
from chat.access import Caller
from employers.identity import memberships
from employers.models import Organisation

register = template.Library()
register.filter("rupees", format_amount)


@register.simple_tag
def organisations_of(request: HttpRequest) -> list[Organisation]:
    caller = Caller.of(request)
    return [member.organisation for member in memberships(caller).order_by("pk")] if caller.uses_cookies else []
