from functools import partial
from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.auth.models import Permission
from django.test import Client
from django.utils import timezone

from bgv.admin.disputes import status
from bgv.models import Check, Consent, Dispute, Package, Payment, Receipt, Task
from bgv.states import State
from core.models import AuditEntry, User
from tests.bgv.journey import ADDRESS, IDENTITY, deliver
from tests.console.staff import step_url


@pytest.fixture
def in_progress(payer, gateway):
    deliver(gateway.pay(gateway.last_link_id))
    return payer.waits()


def test_every_record_can_be_read_but_not_edited_and_the_pan_is_masked(in_progress, admin_client):
    for model in Task, Check, Payment, Receipt, Package:
        record = model.objects.order_by("pk").first()
        for url in f"/admin/bgv/{model._meta.model_name}/", step_url(record, "change"):
            page = admin_client.get(url)
            assert (page.status_code, IDENTITY["pan"] in page.content.decode()) == (200, False)
        if model is not Package:
            assert admin_client.post(step_url(record, "change"), {"state": "COMPLETED"}).status_code == 403


def test_staff_ask_for_more_and_record_results_and_only_a_change_needs_a_reason(in_progress, admin_client):
    checks = list(in_progress.task.checks)
    admin_client.post(step_url(checks[0], "ask_for_more"), {"question": "Which campus?"})
    in_progress.looks().hears("Which campus?")

    result = {"outcome": "verified", "finding": "Confirmed."}
    for check in checks:
        assert admin_client.post(step_url(check, "record_outcome"), result).status_code == 302
    change = partial(admin_client.post, step_url(checks[0], "record_outcome"))
    assert "please give a reason" in change(result | {"finding": "Confirmed twice."}).text
    assert change(result | {"finding": "Confirmed twice.", "reason": "Phoned"}).status_code == 302

    assert in_progress.looks().state == State.REPORT_READY
    logged = AuditEntry.objects.filter(action="check.decided").values_list("actor", "reason")
    assert sorted(logged) == [("staff:admin", "")] * 4 + [("staff:admin", "Phoned")]


@pytest.mark.parametrize("step", ["retry", "check_by_hand"])
def test_a_step_that_does_not_apply_says_why_and_changes_nothing(in_progress, admin_client, step):
    page = admin_client.post(step_url(in_progress.task, step), {"reason": "Why not"})

    assert page.context["form"].non_field_errors()
    assert in_progress.looks().state == State.VERIFICATION_IN_PROGRESS


def test_staff_cancel_and_refund_once(in_progress, gateway, admin_client):
    for step in ["cancel", "refund", "refund", "cancel", "ask_for_new_upload"]:
        admin_client.post(step_url(in_progress.task, step), {"reason": "Goodwill"})

    assert (in_progress.waits().state, len(gateway.refunds)) == (State.CANCELLED, 1)


def test_steps_need_their_own_permission(in_progress):
    reader, browser = User.objects.create(username="reader", is_staff=True), Client()
    reader.user_permissions.add(Permission.objects.get(codename="view_task"))
    browser.force_login(reader)

    assert browser.post(step_url(in_progress.task, "cancel"), {"reason": "No"}).status_code == 403


def test_claims_are_hidden_from_checkers_once_consent_is_withdrawn(in_progress, admin_client):
    check = in_progress.task.checks.get(kind="address")
    url = step_url(check, "change")
    admin_client.post(step_url(check, "begin_check"))
    assert ADDRESS["street"] in admin_client.get(url).content.decode()

    in_progress.submits("withdraw_consent")
    assert ADDRESS["street"] not in admin_client.get(url).content.decode()


@pytest.mark.parametrize(("kind", "is_offered"), [("pan", True), ("address", False)])
def test_only_the_pan_check_offers_the_full_pan(in_progress, admin_client, kind, is_offered):
    check = in_progress.task.checks.get(kind=kind)
    admin_client.post(step_url(check, "begin_check"))
    assert (step_url(check, "reveal_pan") in admin_client.get(step_url(check, "change")).content.decode()) == is_offered


def test_seeing_a_full_pan_takes_a_reason_and_is_logged(in_progress, admin_client):
    url = step_url(in_progress.task.checks.get(kind="pan"), "reveal_pan")
    assert IDENTITY["pan"] not in admin_client.post(url).content.decode()

    assert IDENTITY["pan"] in admin_client.post(url, {"reason": "To look it up"}).content.decode()
    assert AuditEntry.objects.get(action="pan.revealed").actor == "staff:admin"


def test_a_packages_price_is_shown_and_typed_in_rupees(admin_client):
    url = step_url(Package.objects.get(), "change")
    assert 'name="price" value="499"' in admin_client.get(url).content.decode()

    terms = {"name": "Standard", "check_kinds": ["pan"], "price": "599.50", "fewest_days": 1, "most_days": 2}
    assert (admin_client.post(url, terms).status_code, Package.objects.get().price) == (302, 59950)


def test_the_upgrade_takes_back_only_the_disputes_that_staff_cannot_review(in_progress):
    upgrade = import_module("bgv.migrations.0006_disputes_without_consent").take_back_disputes_without_consent
    in_progress.task.disputes.create(complaint="The dates are wrong.")
    upgrade(apps, None)
    assert Dispute.objects.open().count() == 1

    Consent.objects.update(withdrawn_at=timezone.now())
    upgrade(apps, None)
    assert status(Dispute.objects.get()) == "Closed: consent withdrawn"


def test_a_receipt_is_found_by_its_number_or_the_gateways_id(in_progress, admin_client):
    receipt = Receipt.objects.get()
    for term, found in (receipt.number, [receipt]), (receipt.capture_id, [receipt]), (f"{receipt.number}9", []):
        assert list(admin_client.get("/admin/bgv/receipt/", {"q": term}).context["cl"].result_list) == found
