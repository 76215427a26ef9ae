from io import StringIO

import pytest
from django.core.management import call_command
from django.db import transaction


@pytest.fixture(scope="module")
def demo(django_db_setup, django_db_blocker):
    """What `manage.py demo` said. Its data lasts for one module of tests."""
    with django_db_blocker.unblock(), transaction.atomic():
        call_command("demo", stdout=(said := StringIO()))
        yield said.getvalue()
        transaction.set_rollback(True)


@pytest.fixture(autouse=True)
def own_files():
    """Replaces the folder for each test, since these tests share the demo's files."""
