import json
from uuid import uuid4

import pytest
from django.test import Client
from standardwebhooks import Webhook

from bgv.checks.results import begin_check
from bgv.models import ApiKey, Document, Package, Partner, Scope, Task
from bgv.partners.keys import revoke_key
from bgv.states import State
from chat.models import Conversation
from core.models import AuditEntry, Endpoint
from tests.bgv.journey import AADHAAR_LINES, E_PAN, EMAIL, IDENTITY, Candidate, path_of, text_of, text_pdf, upload
from tests.bgv.partners.company import NEW_TASK, Company, Invited, refusal

ROUTES = [("get", each) for each in ("", "payment/", "report/", "report.pdf")]
ROUTES += [("post", each) for each in ("card/", "payment/", "start/", "cancel/")]


def test_a_requester_takes_a_candidate_from_a_link_to_the_report(harbour, receiver):
    asha = harbour.invites(auto_start=False).hears("Harbour Hiring has asked", "First I need your consent")
    task = asha.path

    def waiting_for():
        return harbour.get(task).json()["waiting_for"]

    assert waiting_for() == "consent"
    asha.consents().hears("you can wait for them")
    assert "to you and to Harbour Hiring" in asha.task.consent.notice
    assert harbour.post(task + "card/", file=upload(E_PAN)).json()["waiting_for"] == "reading"
    asha.waits().hears("Harbour Hiring has sent your PAN card", "Here is what I read")
    assert refusal(harbour.post(task + "payment/")) == (409, "too_early")
    asha.confirms().claims()
    assert harbour.post(task + "payment/").json()["status"] == "making_link"
    asha.waits()
    assert refusal(harbour.post(task + "start/")) == (409, "too_early")
    Client().post(path_of(harbour.get(task + "payment/").json()["url"]))
    asha.waits_for_the_sandbox()
    assert (waiting_for(), asha.task.all_orders.count()) == ("start", 0)
    assert harbour.get(task + "payment/").json()["status"] == "paid"
    assert refusal(harbour.get(task + "report/")) == (409, "too_early")
    assert [harbour.post(task + "start/").status_code for _ in range(2)] == [200, 200]
    asha.waits_for_the_sandbox()

    report = harbour.get(task + "report/").json()
    assert [check["outcome"] for check in report["checks"]] == ["verified"] * 4
    assert (report["simulated"], report["name_differs"], asha.task.all_orders.count()) == (True, False, 1)
    assert IDENTITY["pan"] not in json.dumps(report)
    assert "Simulated" in text_of(harbour.get(task + "report.pdf").content)
    assert AuditEntry.objects.filter(action="report.opened", actor=harbour.partner.actor).count() == 2
    assert asha.looks().state == State.REPORT_READY

    events = [
        Webhook(harbour.partner.endpoint.secret).verify(each.body, dict(each.headers)) for each in receiver.requests
    ]
    moves = sorted((each["data"] for each in events if each["type"] == "task.moved"), key=lambda data: data["sequence"])
    assert [move["state"] for move in moves] == State.values[:7]
    assert not any(secret in json.dumps(events) for secret in [*IDENTITY.values(), EMAIL, "Ilakkiya"])


def test_creating_a_task_is_safe_to_retry(harbour):
    made, again = harbour.creates(), harbour.post("tasks/", **NEW_TASK)

    assert (again.status_code, again.json(), Conversation.objects.count()) == (200, made, 1)
    assert refusal(harbour.post("tasks/", **NEW_TASK | {"email": "other@example.com"})) == (409, "conflict")
    assert Company("Other").creates()["id"] != made["id"]


@pytest.mark.parametrize(
    "wrong", [{"email": "no"}, {"name": ""}, {"reference": "a b"}, {"package": 99}, {"package": "x"}, {"name": "\0"}]
)
def test_a_bad_field_is_named_and_nothing_is_stored(harbour, wrong):
    response = harbour.post("tasks/", **NEW_TASK | wrong)
    assert (response.status_code, response.json().keys(), Task.objects.count()) == (400, wrong.keys(), 0)


def test_an_upload_before_consent_is_refused_and_stores_nothing(harbour, settings):
    asha = harbour.invites()

    assert refusal(harbour.post(asha.path + "card/", file=upload(E_PAN))) == (409, "too_early")
    assert (Document.objects.count(), settings.MEDIA_ROOT.exists()) == (0, False)


