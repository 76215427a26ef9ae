"""Razorpay Payment Links. Razorpay is told nothing about the payer, and sends them no messages."""

import hmac
import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any, TypeVar
from urllib.parse import quote

import requests
from requests.auth import HTTPBasicAuth

from bgv.money import CURRENCY
from bgv.payments.gateways.base import Capture, Gateway, Link, LinkStatus, LowBalance, Refund, RefundStatus
from core.adapters import MALFORMED, JsonService, ServiceRefused, required, secrets_match
from core.errors import PermanentError, ServiceError, TemporaryError

T = TypeVar("T")

BASE_URL = "https://api.razorpay.com"
SIGNATURE_HEADER = "X-Razorpay-Signature"
PAGE_SIZE = 100  # the most that it gives
# In the order in which they are signed.
RETURN_PARAMETERS = (
    "razorpay_payment_link_id",
    "razorpay_payment_link_reference_id",
    "razorpay_payment_link_status",
    "razorpay_payment_id",
)


@dataclass(frozen=True)
class Event:
    """A webhook. Events come in any order, so each is a reason to fetch the link or the refunds again."""

    name: str
    link: Link | None
    refund: Refund | None


class Razorpay(JsonService, Gateway):
    name = "Razorpay"

    def __init__(
        self, key_id: str, key_secret: str, *, webhook_secrets: Iterable[str] = (), base_url: str = ""
    ) -> None:
        """After the webhook secret changes, give the old one too: retries of earlier events keep it for a day."""
        super().__init__(base_url or BASE_URL, auth=HTTPBasicAuth(key_id, key_secret))
        self.is_test = key_id.startswith("rzp_test_")
        self._key_secret = key_secret
        self._webhook_secrets = tuple(webhook_secrets)

    def create_link(
        self, *, reference: str, amount: int, description: str, expires_at: datetime, return_url: str
    ) -> Link:
        body = {
            "reference_id": reference,
            "amount": amount,
            "currency": CURRENCY,
            "description": description,
            "expire_by": int(expires_at.timestamp()),
            "callback_url": return_url,
            "callback_method": "get",
            "notify": {"sms": False, "email": False},
            "reminder_enable": False,
        }
        try:
            return self._call("POST", "/v1/payment_links", _link, json=body)
        except ServiceError:
            # Any failure may hide a link that exists: the answer was lost, or this is a repeat, which is refused
            # as a duplicate (in more than one wording) or because its expiry is by now too near.
            link = self._find_link(reference_id=reference)
            if link is None:
                raise
        if (link.amount, link.currency) != (amount, CURRENCY):
            raise PermanentError(f"Razorpay's link {link.id} has this reference and another amount")
        return link

    def fetch_link(self, link_id: str) -> Link:
        return self._call("GET", f"/v1/payment_links/{quote(link_id, safe='')}", _link)

    def cancel_link(self, link_id: str) -> Link:
        try:
            return self._call("POST", f"/v1/payment_links/{quote(link_id, safe='')}/cancel", _link)
        except ServiceRefused:
            link = self.fetch_link(link_id)
            if link.status == LinkStatus.CREATED:
                raise
            return link

    def refund(self, payment_id: str, amount: int, *, key: str) -> Refund:
        path = f"/v1/payments/{quote(payment_id, safe='')}/refund"
        return self._call("POST", path, _refund, json={"amount": amount}, headers={"X-Refund-Idempotency": key})

    def list_refunds(self, payment_id: str) -> list[Refund]:
        return self._list(f"/v1/payments/{quote(payment_id, safe='')}/refunds", _refund, {})

    def list_changed_payments(self, since: datetime) -> set[str]:
        period = {"from": int(since.timestamp())}
        payments = self._list("/v1/payments", lambda each: (required(each, "id", str), each["captured"]), period)
        refunded = {refund.payment_id for refund in self._list("/v1/refunds", _refund, period)}
        return refunded | {payment_id for payment_id, is_captured in payments if is_captured}

    def find_link_paid_by(self, payment_id: str) -> Link | None:
        return self._find_link(payment_id=payment_id)

    def check_credentials(self) -> None:
        self._find_link(reference_id="credentials-check")

    def is_genuine_webhook(self, body: bytes, signature: str) -> bool:
        return any(_is_signed(body, signature, secret) for secret in self._webhook_secrets)

    def returned_link_id(self, query: Mapping[str, Any]) -> str | None:
        values = [query.get(name, "") for name in RETURN_PARAMETERS]
        message = "|".join(values).encode(errors="replace")
        return values[0] if _is_signed(message, query.get("razorpay_signature", ""), self._key_secret) else None

    def _list(self, path: str, read: Callable[[Any], T], filters: Mapping[str, int]) -> list[T]:
        found: list[T] = []
        while True:
            params = {**filters, "count": PAGE_SIZE, "skip": len(found)}
            page = self._call("GET", path, lambda answer: [read(item) for item in answer["items"]], params=params)
            found += page
            if len(page) < PAGE_SIZE:
                return found

    def _find_link(self, **wanted: str) -> Link | None:
        def read(page: Any) -> list[str]:
            links, reference = page["payment_links"], wanted.get("reference_id", "").lower()
            return [link["id"] for link in links if reference in ("", (link.get("reference_id") or "").lower())]

        ids = self._call("GET", "/v1/payment_links", read, params=wanted)
        # The list leaves out each link's payments.
        return self.fetch_link(ids[0]) if ids else None

    def _explain(self, body: Any) -> str:
        return str(body["error"]["description"] or "")[:200]

    def _error(self, response: requests.Response, detail: str, *, paid: bool) -> ServiceError:
        if response.status_code == 429 and "test mode limit" in detail:
            return PermanentError(f"Razorpay will make no more links for this test account: {detail}")
        if response.status_code == 400 and "enough balance" in detail:
            return LowBalance("The Razorpay account's balance is too low for this refund")
        if response.status_code == 409:
            return TemporaryError("Razorpay is still working on an earlier request with this key")
        return super()._error(response, detail, paid=paid)


