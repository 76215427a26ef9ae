from dataclasses import dataclass
from decimal import Decimal

from django.utils import numberformat
from django.utils.translation import gettext as _

from core.operator import get_operator

CURRENCY = "INR"


@dataclass(frozen=True)
class Amounts:
    """A sum in paise, and the tax inside it."""

    total: int
    cgst: int = 0
    sgst: int = 0  # or UTGST
    igst: int = 0

    def __add__(self, other: "Amounts") -> "Amounts":
        return Amounts(self.total + other.total, self.cgst + other.cgst, self.sgst + other.sgst, self.igst + other.igst)

    def __neg__(self) -> "Amounts":
        return Amounts(-self.total, -self.cgst, -self.sgst, -self.igst)

    def __sub__(self, other: "Amounts") -> "Amounts":
        return self + -other

    @property
    def tax(self) -> int:
        return self.cgst + self.sgst + self.igst

    @property
    def taxable(self) -> int:
        return self.total - self.tax


def format_figure(paise: int) -> str:
    """In lakhs and crores: 1,25,456.00."""
    return numberformat.format(Decimal(paise) / 100, ".", 2, (3, 2, 0), ",", force_grouping=True)


def format_amount(paise: int, currency: str = CURRENCY) -> str:
    """₹499, ₹499.50 or −₹499."""
    sign, figure = "−" if paise < 0 else "", format_figure(abs(paise)).removesuffix(".00")
    return f"{sign}₹{figure}" if currency == CURRENCY else f"{sign}{currency} {figure}"


def format_price(paise: int) -> str:
    """An operator with no GSTIN collects no tax, and may not say that it does."""
    return _("%s, tax included") % format_amount(paise) if get_operator().gstin else format_amount(paise)
