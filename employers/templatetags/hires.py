"""The parts of the employer's pages for links to pass on and for kept columns."""

from typing import Any

from django import template
from django.http import HttpRequest

from core.qr import qr_code_uri
from employers import kept_columns
from employers.models import Invitation, Organisation
from employers.phone_links import LinkToShare, fingerprint, unused_links

register = template.Library()
register.filter("link_fingerprint", fingerprint)
register.filter("qr_code", qr_code_uri)


@register.simple_tag
def link_to_share(invitation: Invitation) -> LinkToShare | None:
    link = unused_links(invitation.organisation).filter(invitation=invitation).first()
    return LinkToShare(link) if link else None


@register.simple_tag
def count_unused_links(organisation: Organisation) -> int:
    return unused_links(organisation).count()


@register.inclusion_tag("employers/columns_filters.html")
def column_filters(request: HttpRequest, organisation: Organisation) -> dict[str, Any]:
    return {"filters": kept_columns.filters(organisation, request.GET)}
