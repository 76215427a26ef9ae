"""Which GST a sale bears, and how much of a price it is."""

from dataclasses import dataclass
from datetime import date

from bgv.money import Amounts
from core.gstin import state_of

RATE = 18  # percent
UNION_TERRITORIES = {"04", "26", "31", "35", "38", "97"}  # those with no legislature, where UTGST stands for SGST
YEARS_KEPT = 6  # section 36: 72 months from the annual return's due date


@dataclass(frozen=True)
class Party:
    """A supplier or a buyer."""

    name: str
    address: str = ""
    gstin: str = ""
    state: str = ""  # its GST code

    @property
    def location(self) -> str:
        return state_of(self.gstin) or self.state


@dataclass(frozen=True)
class Supply:
    supplier: Party
    buyer: Party
    rate: int

    @property
    def place(self) -> str:
        """IGST Act, section 12(2): where the buyer is, if that is on record."""
        return (self.buyer.location or self.supplier.location) if self.rate else ""

    def split(self, total: int) -> Amounts:
        """Rule 35. Each head is rounded half up to a paisa, and the taxable value is what remains."""
        if self.place != self.supplier.location:
            return Amounts(total, igst=round_half_up(total * self.rate, 100 + self.rate))
        half = round_half_up(total * self.rate, 2 * (100 + self.rate))
        return Amounts(total, cgst=half, sgst=half)

    def split_part(self, amount: int, *, after: int) -> Amounts:
        """For a sum that is taken in parts. Rounded one by one, they would not add up to the whole."""
        return self.split(after + amount) - self.split(after)


def round_half_up(numerator: int, denominator: int) -> int:
    return (2 * numerator + denominator) // (2 * denominator)


def financial_year(day: date) -> int:
    """The calendar year in which it began, on 1 April."""
    return day.year - (day.month < 4)


def end_of_retention(day: date) -> date:
    """A year's annual return is due on the 31 December after it ends."""
    return date(financial_year(day) + 1 + YEARS_KEPT, 12, 31)