def parse_webhook(body: bytes) -> Event:
    """Read a genuine webhook. One about neither a link nor a refund has only its name."""
    try:
        data = json.loads(body)
        payload = data.get("payload", {})  # it can hold more than entities, such as a time
        entities = {name: payload[name]["entity"] for name in payload.keys() & {"payment_link", "payment", "refund"}}
        link = _link(entities["payment_link"]) if "payment_link" in entities else None
        if link and "payment" in entities:
            link = replace(link, captures=_captures([entities["payment"]], id_key="id"))
        refund = _refund(entities["refund"]) if "refund" in entities else None
        return Event(required(data, "event", str), link, refund)
    except MALFORMED:
        raise PermanentError("Razorpay's webhook could not be read") from None


def _is_signed(message: bytes, signature: str, secret: str) -> bool:
    return bool(secret) and secrets_match(signature, hmac.new(secret.encode(), message, "sha256").hexdigest())


def _link(data: Any) -> Link:
    return Link(
        id=required(data, "id", str),
        reference=data.get("reference_id") or "",
        status=LinkStatus(data["status"]),
        amount=required(data, "amount", int),
        currency=required(data, "currency", str),
        url=data.get("short_url") or "",
        expires_at=datetime.fromtimestamp(data["expire_by"], UTC) if data.get("expire_by") else None,
        captures=_captures(data.get("payments") or [], id_key="payment_id"),
        description=data.get("description") or "",
        return_url=data.get("callback_url") or "",
    )


def _captures(payments: list[Any], *, id_key: str) -> tuple[Capture, ...]:
    return tuple(
        Capture(required(payment, id_key, str), required(payment, "amount", int), payment.get("method") or "")
        for payment in payments
        if payment["status"] == "captured"
    )


def _refund(data: Any) -> Refund:
    return Refund(
        id=required(data, "id", str),
        payment_id=required(data, "payment_id", str),
        amount=required(data, "amount", int),
        status=RefundStatus(data["status"]),
    )
