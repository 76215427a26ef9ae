import pytest

from tests.bgv.journey import Candidate
from tests.standins import cashfree, razorpay, springverify


@pytest.fixture
def asha(db):
    return Candidate()


@pytest.fixture(autouse=True)
def own_files(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "files"


@pytest.fixture
def gateway(db, settings):
    """Razorpay with live keys, so tasks begun after this are real ones."""
    with razorpay.RazorpayStandIn() as stand_in:
        settings.SANDBOX = False
        settings.RAZORPAY_KEY_ID, settings.RAZORPAY_KEY_SECRET = razorpay.LIVE_KEY_ID, razorpay.KEY_SECRET
        settings.RAZORPAY_WEBHOOK_SECRETS, settings.RAZORPAY_BASE_URL = [razorpay.WEBHOOK_SECRET], stand_in.url
        yield stand_in


@pytest.fixture
def pan_lite(settings):
    with cashfree.CashfreeStandIn() as stand_in:
        settings.CASHFREE_CLIENT_ID, settings.CASHFREE_CLIENT_SECRET = cashfree.CLIENT_ID, cashfree.CLIENT_SECRET
        settings.CASHFREE_BASE_URL = stand_in.url
        settings.CHECK_PROVIDERS = settings.CHECK_PROVIDERS | {"pan": "cashfree"}
        yield stand_in


@pytest.fixture
def agency(settings):
    with springverify.SpringVerifyStandIn() as stand_in:
        settings.SPRINGVERIFY_TOKEN, settings.SPRINGVERIFY_BASE_URL = springverify.TOKEN, stand_in.url
        settings.SPRINGVERIFY_PACKAGE_ID, settings.SPRINGVERIFY_SUBTYPE_ID = springverify.PACKAGE.values()
        settings.SPRINGVERIFY_WEBHOOK_SECRET = springverify.WEBHOOK_SECRET
        settings.CHECK_PROVIDERS = settings.CHECK_PROVIDERS | dict.fromkeys(["employment", "education"], "springverify")
        yield stand_in


@pytest.fixture
def payer(gateway):
    """At Pay Now, with real money."""
    return Candidate().reaches_pay_now()
