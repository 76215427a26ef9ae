import hypothesis
import pytest
from django.conf import settings
from django.core.cache import cache

from tests.live import Server

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
hypothesis.settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="Count a skipped test as a failure.")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"Skipped under --no-skips: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def fresh_rate_limits():
    cache.clear()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One real server with the default settings, for tests that neither stop it nor need their own."""
    with Server(tmp_path_factory.mktemp("server"), DATABASE_URL=settings.DATABASE_URL) as server:
        yield server
