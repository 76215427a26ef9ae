"""Razorpay's Payment Links and refunds, with state.

webhook = razorpay.pay(link_id)
client.post(url, webhook.body, content_type="application/json", headers=webhook.headers)
client.get(return_url, razorpay.return_query(link_id))
"""

import base64
import hmac
import itertools
import json
import re
import time

from tests.standins.server import Response, StandIn, Webhook

TEST_KEY_ID = "rzp_test_StandIn"
LIVE_KEY_ID = "rzp_live_StandIn"
KEY_SECRET = "demo_key_secret"
WEBHOOK_SECRET = "demo_webhook_secret"
AUTHORIZATIONS = [
    f"Basic {base64.b64encode(f'{key}:{KEY_SECRET}'.encode()).decode()}" for key in (TEST_KEY_ID, LIVE_KEY_ID)
]
LARGEST_PAYMENT = 5_00_000_00
SIX_MONTHS_S = 183 * 86400
UNKNOWN_ID = "The id provided does not exist"


def sign(message, secret):
    return hmac.new(secret.encode(), message, "sha256").hexdigest()


def error(description, code="BAD_REQUEST_ERROR"):
    return {"error": {"code": code, "description": description, "source": "NA", "reason": None, "metadata": []}}


def refusal(description, status=400):
    return Response(error(description), status)


def collection(entities, query):
    """A page of them, the newest first."""
    recent = [each for each in reversed(entities) if each["created_at"] >= int(query.get("from", 0))]
    items = recent[int(query.get("skip", 0)) :][: min(int(query.get("count", 10)), 100)]
    return Response({"entity": "collection", "count": len(items), "items": items})


