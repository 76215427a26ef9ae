import pytest

from tests.bgv.sources import JOB, Recipient, listed, pays, requested
from tests.standins.smtp import MailServer


@pytest.fixture
def mail(settings):
    with MailServer() as server:
        yield server.serve(settings)


@pytest.fixture
def hr(mail):
    return Recipient(mail)


@pytest.fixture
def kestrel(db):
    return listed()


@pytest.fixture
def ordered(gateway, kestrel, mail):
    return pays(requested(), gateway, JOB | {"source": kestrel.pk})


@pytest.fixture
def asked(ordered):
    return ordered.waits()
