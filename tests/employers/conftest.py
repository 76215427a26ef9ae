import pytest

from employers.organisations import approve
from tests.bgv.conftest import gateway, own_files  # noqa: F401
from tests.employers.employer import Employer


@pytest.fixture
def asha(db):
    return Employer().confirms()


@pytest.fixture
def real(gateway):  # noqa: F811
    """Approved by staff, and paying with real money."""
    employer = Employer().confirms()
    approve(employer.organisation, actor="staff:meera", reason="Called their office")
    return employer