def test_a_partners_upload_is_screened_like_any_other(harbour):
    asha = harbour.invites().consents()
    assert harbour.post(asha.path + "card/", file=upload(b"words")).status_code == 400
    harbour.post(asha.path + "card/", file=upload(text_pdf(*AADHAAR_LINES)))

    asha.waits().hears("Aadhaar")
    assert (Document.objects.count(), len(harbour.heard("card.refused"))) == (0, 1)
    assert harbour.get(asha.path).json()["waiting_for"] == "card"


def test_the_link_grants_nothing_without_the_code_sent_to_the_candidate(gateway):
    asha = Invited(Company(simulated=False).creates())
    code = asha.asks_for_a_code()
    page = asha.client.post(asha.door, {"code": f"{(int(code) + 1) % 10**6:06}"}).content.decode()

    assert "wrong or has expired" in page
    assert not any(each in page for each in (code, EMAIL, "Ilakkiya"))
    assert asha.client.get(f"/c/{asha.id}/").status_code == 404
    assert asha.enters().conversation.user.email == EMAIL
    assert Client().get(asha.door).status_code == 200


def test_a_code_from_the_entrance_confirms_no_other_address(harbour):
    asha = harbour.invites().types_the_card().confirms(email="other@example.com")
    Client().post(asha.door)

    asha.submits("email_code", code=asha.code).hears("wrong or has expired")


def test_a_code_that_the_sandbox_shows_joins_no_account_and_lets_in_only_the_first_comer(harbour):
    asha = Invited(harbour.creates())
    assert b"here it is" in asha.client.post(asha.door).content
    assert asha.enters().conversation.user is None
    assert b"here it is" not in Client().post(asha.door).content


@pytest.mark.parametrize("words", ["I don't consent", "I do not consent", "No, I decline"])
def test_the_candidate_can_refuse(harbour, words):
    asha = harbour.invites().says(words).hears("Harbour Hiring will see that you declined")

    status = harbour.get(asha.path).json()
    assert (status["state"], status["consent"], status["candidate_url"]) == (State.CANCELLED, "not_given", None)
    assert Client().post(asha.door).status_code == 410


def test_the_report_is_shared_only_while_the_consent_is_in_force(harbour):
    asha = harbour.invites(name="Ravi Menon").gets_a_report()
    report = harbour.get(asha.path + "report/").json()
    assert (report["name_differs"], "differs from Ravi Menon" in report["summary"]) == (True, True)

    asha.submits("dispute", complaint="I changed my name.")
    assert harbour.get(asha.path + "report/").json()["disputes"][0]["complaint"] == "I changed my name."
    asha.says("withdraw my consent").submits("dispute", complaint="And my address.")
    assert len(harbour.heard("dispute.raised")) == 1
    assert {refusal(harbour.get(asha.path + each)) for each in ("report/", "report.pdf")} == {(409, "too_late")}
    assert len(harbour.heard("consent.withdrawn")) == 1
    assert harbour.sends("message", task_id=asha.task_id, text="Hello") == "too_late"


def test_a_requester_can_cancel_until_a_check_is_begun(harbour):
    held = harbour.invites(auto_start=False).reaches_pay_now().pays_in_sandbox().waits()
    assert [harbour.post(held.path + "cancel/").json()["state"] for _ in range(2)] == [State.CANCELLED] * 2
    assert harbour.get(held.path + "payment/").json()["status"] == "refunded"

    ordered = harbour.invites(reference="hire-2").reaches_pay_now().pays_in_sandbox().waits()
    assert harbour.post(ordered.path + "cancel/").json()["state"] == State.CANCELLED

    begun = harbour.invites(reference="hire-3").reaches_pay_now().pays_in_sandbox().waits()
    with begun.turn() as turn:
        begin_check(turn, begun.task.checks.first())
    assert refusal(harbour.post(begun.path + "cancel/")) == (409, "too_late")


def test_a_report_that_needed_no_order_cannot_be_cancelled(harbour):
    package = Package.objects.create(name="Work", check_kinds=["employment"], price=100, fewest_days=1, most_days=1)
    asha = harbour.invites(package=package.pk).types_the_card().confirms().presses("No previous employer").waits()
    asha.pays_in_sandbox().waits()

    assert (asha.state, refusal(harbour.post(asha.path + "cancel/"))) == (State.REPORT_READY, (409, "too_late"))


