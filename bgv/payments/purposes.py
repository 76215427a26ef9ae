"""What a payment is for. This package moves the money, and a purpose acts on it."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from uuid import UUID

from django.db import transaction

from bgv.models import Payment, Receipt, Refund


class Purpose:
    """Its handlers run under the lock, so they must do nothing slow. The defaults serve a payment with no purpose."""

    @classmethod
    def lock(cls, payment: Payment, stack: ExitStack) -> "Purpose | None":
        """Locks what the payment is for, or returns None if it is for something else. `stack` closes before commit."""
        return None

    def paid(self, receipt: Receipt, refusal: str) -> str:
        """Returns "" to keep the money, or else why it must be refunded. If `refusal` is given, return that."""
        return refusal

    def link_changed(self, payment: Payment) -> None:
        """The link has opened, closed or been paid."""

    def link_failed(self, error: str) -> None:
        """The link could not be made. `error` is for staff."""

    def refund_changed(self, refund: Refund) -> None:
        """The refund is new, delayed, complete or failed."""


_purposes: list[type[Purpose]] = []


def register_purpose(purpose: type[Purpose]) -> None:
    _purposes.append(purpose)


@contextmanager
def locked_payment(payment_id: UUID | str) -> Iterator[tuple[Payment, Purpose]]:
    """Locks the payment's purpose, and then the payment."""
    payment = Payment.objects.get(pk=payment_id)
    with transaction.atomic(), ExitStack() as stack:
        purpose = next(filter(None, (each.lock(payment, stack) for each in _purposes)), Purpose())
        yield Payment.objects.select_for_update().get(pk=payment_id), purpose
