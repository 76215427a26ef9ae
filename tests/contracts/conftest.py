"""What the adapters expect of each service. `make test` asks the stand-ins, and `make test-live` the real ones."""

from urllib.parse import urlsplit

import pytest
from django.conf import settings

from bgv.providers.cashfree.client import LIVE_URL


@pytest.fixture(scope="session", autouse=True)
def is_live():
    """Every test waits for this, so live keys end the run before its first call."""
    if not getattr(settings, "TEST_LIVE_SERVICES", False):
        return False
    if refusals := list(live_key_refusals()):
        pytest.exit(" ".join([*refusals, "Nothing was called."]), pytest.ExitCode.USAGE_ERROR)
    return True


def live_key_refusals():
    if settings.RAZORPAY_KEY_ID and not settings.RAZORPAY_KEY_ID.startswith("rzp_test_"):
        yield "RAZORPAY_KEY_ID is not a test key. Give one that begins with rzp_test_, or an empty one to skip it."
    is_cashfree_live = (
        not settings.CASHFREE_TEST
        or settings.CASHFREE_CLIENT_SECRET.startswith("cfsk_ma_prod_")
        or urlsplit(settings.CASHFREE_BASE_URL).hostname == urlsplit(LIVE_URL).hostname
    )
    if settings.CASHFREE_CLIENT_ID and is_cashfree_live:
        yield (
            "Cashfree's settings are not its sandbox's. "
            "Give sandbox keys and CASHFREE_TEST=true, or an empty CASHFREE_CLIENT_ID to skip it."
        )


@pytest.fixture
def skip_without(settings):
    def skip_without(*names):
        if missing := [name for name in names if not getattr(settings, name)]:
            pytest.skip(f"Not tried. Set {' and '.join(missing)}.")

    return skip_without
