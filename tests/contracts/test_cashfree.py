"""The numbers are those that Cashfree publishes for its sandbox."""

from datetime import date
from uuid import uuid4

import pytest

from bgv.providers.cashfree.client import cashfree
from core.errors import PermanentError, UnknownOutcome
from tests.standins.cashfree import CLIENT_ID, CLIENT_SECRET, CashfreeStandIn

VALID_PAN, UNKNOWN_PAN, GSTIN, PHONE = "ABCPV1234D", "DEFPV0126D", "29AAICP2912R1ZR", "9988775566"
PERSON = {"name": "John Doe", "birth_date": date(1993, 6, 30)}


def fill_like_the_sandbox(stand_in):
    stand_in.register(VALID_PAN, **PERSON)
    stand_in.register_business(GSTIN, "Kaveri Foods Private Limited")
    stand_in.employ(PHONE, "Kaveri Foods Private Limited", "2021-04-01")


@pytest.fixture
def records(is_live, settings, skip_without):
    if is_live:
        skip_without("CASHFREE_CLIENT_ID", "CASHFREE_CLIENT_SECRET")
        yield cashfree()
        return
    with CashfreeStandIn() as stand_in:
        fill_like_the_sandbox(stand_in)
        settings.CASHFREE_CLIENT_ID, settings.CASHFREE_CLIENT_SECRET = CLIENT_ID, CLIENT_SECRET
        settings.CASHFREE_BASE_URL, settings.CASHFREE_TEST, settings.CASHFREE_EMPLOYMENT = stand_in.url, True, True
        yield cashfree()


def test_the_keys_are_accepted_and_a_wrong_secret_is_not(records, settings):
    records.check_credentials()
    settings.CASHFREE_CLIENT_SECRET = "wrong"
    with pytest.raises(PermanentError, match=r"authentication_failed|x-client-secret_value_invalid"):
        cashfree().check_credentials()


def test_a_valid_pan_is_compared_with_the_claim_and_its_id_cannot_be_used_again(records):
    asked = {"verification_id": uuid4().hex, "pan": VALID_PAN, **PERSON}
    result = records.verify_pan(**asked)
    assert (result.is_valid, result.pan_status) == (True, "E")
    assert None not in (result.name_matches, result.birth_date_matches)
    with pytest.raises(UnknownOutcome, match="already run"):
        records.verify_pan(**asked)


def test_an_unknown_pan_is_a_result_and_not_an_error(records):
    result = records.verify_pan(verification_id=uuid4().hex, pan=UNKNOWN_PAN, **PERSON)
    assert (result.is_valid, result.pan_status, result.name_matches) == (False, "N", None)


def test_a_gstin_gives_its_legal_name_and_status(records):
    registration = records.look_up_gstin(GSTIN)
    assert registration.legal_name
    assert registration.status


def test_recent_employment_names_an_employer(records, skip_without):
    skip_without("CASHFREE_EMPLOYMENT")
    jobs = records.recent_jobs(verification_id=uuid4().hex, phone=PHONE, employer="Kaveri Foods", pan=None, **PERSON)
    assert jobs[0].employer