def test_a_key_reaches_only_its_own_partners_tasks_and_events_go_to_no_one_else(harbour, receiver):
    other, operators = Company("Other", url=receiver.url), Endpoint.objects.create(url=receiver.url, is_operators=True)
    for task_id in harbour.creates()["id"], Candidate().task.pk, uuid4():
        assert {getattr(other, method)(f"tasks/{task_id}/{path}").status_code for method, path in ROUTES} == {404}
    assert (other.heard(), operators.deliveries.count()) == ([], 0)


def test_a_key_does_only_what_its_scopes_allow(harbour):
    task = f"tasks/{harbour.creates()['id']}/"
    ApiKey.objects.update(scopes=[Scope.READ_TASKS])

    assert [getattr(harbour, method)(task + path).status_code for method, path in ROUTES] == [200] * 2 + [403] * 6
    assert (harbour.get("checks/").status_code, harbour.post("tasks/", **NEW_TASK).status_code) == (403, 403)


def test_a_missing_or_revoked_key_and_an_inactive_partner_are_refused(harbour):
    other = Company("Other")
    assert harbour.get("packages/").json()[0]["price"] == 49900
    revoke_key(harbour.key, actor="staff:meera", reason="Leaked")
    Partner.objects.filter(name="Other").update(is_active=False)

    assert {each.get("/api/partners/packages/").status_code for each in (harbour.client, other.client, Client())} == {
        401
    }


def test_each_key_has_its_own_rate_limit(harbour, settings):
    settings.RATE_LIMIT_SCALE = 1
    ApiKey.objects.update(requests_per_minute=1)
    answers = [harbour.get("packages/") for _ in range(3)]  # a new minute may begin among them

    assert any(each.status_code == 429 and "Retry-After" in each for each in answers)
    assert Company("Other").get("packages/").status_code == 200


def test_a_real_partner_gets_no_simulated_task(db):
    assert refusal(Company(simulated=False).post("tasks/", **NEW_TASK)) == (409, "unavailable")


def test_a_simulated_partner_gets_no_real_task(gateway):
    assert refusal(Company().post("tasks/", **NEW_TASK)) == (409, "unavailable")


@pytest.mark.parametrize("path", ["tasks", "tasks/7/", "checks/-1/"])
def test_a_mistyped_address_is_answered_in_json(harbour, path):
    assert refusal(harbour.post(path)) == (404, None)


def test_what_the_candidate_does_after_withdrawing_is_not_the_requesters_to_know(harbour):
    asha = harbour.invites().gets_a_report().says("withdraw my consent")
    status, heard = harbour.get(asha.path).json(), harbour.heard()
    assert (status["state"], heard[-1]["type"]) == (State.REPORT_READY, "consent.withdrawn")

    asha.reads_report()
    assert (asha.state, harbour.get(asha.path).json(), harbour.heard()) == (State.COMPLETED, status, heard)


def test_a_requester_learns_that_a_withdrawal_cancelled_its_task(harbour):
    asha = harbour.invites().reaches_pay_now().says("withdraw my consent")

    assert harbour.heard("task.moved")[-1]["state"] == harbour.get(asha.path).json()["state"] == State.CANCELLED


def test_a_task_completed_before_the_withdrawal_stays_so(harbour):
    asha = harbour.invites().gets_a_report()
    asha.reads_report()

    assert harbour.get(asha.says("withdraw my consent").path).json()["state"] == State.COMPLETED


def test_the_invited_mailbox_stays_shut_out_while_the_candidate_changes_their_own_address(gateway):
    asha = Company(simulated=False).invites().types_the_card().confirms(email="own@example.com")
    asha.submits("email_code", code=asha.code).says("my email is wrong").confirms(email="new@example.com")

    Client().post(asha.door)
    assert asha.emails[-1].recipient == "own@example.com"


@pytest.mark.parametrize("question", ["who is asking for this", "will my employer see my pan"])
def test_an_invited_candidate_is_told_who_sees_what(harbour, question):
    harbour.invites().says(question).hears("Harbour Hiring asked for this", "PAN masked")
