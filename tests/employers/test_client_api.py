"""A client's own key and webhook."""

import json
import re

import pytest
from django.test import Client
from django.utils import timezone
from standardwebhooks import Webhook

from bgv.models import Package
from console.privacy.erasure import erase_conversation
from console.privacy.models import Erasure
from core.models import AuditEntry, Delivery
from core.signin import account_for, make_sign_in_link
from employers.models import Batch, Invitation, InvitationLink, Member
from employers.models.integrations import ClientKey, ClientWebhook, OrderReference
from employers.organisations import approve
from employers.refusal import refuse
from tests.bgv.journey import EMAIL, IDENTITY, text_of
from tests.bgv.partners.company import Company, refusal
from tests.dialogue import run_jobs
from tests.employers.employer import PRICE, Employer, Hire, emails_to, people

pytestmark = pytest.mark.django_db

ORDER = {"reference": "hire-1", "name": "Ilakkiya Ilangovan", "email": EMAIL}


def submits(employer, **data):
    seen = employer.client.get(employer.address("api")).context["seen"]
    return employer.posts("api", seen=seen, **data)


class System:
    """An employer's HR system, with a key made on its page."""

    def __init__(self, employer):
        self.token = re.search(r"vd_test_\S{43}", submits(employer))[0]
        self.client = Client(headers={"Authorization": f"Bearer {self.token}"})

    def get(self, path):
        return self.client.get(f"/api/clients/{path}")

    def post(self, path, **body):
        return self.client.post(f"/api/clients/{path}", body, content_type="application/json")

    def orders(self, **changes):
        response = self.post("orders/", **ORDER | changes)
        assert response.status_code == 201, response.content
        run_jobs()
        return f"orders/{response.json()['id']}/"


@pytest.fixture
def system(asha):
    asha.has_credit_for(2)
    return System(asha)


@pytest.fixture
def rival(db):
    return Employer("Rival Ltd").confirms("hr@rival.example")


def sets_webhook(employer, url):
    return re.search(r"whsec_\S+", submits(employer, url=url))[0]


def heard():
    return [json.loads(each.body)["type"] for each in Delivery.objects.order_by("created_at")]


def test_an_order_uses_credit_invites_is_on_the_board_and_gives_its_report(asha, system):
    order = system.orders(phone="98765 43210", employee_id="E7", joining_date="2027-02-01")
    assert asha.organisation.balance == PRICE
    [row] = asha.exports(q="E7")
    assert (row["Step"], row["Phone"], row["Joining date"]) == ("Invited", "'+919876543210", "2027-02-01")
    assert refusal(system.get(f"{order}report/")) == (409, "too_early")
    hire = Hire().types_the_card().gives_details().waits()
    assert system.get(order).json()["due_at"]
    assert refusal(system.get(f"{order}report/")) == (409, "too_early")
    hire.waits_for_the_sandbox()
    status = system.get(order)
    assert (status.json()["step"], status.json()["reference"]) == ("report", "hire-1")
    report = system.get(f"{order}report/")
    assert {check["outcome"] for check in report.json()["checks"]} == {"verified"}
    for answer in (status.text, report.text, text_of(system.get(f"{order}report.pdf").content)):
        assert not any(secret in answer for secret in (IDENTITY["pan"], hire.id, "/invitations/", "/verify/"))
    assert AuditEntry.objects.filter(action="report.opened", actor__contains=":key:").count() == 2
    assert refusal(system.post(f"{order}cancel/")) == (409, "too_late")
    hire.says("withdraw my consent")
    assert {refusal(system.get(order + path)) for path in ("report/", "report.pdf")} == {(409, "too_late")}


def test_repeats_change_nothing_and_a_refusal_stores_nothing(asha, system):
    order, lists = system.orders(), Batch.objects.count()
    again = system.post("orders/", **ORDER | {"email": EMAIL.upper()})
    assert (again.status_code, again.json()["id"] in order) == (200, True)
    for other in [{"name": "Someone Else"}, {"employee_id": "E8"}, {"joining_date": "2027-03-01"}, {"reference": "2"}]:
        assert refusal(system.post("orders/", **ORDER | other)) == (409, "conflict")
    assert (Batch.objects.count(), len(emails_to(EMAIL)), asha.organisation.balance) == (lists, 1, PRICE)
    for _twice in range(2):
        cancelled = system.post(f"{order}cancel/").json()
        assert (cancelled["ending"], cancelled["is_returned"]) == ("revoked", True)
        assert asha.organisation.balance == 2 * PRICE
    system.orders(reference="hire-2")


