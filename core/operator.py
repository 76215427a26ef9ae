"""The business that runs this installation, as people see it."""

from dataclasses import dataclass

from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from core.gstin import compact_gstin
from core.models.brand import get_brand


@dataclass(frozen=True)
class Operator:
    name: str
    address: str
    support_email: str
    gstin: str
    bank_details: str


def get_operator() -> Operator:
    return Operator(
        settings.OPERATOR_NAME or "Vouchdesk",
        settings.OPERATOR_ADDRESS,
        settings.SUPPORT_EMAIL,
        compact_gstin(settings.OPERATOR_GSTIN),
        settings.OPERATOR_BANK_DETAILS,
    )


def operator_context(request: HttpRequest) -> dict[str, object]:
    """The brand is lazy, since most of what is rendered is a part of a page, and does not show it."""
    return {"operator": get_operator(), "brand": SimpleLazyObject(get_brand), "sandbox": settings.SANDBOX}
