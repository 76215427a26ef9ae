import base64
from datetime import date

import pytest
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import padding, rsa

from bgv.providers.cashfree.client import LIVE_URL, TEST_URL, Cashfree, PanResult
from core.errors import PermanentError, TemporaryError, UnknownOutcome
from tests.standins.cashfree import CLIENT_ID, CLIENT_SECRET, CashfreeStandIn, error

ASHA = {"pan": "ZZZPV0001Z", "name": "Asha Verma", "birth_date": date(1994, 3, 8)}


@pytest.fixture
def cashfree():
    with CashfreeStandIn() as stand_in:
        stand_in.register(**ASHA)
        yield stand_in


@pytest.fixture
def provider(cashfree):
    return Cashfree(CLIENT_ID, CLIENT_SECRET, is_test=True, base_url=cashfree.url)


def verify(provider, **changes):
    return provider.verify_pan(verification_id="bgv-7f3a-1", **ASHA | changes)


def test_a_pan_with_its_holders_name_and_birth_date_is_clear(provider):
    result = verify(provider)
    assert result == PanResult("5550001", True, "E", True, True, True)
    assert result.is_clear


def test_a_pan_that_is_not_found_is_a_result_and_not_an_error(provider):
    assert verify(provider, pan="DEFPV0126D") == PanResult("5550001", False, "N", None, None, None)


@pytest.mark.parametrize("claim", [{"name": "Usha Sharma"}, {"birth_date": date(1994, 8, 3)}])
def test_a_valid_pan_of_someone_else_is_not_clear(provider, claim):
    result = verify(provider, **claim)
    assert (result.is_valid, result.is_clear) == (True, False)


@pytest.mark.parametrize("pan_status", ["ED", "EM", "X", "F", "D"])
def test_a_flagged_or_withdrawn_pan_is_not_clear(cashfree, provider, pan_status):
    cashfree.register(**ASHA, pan_status=pan_status)
    result = verify(provider)
    assert (result.pan_status, result.is_clear) == (pan_status, False)


@pytest.mark.parametrize(
    ("status", "body", "expected"),
    [
        (400, error("dob_value_invalid"), PermanentError),
        (403, error("ip_validation_failed"), PermanentError),
        (422, error("insufficient_balance"), PermanentError),
        (429, error("too_many_requests_per_operation"), TemporaryError),
        (500, error("verification_failed"), UnknownOutcome),
        (502, error("verification_failed"), TemporaryError),
        (504, b"<h1>Timeout</h1>", UnknownOutcome),
        (200, {"reference_id": 1, "status": "PENDING"}, UnknownOutcome),
    ],
)
def test_a_failure_says_whether_to_try_again(cashfree, provider, status, body, expected):
    cashfree.fail(status, body)
    with pytest.raises(expected):
        verify(provider)


def test_a_lost_answer_stays_unknown_and_is_billed_once(cashfree, provider):
    cashfree.drop_answer()
    for _ in range(2):
        with pytest.raises(UnknownOutcome):
            verify(provider)
    assert cashfree.billed == ["bgv-7f3a-1"]


def test_checking_credentials_runs_no_check(cashfree, provider):
    provider.check_credentials()
    assert (len(cashfree.requests), cashfree.billed) == (1, [])


@pytest.mark.parametrize(("client_id", "code"), [("wrong", "authentication_failed"), ("", "x-client-id_missing")])
def test_checking_credentials_notices_wrong_ones(cashfree, client_id, code):
    with pytest.raises(PermanentError, match=code):
        Cashfree(client_id, CLIENT_SECRET, is_test=True, base_url=cashfree.url).check_credentials()


def test_with_cashfrees_public_key_a_request_is_signed(cashfree):
    key = rsa.generate_private_key(65537, 1024)
    pem = key.public_key().public_bytes(serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo)
    verify(Cashfree(CLIENT_ID, CLIENT_SECRET, is_test=False, public_key=pem.decode(), base_url=cashfree.url))
    signature = base64.b64decode(cashfree.requests[0].headers["x-cf-signature"])
    signed = key.decrypt(signature, padding.OAEP(padding.MGF1(hashes.SHA1()), hashes.SHA1(), None)).decode()
    client_id, seconds = signed.split(".")
    assert (client_id, seconds.isdigit()) == (CLIENT_ID, True)


@pytest.mark.parametrize(("is_test", "base_url"), [(True, LIVE_URL), (False, f"{TEST_URL}/")])
def test_the_other_environments_address_is_refused(is_test, base_url):
    with pytest.raises(ValueError, match="is not a"):
        Cashfree(CLIENT_ID, CLIENT_SECRET, is_test=is_test, base_url=base_url)