def test_an_order_takes_no_credit_that_is_missing_or_reserved(asha, system):
    asha.asks_to_pay(asha.pastes(people(3)))
    lists = Batch.objects.count()
    assert refusal(system.post("orders/", **ORDER)) == (409, "no_credit")
    assert (Batch.objects.count(), emails_to(EMAIL), asha.organisation.balance) == (lists, [], 2 * PRICE)


@pytest.mark.parametrize(
    "wrong",
    [{"name": "12"}, {"email": "x"}, {"email": ""}, {"phone": "12"}, {"joining_date": "soon"}, {"reference": "a b"}],
)
def test_a_wrong_field_is_named(system, wrong):
    response = system.post("orders/", **ORDER | wrong)
    assert (response.status_code, response.json().keys()) == (400, wrong.keys())


def test_someone_with_only_a_phone_can_be_ordered_but_the_key_never_gets_their_link(system):
    order = system.orders(email="", phone="9876543210")
    answers = system.get(order).text + system.get("orders/").text
    assert "to_pass_on" in answers
    assert InvitationLink.objects.get(invitation__phone="+919876543210").path.strip("/").split("/")[-1] not in answers


def test_orders_are_listed_in_pages_and_can_be_filtered(asha, system, monkeypatch, django_assert_max_num_queries):
    monkeypatch.setattr("employers.api.views.ORDERS_ON_A_PAGE", 2)
    system.orders()
    Invitation.objects.filter(reference=None).update(created_at=Invitation.objects.earliest("created_at").created_at)
    with django_assert_max_num_queries(2):
        first = system.get("orders/").json()
    assert [each["reference"] for each in first] == [None, None]
    assert [each["reference"] for each in system.get(f"orders/?after={first[0]['id']}").json()] == [None, "hire-1"]
    for query in ("step=invited", "reference=hire-1"):
        assert [each["email"] for each in system.get(f"orders/?{query}").json()] == [EMAIL]
    assert {system.get(f"orders/?{query}").status_code for query in ("step=x", "after=x", "reference=%00")} == {400}


def test_a_key_reaches_nothing_of_another_client_or_of_the_partner_api(asha, system, rival):
    special = Package.objects.create(
        name="Special", price=100, check_kinds=["pan"], fewest_days=1, most_days=2, is_private=True
    )
    asha.organisation.private_packages.add(special)
    order, other, partner = system.orders(package=special.pk), System(rival), Company()
    hire = Hire()
    assert "Special" in system.get("packages/").text
    assert "Special" not in other.get("packages/").text
    private, missing = (other.post("orders/", **ORDER, package=pk) for pk in (special.pk, 999))
    assert (private.status_code, private.text) == (400, missing.text.replace("999", str(special.pk)))
    assert partner.post("tasks/", **ORDER, package=special.pk).status_code == 400
    assert other.get("orders/").json() == []
    assert {other.get(order + path).status_code for path in ("", "report/", "report.pdf")} == {404}
    assert other.post(f"{order}cancel/").status_code == 404
    for path in ("packages/", "checks/", f"tasks/{hire.task.pk}/"):
        assert system.client.get(f"/api/partners/{path}").status_code == 401
    assert system.client.get(hire.url).status_code in (401, 403, 404)
    assert partner.client.get("/api/clients/orders/").status_code == 401


def test_an_order_can_be_repeated_but_no_other_made_once_its_package_is_taken_away(asha, system):
    special = Package.objects.create(
        name="Special", price=100, check_kinds=["pan"], fewest_days=1, most_days=2, is_private=True
    )
    asha.organisation.private_packages.add(special)
    details = {"package": special.pk, "phone": "98765 43210", "employee_id": "E7", "joining_date": "2027-02-01"}
    system.orders(**details)
    asha.organisation.private_packages.clear()
    assert system.post("orders/", **ORDER | details).status_code == 200
    other = system.post("orders/", reference="hire-2", name="Meena", email="meena@example.com", package=special.pk)
    assert refusal(other) == (409, "unavailable")


