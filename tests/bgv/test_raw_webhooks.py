import requests

from tests.live import PATIENCE_S, Server
from tests.standins import razorpay


def test_a_signature_holds_over_odd_spacing_and_any_script_sent_in_chunks(tmp_path):
    keys = {"RAZORPAY_KEY_ID": razorpay.TEST_KEY_ID, "RAZORPAY_KEY_SECRET": razorpay.KEY_SECRET}
    with (
        razorpay.RazorpayStandIn() as gateway,
        Server(
            tmp_path, **keys, RAZORPAY_WEBHOOK_SECRETS=razorpay.WEBHOOK_SECRET, RAZORPAY_BASE_URL=gateway.url
        ) as server,
    ):
        webhook = gateway.webhook("payment.authorized", payment={"id": "pay_1", "notes": {"name": "இலக்கியா"}})

        def status_for(body):
            chunks = (body[start : start + 7] for start in range(0, len(body), 7))
            url = f"{server.url}/webhooks/razorpay/"
            return requests.post(url, chunks, headers=webhook.headers, timeout=PATIENCE_S).status_code

        assert (status_for(webhook.body), status_for(webhook.body.replace(b" : ", b":"))) == (200, 401)
