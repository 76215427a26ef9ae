"""What Vouchdesk needs from a payment gateway. Amounts are in paise."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any

from core.errors import TemporaryError

SMALLEST_AMOUNT = 100  # of a payment or a refund


class LowBalance(TemporaryError):
    """The operator's account cannot cover a refund until more payments or funds come in."""


class LinkStatus(StrEnum):
    """There is no failed status: after a failed attempt the link can still be paid."""

    CREATED = "created"
    PARTIALLY_PAID = "partially_paid"
    PAID = "paid"
    CANCELLED = "cancelled"
    EXPIRED = "expired"


class RefundStatus(StrEnum):
    PENDING = "pending"
    PROCESSED = "processed"
    FAILED = "failed"


@dataclass(frozen=True)
class Capture:
    """Money that the gateway has taken."""

    payment_id: str
    amount: int
    method: str


@dataclass(frozen=True)
class Link:
    id: str
    reference: str
    status: LinkStatus
    amount: int
    currency: str
    url: str
    expires_at: datetime | None
    captures: tuple[Capture, ...] = ()
    description: str = ""
    return_url: str = ""  # a webhook may leave it out


@dataclass(frozen=True)
class Refund:
    id: str
    payment_id: str
    amount: int
    status: RefundStatus


class Gateway(ABC):
    """Every call is idempotent, and fails with a TemporaryError or a PermanentError."""

    name: str
    is_test: bool  # no real money moves

    @abstractmethod
    def create_link(
        self, *, reference: str, amount: int, description: str, expires_at: datetime, return_url: str
    ) -> Link:
        """Make a payment link, or adopt the one that this reference already has, in whatever state it is.

        Save the reference (lower case, up to 40 characters, new for each link) before calling.
        """

    @abstractmethod
    def fetch_link(self, link_id: str) -> Link:
        """The link as it is now, with its captured payments."""

    @abstractmethod
    def cancel_link(self, link_id: str) -> Link:
        """Stop a link from being paid. Look at the status returned: the payer may have been quicker."""

    @abstractmethod
    def refund(self, payment_id: str, amount: int, *, key: str) -> Refund:
        """Return money to where it came from. The same key (10 or more of A-Za-z0-9_-) gives the same refund.

        Raises LowBalance, or PermanentError for a sum under SMALLEST_AMOUNT or a payment that is too old for its bank.
        """

    @abstractmethod
    def list_refunds(self, payment_id: str) -> list[Refund]:
        """A payment's refunds, including those made in the gateway's own dashboard."""

    @abstractmethod
    def list_changed_payments(self, since: datetime) -> set[str]:
        """The ids of the account's payments that were captured or refunded since then, whoever asked for them."""

    @abstractmethod
    def find_link_paid_by(self, payment_id: str) -> Link | None:
        """None for a payment that did not come through a link."""

    @abstractmethod
    def check_credentials(self) -> None:
        """Raise unless the gateway accepts our keys. Creates nothing and costs nothing."""

    @abstractmethod
    def is_genuine_webhook(self, body: bytes, signature: str) -> bool:
        """`body` is the request's raw bytes: parsing and writing JSON again would change them."""

    @abstractmethod
    def returned_link_id(self, query: Mapping[str, Any]) -> str | None:
        """The link that a browser has come back from, if the gateway signed this query. It is no proof of payment."""