class RazorpayStandIn(StandIn):
    def __init__(self):
        super().__init__()
        self.links = {}
        self.payments = {}
        self.refunds = {}
        self.refund_status = "processed"  # of new refunds
        self.is_balance_low = False
        self.webhook_secret = WEBHOOK_SECRET
        self._refunds_by_key = {}
        self._numbers = itertools.count(1)

    @property
    def last_link_id(self):
        return list(self.links)[-1]

    def pay(self, link_id, *, amount=None, fee=0):
        """Pay a link in any state, as a late authorisation can, and return the webhook. The payer bears `fee`."""
        link = self.links[link_id]
        amount = amount or link["amount"]
        money = {"amount": amount + fee, "method": "upi", "status": "captured", "created_at": int(time.time())}
        payment = {"id": self._new_id("pay"), "currency": link["currency"], "email": None, "notes": [], **money}
        self.payments[payment["id"]] = payment | {"captured": True}
        link["payments"] = [*(link["payments"] or []), {"payment_id": payment["id"], "plink_id": link_id, **money}]
        link["amount_paid"] += amount
        link["status"] = "paid" if link["amount_paid"] >= link["amount"] else "partially_paid"
        return self.webhook(f"payment_link.{link['status']}", payment_link=link, payment=payment)

    def expire(self, link_id):
        """Return the webhook. A paid link stays paid, so this is also how to make one that arrives late."""
        link = self.links[link_id]
        if link["status"] == "created":
            link["status"] = "expired"
        return self.webhook("payment_link.expired", payment_link=link | {"status": "expired", "amount_paid": 0})

    def refund_in_dashboard(self, payment_id, *, amount=None):
        refund = self._add_refund(payment_id, amount or self._refundable(payment_id))
        return self.settle_refund(refund["id"], "processed")

    def settle_refund(self, refund_id, status):
        refund = self.refunds[refund_id]
        refund["status"] = status
        return self.webhook(f"refund.{status}", refund=refund, payment=self.payments[refund["payment_id"]])

    def change_refund_speed(self, refund_id):
        refund = self.refunds[refund_id]
        return self.webhook("refund.speed_changed", refund=refund, payment=self.payments[refund["payment_id"]])

    def webhook(self, event, **entities):
        payload = {
            name: {"entity": {key: value for key, value in entity.items() if key not in ("payments", "callback_url")}}
            for name, entity in entities.items()
        }
        if event == "refund.speed_changed":  # as in Razorpay's sample
            payload["created_at"] = int(time.time())
        data = {"entity": "event", "event": event, "contains": list(entities), "payload": payload}
        # Spacing that parsing and writing again would lose.
        body = json.dumps(data, ensure_ascii=False, separators=(" ,  ", " : ")).encode()
        signature = sign(body, self.webhook_secret)
        return Webhook(body, {"X-Razorpay-Signature": signature, "X-Razorpay-Event-Id": self._new_id("evt")})

    def return_query(self, link_id):
        link = self.links[link_id]
        query = {
            "razorpay_payment_link_id": link_id,
            "razorpay_payment_link_reference_id": link["reference_id"],
            "razorpay_payment_link_status": link["status"],
            "razorpay_payment_id": link["payments"][-1]["payment_id"],
        }
        return query | {"razorpay_signature": sign("|".join(query.values()).encode(), KEY_SECRET)}

    def answer(self, request):
        if request.headers["Authorization"] not in AUTHORIZATIONS:
            return refusal("Authentication failed", 401)
        match request.method, *request.path.split("/")[1:]:
            case "POST", "v1", "payment_links":
                return self._create(request.json)
            case "GET", "v1", "payment_links":
                query = request.query
                links = (
                    self._paid_by(query["payment_id"]) if "payment_id" in query else self._find(query["reference_id"])
                )
                return Response({"payment_links": [link | {"payments": []} for link in links]})
            case "GET", "v1", "payment_links", link_id if link_id in self.links:
                return Response(self.links[link_id])
            case "POST", "v1", "payment_links", link_id, "cancel" if link_id in self.links:
                return self._cancel(self.links[link_id])
            case "POST", "v1", "payments", payment_id, "refund" if payment_id in self.payments:
                return self._refund(payment_id, request.json, request.headers["X-Refund-Idempotency"])
            case "GET", "v1", "payments", payment_id, "refunds" if payment_id in self.payments:
                return collection(self._refunds_of(payment_id), request.query)
            case "GET", "v1", "payments":
                return collection(self.payments.values(), request.query)
            case "GET", "v1", "refunds":
                return collection(self.refunds.values(), request.query)
        return refusal(UNKNOWN_ID)

    def _new_id(self, prefix):
        return f"{prefix}_Demo{next(self._numbers):010}"

    def _find(self, reference):
        return [link for link in self.links.values() if link["reference_id"].lower() == reference.lower()]

    def _paid_by(self, payment_id):
        links = self.links.values()
        return [link for link in links if any(each["payment_id"] == payment_id for each in link["payments"] or [])]

    def _create(self, body):
        reference = body["reference_id"]
        if body["amount"] < 100 or len(reference) > 40 or body["callback_method"] != "get":
            return refusal("validation failed")
        if body["amount"] > LARGEST_PAYMENT:
            return refusal("amount exceeds maximum amount allowed.")
        if body["expire_by"] < time.time() + 15 * 60:
            return refusal("expire_by: timestamp must be atleast 15 minutes in future.")
        if self._find(reference):
            return refusal(f"payment link with given reference_id: {reference} already exists.")
        link_id = self._new_id("plink")
        fresh = {"status": "created", "amount_paid": 0, "payments": None, "customer": [], "notes": None}
        self.links[link_id] = body | fresh | {"id": link_id, "short_url": f"{self.url}/rzp/{link_id}"}
        return Response(self.links[link_id])

    def _cancel(self, link):
        if link["payments"]:
            return refusal("cannot cancel or expire an already paid/partially paid link")
        if link["status"] != "created":
            return refusal("cannot cancel or expire an expired link")
        link["status"] = "cancelled"
        return Response(link)

    def _refund(self, payment_id, body, key):
        if not re.fullmatch(r"[A-Za-z0-9_-]{10,}", key):
            return refusal("The idempotency key is invalid")
        if earlier := self._refunds_by_key.get(key):
            is_repeat = (earlier["payment_id"], earlier["amount"]) == (payment_id, body["amount"])
            return Response(earlier) if is_repeat else refusal("Different request with the same idempotency key", 409)
        if body["amount"] > self._refundable(payment_id):
            return refusal("The payment has been fully refunded already.")
        if body["amount"] < 100:
            return refusal("The amount must be at least INR 1.00.")
        if self.payments[payment_id]["created_at"] < time.time() - SIX_MONTHS_S:
            return refusal("Refund is not supported by the bank because the payment is more than 6 months old")
        if self.is_balance_low:
            return refusal("Your account does not have enough balance to carry out the refund operation.")
        self._refunds_by_key[key] = self._add_refund(payment_id, body["amount"])
        return Response(self._refunds_by_key[key])

    def _add_refund(self, payment_id, amount):
        refund = {"id": self._new_id("rfnd"), "entity": "refund", "payment_id": payment_id, "amount": amount}
        self.refunds[refund["id"]] = refund | {
            "currency": "INR",
            "status": self.refund_status,
            "created_at": int(time.time()),
        }
        return self.refunds[refund["id"]]

    def _refunds_of(self, payment_id):
        return [refund for refund in self.refunds.values() if refund["payment_id"] == payment_id]

    def _refundable(self, payment_id):
        refunded = sum(refund["amount"] for refund in self._refunds_of(payment_id) if refund["status"] != "failed")
        return self.payments[payment_id]["amount"] - refunded
