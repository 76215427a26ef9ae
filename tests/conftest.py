import gc
import os
from importlib import import_module

import hypothesis
import pytest
from django.apps import apps
from django.conf import settings
from django.core.cache import cache
from django.db import connection
from django.db.models.signals import post_migrate
from django.test import TransactionTestCase
from django.utils import translation

from bgv.models import Package
from core.limits import local_counts
from tests.live import Server
from tests.standins.receiver import Receiver

os.environ["HF_HUB_OFFLINE"] = "1"  # for child processes and servers too. `make test` has fetched the model.

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
hypothesis.settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="Count a skipped test as a failure.")


def pytest_collection_modifyitems(config, items):
    """On PostgreSQL, a test that does not reach the configured database would only repeat the run on SQLite."""
    if settings.DATABASE_URL:
        config.hook.pytest_deselected(items=[item for item in items if not uses_database(item)])
        items[:] = filter(uses_database, items)


def uses_database(item):
    has_fixture = not {"db", "transactional_db", "server"}.isdisjoint(item.fixturenames)
    return has_fixture or item.get_closest_marker("django_db") or issubclass(item.cls or object, TransactionTestCase)


def pytest_collection_finish():
    """As `serve` does. Walking everything that was imported, again and again, took a seventh of the run."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"Skipped under --no-skips: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup):
    """A test that commits ends by emptying every table, and later ones need the rows that migrations added."""
    add_default_package = import_module("bgv.migrations.0002_default_package").add_default_package
    add_fake_universities = import_module("bgv.migrations.0017_fake_universities").add_list

    def restore(**_):
        if not apps.get_model("bgv", "FakeUniversity").objects.exists():
            add_fake_universities(apps, connection.schema_editor())
        if not Package.objects.exists():
            add_default_package(apps, None)

    post_migrate.connect(restore, sender=apps.get_app_config("bgv"), weak=False)


@pytest.fixture(autouse=True)
def fresh_rate_limits_and_cache():
    local_counts.clear()
    cache.clear()


@pytest.fixture
def receiver(settings):
    """An endpoint for our webhooks."""
    settings.OUTBOUND_ALLOW_LOOPBACK = True
    with Receiver() as receiver:
        yield receiver


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One real server with the default settings, for tests that neither stop it nor need their own."""
    with Server(tmp_path_factory.mktemp("server"), DATABASE_URL=settings.DATABASE_URL) as server:
        yield server


@pytest.fixture(autouse=True)
def english_at_first():
    translation.deactivate()
