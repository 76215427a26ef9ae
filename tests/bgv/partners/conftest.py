import pytest

from tests.bgv.partners.company import Company


@pytest.fixture
def harbour(db, receiver):
    """A simulated requester."""
    return Company(url=receiver.url)
