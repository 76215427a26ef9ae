import pytest

from tests.bgv.conftest import agency, gateway, own_files, pan_lite, payer  # noqa: F401
from tests.bgv.journey import deliver
from tests.console.staff import Staff


@pytest.fixture
def meera():
    return Staff()


@pytest.fixture
def ravi():
    return Staff("ravi")


@pytest.fixture
def in_progress(payer, gateway):  # noqa: F811
    deliver(gateway.pay(gateway.last_link_id))
    return payer.waits()
