import pytest

from tests.bgv.partners.company import Company
from tests.standins.receiver import Receiver


@pytest.fixture
def receiver(settings):
    settings.OUTBOUND_ALLOW_LOOPBACK = True
    with Receiver() as receiver:
        yield receiver


@pytest.fixture
def harbour(db, receiver):
    """A simulated requester."""
    return Company(url=receiver.url)
