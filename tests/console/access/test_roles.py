import pytest
from django.contrib.auth.models import Group, Permission
from django.forms import model_to_dict

from bgv.models import Package
from console.access.models import Authenticator
from console.access.roles import ROLES, update_roles
from core.models import AuditEntry, User
from core.signin import account_for
from tests.console.staff import PASSWORD, hire, signed_in

pytestmark = pytest.mark.django_db


def role_id(name):
    return Group.objects.get(name=name).pk


@pytest.mark.parametrize("role", ROLES)
def test_every_permission_of_a_role_exists(role):
    assert hire(role).get_all_permissions() == ROLES[role]


def test_migrating_takes_back_what_was_added_to_a_role_by_hand():
    Group.objects.get(name="support").permissions.add(Permission.objects.get(codename="reveal_pan"))
    update_roles()
    assert not hire("support").has_perm("bgv.reveal_pan")


def test_an_administrator_adds_staff_but_never_a_superuser():
    form = {"username": "meera", "password1": PASSWORD, "password2": PASSWORD, "groups": role_id("reviewer")}
    signed_in(hire("administrator")).post("/admin/core/user/add/", form | {"is_superuser": "on"})

    meera = User.objects.get(username="meera")
    assert (meera.is_staff, meera.is_superuser, meera.has_perm("bgv.reveal_pan")) == (True, False, True)
    assert AuditEntry.objects.get(action="staff.added").reason == "Roles: reviewer"


def test_an_administrator_can_change_neither_themselves_nor_a_superuser(admin_user):
    me = hire("administrator")
    for user in (me, admin_user):
        for page in ("change", "password"):
            assert signed_in(me).post(f"/admin/core/user/{user.pk}/{page}/").status_code == 403
        refusal = signed_in(me).post(f"/admin/core/user/{user.pk}/reset_for_colleague/", {"reason": "Mine"})
        assert "needs the reset_two_step command" in refusal.text


def test_a_persons_account_cannot_be_made_staff(admin_client):
    account = account_for("asha@example.com")
    admin_client.post(f"/admin/core/user/{account.pk}/change/", {"username": "asha", "groups": role_id("support")})
    assert not User.objects.get(pk=account.pk).is_staff
    assert "asha@" not in admin_client.get("/admin/core/user/").text


def test_an_administrator_resets_a_colleagues_lost_phone_with_a_reason():
    app = Authenticator.objects.create(user=hire("support"))
    signed_in(hire("administrator")).post(f"/admin/core/user/{app.user_id}/reset_for_colleague/", {"reason": "Lost"})
    assert not Authenticator.objects.exists()
    assert AuditEntry.objects.get(action="two_step.reset").actor == "staff:administrator"


def test_a_colleagues_new_role_and_new_password_are_logged():
    browser, page = signed_in(hire("administrator")), f"/admin/core/user/{hire('support').pk}/"
    browser.post(page + "change/", {"username": "support", "is_active": "on", "groups": role_id("reviewer")})
    browser.post(page + "password/", {"password1": PASSWORD, "password2": PASSWORD})
    assert [entry.reason for entry in AuditEntry.objects.filter(action="staff.changed").order_by("pk")] == [
        "Changed Roles. Roles: reviewer",
        "Changed password. Roles: reviewer",
    ]


def test_a_new_endpoint_price_or_policy_is_logged():
    browser, package = signed_in(hire("administrator")), Package.objects.get()
    browser.post("/admin/core/endpoint/add/", {"url": "https://crm.example/events"})
    browser.post(f"/admin/bgv/package/{package.pk}/change/", model_to_dict(package) | {"price": 59900})
    browser.post("/admin/core/policy/privacy/change/", {"text": "We keep little."})
    actions = AuditEntry.objects.order_by("pk").values_list("action", flat=True)
    assert list(actions) == ["endpoint.added", "package.changed", "policy.changed"]