def test_a_key_is_shown_once_and_a_reload_makes_no_other(asha):
    seen = asha.client.get(asha.address("api")).context["seen"]
    token = System(asha).token
    assert "nothing new was made" in asha.posts("api", seen=seen)
    assert token not in asha.reads("api") + str(list(ClientKey.objects.values()))
    for _more in range(9):
        System(asha)
    assert "can have 10 keys" in submits(asha)


@pytest.mark.parametrize("cause", ["revoked", "refused", "removed", "account closed"])
def test_a_key_and_a_webhook_stop(asha, system, receiver, cause):
    order, maker = system.orders(), Member.objects.get()
    asha.signs_in()
    sets_webhook(asha, receiver.url)
    webhook = ClientWebhook.objects.get()
    asha.organisation.members.create(email="r@k.example", user=account_for("r@k.example"), joined_at=timezone.now())
    if cause == "revoked":
        asha.posts("revoke-key", ClientKey.objects.get())
        asha.posts("remove-webhook", endpoint=webhook.endpoint_id)
    elif cause == "refused":
        refuse(asha.organisation, actor="staff:meera", reason="An impostor")
    elif cause == "removed":
        asha.posts("remove-colleague", maker)
    else:
        account_for(asha.email).delete()
    assert system.get(order).status_code == 401
    if cause != "refused":
        Hire().gets_a_report()
        webhook.endpoint.refresh_from_db()
        assert not webhook.endpoint.is_active
    run_jobs()
    assert heard() == []
    approve(asha.organisation, actor="staff:meera", reason="A mistake")
    assert (system.get(order).status_code == 200) == (cause == "refused")


def test_a_key_made_with_a_shown_code_stops_when_the_addresss_owner_signs_in(asha, system, settings):
    settings.IS_LOCAL = False
    Client().post(make_sign_in_link(account_for(asha.email), "/"))
    assert system.get("orders/").status_code == 401


def test_the_webhook_gets_signed_ids_of_its_own_orders_and_nothing_after_a_withdrawal(asha, system, rival, receiver):
    secret = sets_webhook(asha, receiver.url)
    assert secret not in asha.reads("api")
    rival.posts("revoke", *rival.invites(people(1)))
    system.post(system.orders(reference="x", email="x@example.com") + "cancel/")
    order = system.orders()
    hire = Hire().gets_a_report().submits("dispute", complaint="Wrong college.").says("withdraw my consent").waits()
    assert heard() == ["order.ended", "consent.given", "report.issued", "dispute.raised", "consent.withdrawn"]
    events = [Webhook(secret).verify(request.body, dict(request.headers)) for request in receiver.requests]
    assert events[0]["data"]["ending"] == "revoked"
    assert events[2]["data"] == {"order_id": str(hire.invitation.pk), "version": 1}
    assert events[2]["data"]["order_id"] in order
    assert "Delivered report.issued" in asha.reads("api")


def test_the_webhook_goes_through_the_guarded_client(asha, system, receiver, settings):
    assert "Enter a valid URL" in submits(asha, url="ftp://hr.example/")
    sets_webhook(asha, receiver.url)
    settings.OUTBOUND_ALLOW_LOOPBACK = False
    system.post(system.orders() + "cancel/")
    run_jobs()
    assert receiver.requests == []
    assert "not on the public internet" in asha.reads("api")
    settings.IS_LOCAL = False
    assert "This sandbox sends webhooks only" in submits(asha, url=receiver.url)


def test_an_erased_order_loses_its_reference_and_is_not_made_again(system):
    system.orders()
    erase_conversation(Hire().id, Erasure.Cause.REQUESTED, actor="person")
    assert not OrderReference.objects.exists()
    assert refusal(system.post("orders/", **ORDER)) == (409, "too_late")
    assert not Invitation.objects.filter(email=EMAIL).exists()
