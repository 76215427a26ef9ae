"""What a payment is for. This package moves the money, and a purpose acts on it."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction

from bgv.models import Payment, Receipt, Refund


class Purpose:
    """Handlers run under the lock, so they must do nothing slow. A payment that no subclass covers gets these."""

    @classmethod
    def covers(cls, payment: Payment) -> bool:
        return True

    @classmethod
    @contextmanager
    def lock(cls, payment: Payment) -> Iterator["Purpose"]:
        """Opens a transaction, and locks what the payment is for."""
        with transaction.atomic():
            yield cls()

    def paid(self, receipt: Receipt, refusal: str) -> str:
        """Takes the money, or returns the cause for refunding it. A `refusal` is such a cause, already found."""
        return refusal

    def link_changed(self, payment: Payment) -> None:
        """It has opened, closed or been paid."""

    def link_failed(self, error: str) -> None:
        """It could not be made. `error` is for staff."""

    def refund_changed(self, refund: Refund) -> None:
        """It is new, delayed, complete or failed."""


_purposes: list[type[Purpose]] = []


def register_purpose(purpose: type[Purpose]) -> None:
    _purposes.append(purpose)


@contextmanager
def locked_payment(payment_id: UUID | str) -> Iterator[tuple[Payment, Purpose]]:
    """Locks the payment's purpose, and then the payment."""
    payment = Payment.objects.get(pk=payment_id)
    with next((each for each in _purposes if each.covers(payment)), Purpose).lock(payment) as purpose:
        yield Payment.objects.select_for_update().get(pk=payment_id), purpose
