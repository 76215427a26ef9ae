from uuid import uuid4

import pytest

from bgv.models import Document, Partner
from bgv.states import State
from core.models import IncomingWebhook
from core.models.webhooks import new_webhook_secret
from core.webhooks import rotate_secret
from tests.bgv.journey import CARDS, E_PAN, deliver
from tests.bgv.partners.company import Company, event, refusal
from tests.dialogue import run_jobs
from tests.standins.server import Response, StandIn


class FileServer(StandIn):
    def answer(self, request):
        files = {"/card": (CARDS / E_PAN).read_bytes(), "/words": b"words"}
        return Response(files[request.path]) if request.path in files else Response({}, 404)


@pytest.fixture
def files(receiver):
    with FileServer() as files:
        yield files


def reports_payment(company, person, payment_id="pay-1", amount=49900, currency="INR"):
    return company.sends(
        "payment_success", task_id=person.task_id, payment_id=payment_id, amount=amount, currency=currency
    )


def test_a_message_is_said_once_under_the_partners_name_with_numbers_masked(harbour):
    asha = harbour.invites()
    body = event("message", task_id=asha.task_id, text="We have FQZPI3333P on file.")
    assert refusal(harbour.delivers("one", body)) == (202, "pending")
    assert refusal(harbour.delivers("one", body)) == (200, "pending")
    run_jobs()

    assert refusal(harbour.delivers("one", body)) == (200, "applied")
    assert refusal(harbour.delivers("one", body + " ")) == (409, "conflict")
    assert (asha.transcript.count("A message from Harbour Hiring"), "FQZPI3333P" in asha.transcript) == (1, False)
    assert Company("Other").get("events/one/").status_code == 404


def test_only_a_current_secret_signs(harbour):
    body, old = event("message", task_id=uuid4(), text="Hello"), harbour.partner.secret
    for secret in new_webhook_secret(), harbour.partner.endpoint.secret, Company("Other").partner.secret:
        assert harbour.delivers("one", body, secret).status_code == 401
    assert not IncomingWebhook.objects.exists()

    rotate_secret(harbour.partner, actor="staff:meera")
    assert [harbour.delivers(name, body, secret).status_code for name, secret in [("a", old), ("b", None)]] == [202] * 2
    Partner.objects.update(is_active=False)
    assert harbour.delivers("c", body).status_code == 401


@pytest.mark.parametrize(
    "body",
    ["", "{", "[]", "null", '{"type": []}', event("lunch"), event("message", text="Hi")],
    ids=lambda body: body[:18],  # the rest has the time in it
)
def test_a_body_that_cannot_be_read_is_refused_to_its_sender(harbour, body):
    assert (harbour.delivers("one", body).status_code, IncomingWebhook.objects.count()) == (400, 0)


def test_an_event_about_an_unknown_task_or_anothers_is_kept_and_its_sender_is_told(harbour):
    theirs = Company("Other").invites()
    assert {harbour.sends("message", task_id=each, text="Psst") for each in (uuid4(), theirs.task_id)} == {
        "unknown_task"
    }

    assert [each["result"] for each in harbour.heard("event.refused")] == ["unknown_task"] * 2
    assert (IncomingWebhook.objects.count(), "Psst" in theirs.transcript) == (2, False)


def test_a_card_is_fetched_only_between_consent_and_the_details(harbour, files):
    asha = harbour.invites()

    def announces(path):
        return harbour.sends("doc_uploaded", task_id=asha.task_id, url=files.url + path)

    assert (announces("/card"), files.requests) == ("too_early", [])
    asha.consents()
    assert (announces("/words"), announces("/gone"), Document.objects.count()) == ("failed", "failed", 0)
    assert (announces("/card"), asha.looks().state) == ("applied", State.PAN_UPLOADED)
    assert announces("/card") == "too_late"


def test_by_default_nothing_is_fetched_from_or_sent_to_this_machine(harbour, files, receiver, settings):
    settings.OUTBOUND_ALLOW_LOOPBACK = False
    asha = harbour.invites().consents()

    assert harbour.sends("doc_uploaded", task_id=asha.task_id, url=files.url + "/card") == "failed"
    assert files.requests == receiver.requests == []


def test_payment_success_only_makes_us_ask_the_gateway(gateway):
    harbour = Company(simulated=False)
    asha = harbour.invites()
    assert reports_payment(harbour, asha) == "too_early"
    asha.reaches_pay_now()
    assert (reports_payment(harbour, asha), reports_payment(harbour, asha, amount=1)) == ("unconfirmed", "wrong_amount")
    assert asha.looks().state == State.AWAITING_PAYMENT

    gateway.pay(gateway.last_link_id)
    assert (reports_payment(harbour, asha), asha.looks().state) == ("applied", State.VERIFICATION_IN_PROGRESS)


def test_a_partner_that_may_collect_pays_with_its_word_but_skips_no_consent(gateway):
    harbour = Company(simulated=False, collects_payment=True)
    asha = harbour.invites()
    assert {reports_payment(harbour, asha, **wrong) for wrong in ({"amount": 499}, {"currency": "USD"})} == {
        "wrong_amount"
    }
    assert [reports_payment(harbour, asha, each) for each in ("a", "a", "b")] == ["applied", "unchanged", "too_late"]
    assert refusal(harbour.post(asha.path + "start/")) == (409, "too_early")

    assert (asha.reaches_pay_now().state, gateway.links) == (State.VERIFICATION_IN_PROGRESS, {})


def test_a_link_paid_after_the_partner_collected_is_refunded(gateway):
    harbour = Company(simulated=False, collects_payment=True)
    asha = harbour.invites(auto_start=False).reaches_pay_now()
    reports_payment(harbour, asha)
    deliver(gateway.pay(gateway.last_link_id))
    asha.waits()
    assert [refund["amount"] for refund in gateway.refunds.values()] == [49900]

    harbour.post(asha.path + "cancel/")
    assert harbour.get(asha.path + "payment/").json()["status"] == "refund_due"
