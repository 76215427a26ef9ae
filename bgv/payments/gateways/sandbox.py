"""A gateway that takes no money. Its webhook has Razorpay's form, so the same code receives both."""

import hmac
import json
from collections.abc import Mapping
from datetime import datetime
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.urls import reverse
from django.utils import timezone

from bgv.models import SandboxLink
from bgv.money import CURRENCY
from bgv.payments.gateways.base import SMALLEST_AMOUNT, Capture, Gateway, Link, LinkStatus, Refund, RefundStatus
from core.adapters import secrets_match
from core.encryption import keyed_hash
from core.errors import PermanentError


class SandboxGateway(Gateway):
    name = "Sandbox"
    is_test = True

    def create_link(
        self, *, reference: str, amount: int, description: str, expires_at: datetime, return_url: str
    ) -> Link:
        terms = {"amount": amount, "description": description, "expires_at": expires_at, "return_url": return_url}
        fresh = {"reference": reference, "status": LinkStatus.CREATED, **terms}
        stored, _ = SandboxLink.objects.get_or_create(pk=f"link_{reference}", defaults=fresh)
        return self.fetch_link(stored.pk)

    def fetch_link(self, link_id: str) -> Link:
        stored = SandboxLink.objects.get(pk=link_id)
        status = LinkStatus(stored.status)
        if status == LinkStatus.CREATED and stored.expires_at <= timezone.now():
            status = LinkStatus.EXPIRED
        url = settings.PUBLIC_URL + reverse("bgv:sandbox-pay", args=[link_id])
        capture = Capture(f"pay_{stored.reference}", stored.amount, "simulated")
        captures = (capture,) if status == LinkStatus.PAID else ()
        return Link(link_id, stored.reference, status, stored.amount, CURRENCY, url, stored.expires_at, captures)

    def cancel_link(self, link_id: str) -> Link:
        return self._close(link_id, LinkStatus.CANCELLED)

    def refund(self, payment_id: str, amount: int, *, key: str) -> Refund:
        if amount < SMALLEST_AMOUNT:
            raise PermanentError("A sum under ₹1 cannot be refunded")
        return Refund(f"refund_{key}", payment_id, amount, RefundStatus.PROCESSED)

    def list_refunds(self, payment_id: str) -> list[Refund]:
        """It has no dashboard, and its refunds settle at once, so there is never anything new to learn."""
        return []

    def list_changed_payments(self, since: datetime) -> set[str]:
        """Its records are in our database, so it never knows more than we do."""
        return set()

    def find_link_paid_by(self, payment_id: str) -> Link | None:
        return None  # as it lists no payments

    def check_credentials(self) -> None:
        """It has none."""

    def is_genuine_webhook(self, body: bytes, signature: str) -> bool:
        return secrets_match(signature, self.sign(body))

    def returned_link_id(self, query: Mapping[str, Any]) -> str | None:
        link_id = query.get("link", "")
        return link_id if secrets_match(query.get("signature", ""), self.sign(link_id.encode())) else None

    # The payer's side

    def pay(self, link_id: str) -> Link:
        return self._close(link_id, LinkStatus.PAID)

    def paid_webhook(self, link: Link) -> bytes:
        money = {"amount": link.amount, "currency": link.currency}
        payload = {
            "payment_link": {"entity": {"id": link.id, "reference_id": link.reference, "status": link.status, **money}},
            "payment": {"entity": {"id": link.captures[0].payment_id, "status": "captured", **money}},
        }
        return json.dumps({"event": "payment_link.paid", "payload": payload}).encode()

    def return_address(self, stored: SandboxLink) -> str:
        return f"{stored.return_url}?{urlencode({'link': stored.pk, 'signature': self.sign(stored.pk.encode())})}"

    def sign(self, message: bytes) -> str:
        return hmac.new(keyed_hash("sandbox", "gateway").encode(), message, "sha256").hexdigest()

    def _close(self, link_id: str, status: LinkStatus) -> Link:
        still_open = SandboxLink.objects.filter(status=LinkStatus.CREATED, expires_at__gt=timezone.now())
        still_open.filter(pk=link_id).update(status=status)
        return self.fetch_link(link_id)
