import pytest

from bgv.providers.springverify.client import LIVE_URL, Event, SpringVerify, Status, parse_webhook
from bgv.providers.springverify.provider import try_springverify
from core.adapters import CannotServe
from core.errors import PermanentError, TemporaryError, UnknownOutcome
from core.service_tests import Verdict
from tests.standins.springverify import PACKAGE, REPORT, TOKEN, WEBHOOK_SECRET, SpringVerifyStandIn

ASHA = {"reference": "bgv-7f3a", "name": "Asha Verma", "email": "asha@example.com", "phone": "+91 90000 00001"}


@pytest.fixture
def springverify():
    with SpringVerifyStandIn() as stand_in:
        yield stand_in


@pytest.fixture
def connect(springverify):
    usual = {"token": TOKEN, "is_test": True, "webhook_secret": WEBHOOK_SECRET, "base_url": springverify.url}
    return lambda **changes: SpringVerify(**usual | PACKAGE | changes)


@pytest.fixture
def provider(connect):
    return connect()


@pytest.fixture
def candidate_id(provider):
    return provider.add_candidate(**ASHA)


def test_an_order_invites_the_candidate_and_awaits_their_input(springverify, provider, candidate_id):
    candidate = springverify.candidates[candidate_id]
    assert (candidate["invite"], candidate["phone"]) == (True, "9000000001")
    assert provider.fetch_status(candidate_id) == Status.AWAITING_INPUT


def test_a_name_with_an_apostrophe_can_be_ordered(springverify, provider):
    candidate_id = provider.add_candidate(**ASHA | {"name": "Maria D'Souza"})
    assert springverify.candidates[candidate_id]["name"] == "Maria DSouza"


@pytest.mark.parametrize("code", range(14))
def test_only_four_statuses_are_final_and_two_have_a_report(springverify, provider, candidate_id, code):
    springverify.set_status(candidate_id, code)
    status = provider.fetch_status(candidate_id)
    assert (status.is_final, status.has_report) == (code in (1, 6, 8, 10), code in (1, 6))


def test_a_completed_order_is_announced_and_has_a_report(springverify, provider, candidate_id):
    webhook = springverify.set_status(candidate_id)
    assert provider.is_genuine_webhook(webhook.headers["Authorization"])
    assert parse_webhook(webhook.body) == Event(candidate_id, Status.COMPLETED)
    assert provider.fetch_report(candidate_id) == REPORT


def test_a_report_that_is_not_a_pdf_is_not_returned(springverify, provider, candidate_id):
    springverify.set_status(candidate_id)
    springverify.report = b"<html>Please wait</html>"
    with pytest.raises(TemporaryError):
        provider.fetch_report(candidate_id)


def test_an_order_whose_answer_was_lost_is_not_repeated(springverify, provider):
    springverify.drop_answer()
    with pytest.raises(UnknownOutcome):
        provider.add_candidate(**ASHA)
    assert len(springverify.requests) == len(springverify.candidates) == 1


@pytest.mark.parametrize(("status", "expected"), [(422, PermanentError), (429, TemporaryError), (500, UnknownOutcome)])
def test_a_failed_order_says_whether_to_try_again(springverify, provider, status, expected):
    springverify.fail(status, {"message": "No"})
    with pytest.raises(expected):
        provider.add_candidate(**ASHA)


def test_a_refusal_names_the_field_and_never_the_candidate(provider, candidate_id):
    with pytest.raises(PermanentError, match=r"^SpringVerify answered 400: candidate\.phone$"):
        provider.add_candidate(**ASHA | {"phone": "+44 20 7946 0000"})
    with pytest.raises(CannotServe, match=r"^SpringVerify already has a candidate[A-Za-z ,.]+$"):
        provider.add_candidate(**ASHA)


def test_checking_credentials_orders_nothing(springverify, provider):
    provider.check_credentials()
    assert [request.method for request in springverify.requests] == ["GET"]


@pytest.mark.parametrize(("changes", "message"), [({"token": "expired"}, "401"), ({"subtype_id": 7}, "no package")])
def test_checking_credentials_notices_a_wrong_token_or_package(connect, changes, message):
    with pytest.raises(PermanentError, match=message):
        connect(**changes).check_credentials()


@pytest.mark.parametrize(
    ("account", "verdict", "words"),
    [
        ({"credit_balance": 1250, "is_resume_optional": 1}, Verdict.OK, "1,250. is_resume_optional: yes"),
        ({"credit_balance": "0", "is_resume_optional": 1}, Verdict.FAILED, "credit_balance: 0."),
        ({"credit_balance": 5, "is_resume_optional": 0}, Verdict.FAILED, "Vouchdesk sends none"),
        ({}, Verdict.OK, "credit_balance: not given"),
    ],
)
def test_the_self_test_says_whether_the_account_can_take_orders(agency, account, verdict, words):
    agency.account = account
    result = try_springverify()
    assert (result.verdict, words in result.explanation) == (verdict, True)


def test_the_live_address_cannot_pass_for_the_test_environment(connect):
    with pytest.raises(ValueError, match="not a test address"):
        connect(base_url=LIVE_URL)


@pytest.mark.parametrize("authorization", ["", "Bearer wrong", "Bearer é", WEBHOOK_SECRET])
def test_a_webhook_without_the_secret_is_not_genuine(provider, authorization):
    assert not provider.is_genuine_webhook(authorization)


def test_with_no_secret_set_no_webhook_is_genuine(connect):
    assert not connect(webhook_secret="").is_genuine_webhook("Bearer ")


@pytest.mark.parametrize("body", [b"", b"[]", b'{"candidate_id": 1}', b'{"candidate_id": "x"}'])
def test_an_unreadable_webhook_is_a_lasting_failure(body):
    with pytest.raises(PermanentError):
        parse_webhook(body)
