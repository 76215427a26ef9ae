import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.contrib.auth.models import Group
from django.db import connection

from console.access.admin import administrators
from console.access.roles import update_roles
from tests.console.staff import hire, signed_in

pytestmark = pytest.mark.django_db


def edit(browser, user, *, role, is_active):
    form = {"username": user.username, "groups": [Group.objects.get(name=role).pk] if role else []}
    return browser.post(f"/admin/core/user/{user.pk}/change/", form | ({"is_active": "on"} if is_active else {}))


def test_the_only_administrator_cannot_deactivate_themselves(admin_user, admin_client):
    hire("support")
    former = hire("administrator")
    edit(admin_client, former, role="administrator", is_active=False)

    assert "only active administrator" in edit(admin_client, admin_user, role=None, is_active=False).text
    assert list(administrators()) == [admin_user]
    assert edit(admin_client, admin_user, role=None, is_active=True).status_code == 302


def test_an_administrator_can_leave_once_there_is_another(admin_user, admin_client):
    successor = hire("administrator")
    edit(admin_client, admin_user, role=None, is_active=False)
    assert list(administrators()) == [successor]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("role", "is_active"), [("administrator", False), ("support", True)])
def test_two_administrators_cannot_remove_each_other_at_once(role, is_active):
    update_roles()
    meera, ravi = hire("administrator", "meera"), hire("administrator", "ravi")
    start = threading.Barrier(2)

    def remove(browser, colleague):
        start.wait()
        with closing(connection):
            edit(browser, colleague, role=role, is_active=is_active)

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(remove, [signed_in(meera), signed_in(ravi)], [ravi, meera]))

    assert administrators().count() == 1
