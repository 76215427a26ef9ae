import pytest

from tests.bgv.evidence.cases import being_checked


@pytest.fixture
def ila(gateway):
    return being_checked(gateway)
