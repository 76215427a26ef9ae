from datetime import timedelta

import pytest
from django.utils import timezone
from standardwebhooks import Webhook

from core.models import Delivery, Endpoint, Job
from core.webhooks import is_signed, publish_event, replay_delivery, rotate_secret, signed_headers
from tests.dialogue import run_jobs

pytestmark = pytest.mark.django_db


@pytest.fixture
def endpoint(receiver):
    return Endpoint.objects.create(url=receiver.url, is_operators=True)


def publish():
    publish_event("profile.approved", {"id": 7})
    run_jobs()
    return Delivery.objects.latest("created_at")


def verified(request, secret):
    return Webhook(secret).verify(request.body, dict(request.headers))


def test_an_event_is_signed_and_goes_to_the_operators_endpoints_alone(receiver, endpoint):
    Endpoint.objects.create(url=f"{receiver.url}/partner")
    assert publish().status == "delivered"
    [request] = receiver.requests
    assert verified(request, endpoint.secret)["data"] == {"id": 7}


@pytest.mark.parametrize("status", [302, 404, 500])
def test_a_refused_event_is_retried_under_the_same_id(receiver, endpoint, status):
    receiver.fail(status, headers={"Location": "/elsewhere"})
    assert publish().status == "pending"
    run_jobs(early=True)
    delivery = Delivery.objects.get()
    assert (delivery.status, len(delivery.attempts)) == ("delivered", 2)
    assert [request.headers["webhook-id"] for request in receiver.requests] == [str(delivery.pk)] * 2


@pytest.mark.parametrize("status", [307, 403, 429, 503])
def test_the_next_try_waits_for_as_long_as_the_receiver_asks(receiver, endpoint, status):
    receiver.fail(status, headers={"Retry-After": "7200"})
    before = timezone.now()
    publish()
    assert before <= Job.objects.get().due_at - timedelta(hours=2) <= timezone.now()


@pytest.mark.parametrize(("hours", "status"), [(71, "pending"), (72, "failed")])
def test_an_event_is_retried_for_three_days(receiver, endpoint, hours, status):
    receiver.fail(500, times=2)
    publish()
    Job.objects.update(created_at=timezone.now() - timedelta(hours=hours), attempts=75)
    run_jobs(early=True)
    assert Delivery.objects.get().status == status


def test_410_turns_the_endpoint_off_and_staff_can_replay(receiver, endpoint):
    receiver.fail(410)
    delivery = publish()
    assert (delivery.status, Endpoint.objects.get().is_active) == ("failed", False)
    Endpoint.objects.update(is_active=True)
    replay_delivery(delivery, actor="staff:admin", reason="It is back")
    run_jobs()
    assert Delivery.objects.get().status == "delivered"


def test_both_secrets_work_during_a_rotation(receiver, endpoint):
    old = endpoint.secret
    rotate_secret(endpoint, actor="staff:admin")
    publish()
    assert old != endpoint.secret
    assert verified(receiver.requests[0], old) == verified(receiver.requests[0], endpoint.secret)


def test_nothing_is_sent_to_this_machine_by_default(receiver, endpoint, settings):
    settings.OUTBOUND_ALLOW_LOOPBACK = False
    assert publish().status == "failed"
    assert receiver.requests == []


@pytest.mark.parametrize(
    ("change", "is_genuine"),
    [
        ({}, True),
        ({"webhook-id": "other"}, False),
        ({"webhook-timestamp": "1"}, False),
        ({"webhook-timestamp": "nan"}, False),
        ({"webhook-signature": "v1,é"}, False),
        ({"webhook-signature": "garbage"}, False),
        ({"webhook-signature": ""}, False),
    ],
)
def test_a_signature_covers_the_id_the_time_and_the_raw_body(change, is_genuine):
    secrets = [Endpoint().secret]
    headers = signed_headers(secrets, "evt_1", b"{ }") | change
    assert is_signed(secrets, b"{ }", headers) is is_genuine
    assert not is_signed(secrets, b"{}", headers)
