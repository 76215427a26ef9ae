"""What a list costs now, and how that would be paid."""

import hashlib
from dataclasses import dataclass
from math import ceil

from django.conf import settings

from bgv.payments.gateways import current_gateway
from bgv.payments.gateways.base import SMALLEST_AMOUNT
from employers.credit import available_credit
from employers.models import Batch, Hire

UPI_LIMIT = 100_000 * 100  # paise


@dataclass(frozen=True)
class Quote:
    cost: int
    due: int

    @property
    def from_credit(self) -> int:
        return max(self.cost - self.due, 0)

    @property
    def parts(self) -> int:
        """How many payments it takes, since a gateway limits each."""
        return 1 if self.needs_transfer else ceil(self.due / (settings.LARGEST_PAYMENT_RUPEES * 100))

    @property
    def next_part(self) -> int:
        """The parts are equal, so the last is never too small to be paid."""
        return max(ceil(self.due / self.parts), SMALLEST_AMOUNT) if self.due else 0

    @property
    def needs_transfer(self) -> bool:
        """With no gateway there is no link, so the credit must cover the list before it is confirmed."""
        return bool(self.due) and current_gateway() is None

    @property
    def is_beyond_upi(self) -> bool:
        return self.next_part > UPI_LIMIT and not self.needs_transfer


def quote_for(batch: Batch) -> Quote:
    """Credit is used first. While a link is open, that is the credit which was reserved with it."""
    cost = batch.cost
    credit = batch.reserved if batch.has_open_link else available_credit(batch.organisation, to=batch)
    return Quote(cost, due=max(cost - credit, SMALLEST_AMOUNT) if cost > credit else 0)


def fingerprint(batch: Batch, quote: Quote) -> str:
    """Of all that Confirm agrees to: who is invited, at which address, and for what sum."""
    people = batch.ready_rows.order_by("number").values_list("package", *(field.name for field in Hire._meta.fields))
    return hashlib.sha256(repr((quote, list(people))).encode()).hexdigest()
