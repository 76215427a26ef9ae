"""Two members of staff, or one with two tabs, and pages that stay open while things change."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import pytest
from django.contrib.auth.models import Group
from django.db import connection

from bgv.models import ApiKey, Order, Package, Partner
from bgv.states import State
from console.models import Dismissal, Erasure
from console.privacy.erasure import erase_conversation
from core.models import AuditEntry, Endpoint, Job, Policy
from tests.bgv.journey import EMAIL, IDENTITY, Candidate, deliver
from tests.console.staff import REPEAT, STALE, begins, hire, outcomes, step_url
from tests.employers.employer import Employer, Hire

pytestmark = pytest.mark.django_db

VERIFIED = {"outcome": "verified", "finding": "All in order.", "reason": "Phoned the landlord"}
TERMS = {"name": "Standard", "check_kinds": ["pan"], "price": 499, "fewest_days": 2, "most_days": 3, "is_default": "on"}


def test_an_older_review_page_does_not_overwrite_a_reported_outcome(meera, ravi, in_progress):
    *others, check = in_progress.task.checks
    for other in others:
        meera.takes_step("record_outcome", other, **VERIFIED)
    older, record = begins(ravi, check), step_url(check, "record_outcome")
    meera.takes_step("record_outcome", check, outcome="major_discrepancy", finding="No such degree.")
    ravi.takes_step("approve_finding", check)

    again = older.is_refused(record, **VERIFIED)
    for text in STALE, "Outcome: now “Major discrepancy”", "No such degree.", "All in order.", "Phoned the landlord":
        assert text in again.text
    assert in_progress.task.reports.count() == 1

    again.send(**VERIFIED)
    assert in_progress.task.reports.count() == 2
    assert outcomes("check.decided")[-2:] == ["Major discrepancy", "Major discrepancy → Verified"]


def test_a_decision_on_another_check_leaves_a_review_page_good(meera, ravi, in_progress):
    first, second, *_others = in_progress.task.checks
    page = begins(ravi, second)
    meera.takes_step("record_outcome", first, **VERIFIED)
    assert page.send(step_url(second, "record_outcome"), **VERIFIED).status_code == 302


def test_a_form_with_a_slip_still_says_what_changed_and_can_be_corrected(meera, ravi, in_progress):
    check = in_progress.task.checks[0]
    page = ravi.opens_form(step_url(check, "record_outcome"))
    meera.takes_step("ask_for_more", check, question="Which flat?")

    again = page.is_refused(outcome="verified")
    assert "Questions answered: now “0 of 1”" in again.text
    assert again.send(**VERIFIED).status_code == 302


def test_a_refusal_shows_no_finding_once_consent_is_withdrawn(meera, ravi, in_progress):
    check = in_progress.task.checks[0]
    page = ravi.opens_form(step_url(check, "record_outcome"))
    meera.takes_step("record_outcome", check, outcome="major_discrepancy", finding="Not her card.")
    in_progress.submits("withdraw_consent")
    assert "Not her card." not in page.is_refused(**VERIFIED).text


def test_an_erasure_blanks_the_outcomes_in_the_log(meera, in_progress):
    meera.takes_step("record_outcome", in_progress.task.checks[0], **VERIFIED)
    erase_conversation(in_progress.id, Erasure.Cause.REQUESTED, actor="person")
    assert outcomes("check.decided") == [""]


def test_staff_are_told_when_a_number_in_their_finding_is_masked(meera, in_progress):
    finding = VERIFIED | {"finding": f"The card reads {IDENTITY['pan']}."}
    done = meera.takes_step("record_outcome", in_progress.task.checks[0], **finding)
    assert "is masked" in meera.opens(done.url).text


def test_retry_does_not_vouch_for_an_order_made_after_its_page(meera, ravi, pan_lite, payer, gateway):
    pan_lite.drop_answer()
    deliver(gateway.pay(gateway.last_link_id))
    page = ravi.opens_form(step_url(payer.waits().task, "retry"))
    pan_lite.drop_answer()
    meera.takes_step("retry", payer.task)
    assert payer.waits().state == State.ERROR

    assert STALE in page.is_refused(reason="Cashfree has no such order").text
    assert Order.objects.in_doubt().count() == 1


def test_each_dispute_is_shown_and_answered_by_itself(meera):
    asha = Candidate().gets_a_report().submits("dispute", complaint="That is not my address.")
    [first] = meera.queue("disputes")
    page = meera.opens_form(step_url(first, "answer_dispute"))
    assert "That is not my address." in page.text
    asha.submits("dispute", complaint="Nor is that my degree.")

    done = page.send(resolution="The address stands.", reason="Looked again")
    [second] = meera.queue("disputes")
    assert (second.complaint, second.resolution, done.url) == (
        "Nor is that my degree.",
        None,
        step_url(second, "change"),
    )


def test_a_withdrawal_takes_a_dispute_out_of_the_queue_and_refuses_its_answer(meera):
    asha = Candidate().gets_a_report().submits("dispute", complaint="That is not my address.")
    [dispute] = meera.queue("disputes")
    page = meera.opens_form(step_url(dispute, "answer_dispute"))
    asha.submits("withdraw_consent")

    again = page.is_refused(resolution="The address stands.", reason="Looked again")
    assert "Status: now “Closed: consent withdrawn”" in again.text
    assert "The address stands." in again.text
    assert meera.queue("disputes") == []
    assert "Answer the dispute" not in meera.opens(step_url(dispute, "change")).text


def test_an_older_page_does_not_approve_a_refused_organisation(meera, ravi, gateway):
    organisation = Employer().confirms().organisation
    page = ravi.opens_form(step_url(organisation, "approve"))
    meera.takes_step("refuse", organisation)

    assert STALE in page.is_refused(reason="Looks fine").text
    organisation.refresh_from_db()
    assert organisation.status == "refused"


def test_an_older_page_does_not_overwrite_a_decision_on_a_name(meera, ravi):
    [invitation] = Employer().confirms().invites(f"Meena Sundaram, {EMAIL}")
    Hire().gets_a_report()
    page = ravi.opens_form(step_url(invitation, "review_name"))
    meera.takes_step("review_name", invitation, finding="other_person")

    assert STALE in page.is_refused(finding="same_person", reason="A married name").text
    assert AuditEntry.objects.filter(action="name.reviewed").count() == 1


def test_dismissing_what_has_left_its_queue_is_refused_with_the_reason_kept(meera, ravi, in_progress):
    Order.objects.update(status=Order.Status.UNKNOWN)
    page = ravi.opens_form(f"/admin/queues/orders/{Order.objects.get().pk}/dismiss/")
    Order.objects.update(status=Order.Status.PLACED)

    again = page.is_refused(reason="Settled by phone")
    assert ("In this queue: now “No”" in again.text, "Settled by phone" in again.text) == (True, True)
    assert "already left this queue" in again.is_refused(reason="Settled by phone").text
    assert not Dismissal.objects.exists()


def test_a_job_that_failed_again_for_another_cause_is_not_dismissed_unseen(meera, in_progress):
    job = Job.objects.filter(name="bgv.order_checks")
    job.update(status=Job.Status.FAILED, error="Timed out")
    page = meera.opens_form(f"/admin/queues/jobs/{job.get().pk}/dismiss/")
    job.update(error="Wrong key")
    assert "Details: now “Wrong key”" in page.is_refused(reason="Passing").text


def partner():
    return Partner.objects.create(name="Harbour", simulated=True)


def key():
    return ApiKey.objects.create(partner=partner(), scopes=["tasks:read"])


def endpoint():
    return Endpoint.objects.create(url="https://crm.example/events")


@pytest.mark.parametrize(
    ("make", "first", "second", "now"),
    [
        (Package.objects.get, TERMS | {"price": 599}, TERMS | {"name": "Basic", "price": 450}, "Price: now “599”"),
        (partner, {"name": "Harbour"}, {"name": "Harbour Two", "is_active": "on"}, "Active: now “No”"),
        (
            key,
            {"scopes": ["reports:read"], "requests_per_minute": 600},
            {"scopes": ["tasks:read"], "requests_per_minute": 4321},
            "It may: now “Open the reports",
        ),
        (endpoint, {"url": "https://crm.example/a"}, {"url": "https://crm.example/b"}, "now “https://crm.example/a”"),
        (lambda: Policy.objects.get(kind="privacy"), {"text": "Hers"}, {"text": "His own words"}, "now “Hers”"),
        (lambda: hire("support"), {"username": "support"}, {"username": "dev", "is_active": "on"}, "Roles: now “None”"),
    ],
    ids=["package", "partner", "key", "endpoint", "policy", "staff"],
)
def test_an_older_change_form_is_refused_until_it_is_sent_again(meera, ravi, make, first, second, now):
    url = step_url(make(), "change")
    older = ravi.opens_form(url)
    assert meera.opens_form(url).send(**first).status_code == 302

    again = older.is_refused(**second)
    assert now in again.text
    assert all(str(value) in again.text for value in second.values() if not isinstance(value, list))
    assert not AuditEntry.objects.filter(actor="staff:ravi").exists()
    assert again.send(**second).status_code == 302


def test_a_refused_form_takes_up_a_colleagues_changes_to_the_fields_that_were_left_alone(meera, ravi):
    url, kinds = step_url(Package.objects.get(), "change"), {"check_kinds": Package.objects.get().check_kinds}
    older = ravi.opens_form(url)
    meera.opens_form(url).send(**TERMS | {"price": 599, "most_days": 5, "is_default": ""})

    form = older.send(**TERMS | kinds | {"name": "Basic", "most_days": 4}).context["adminform"].form
    shown = [form[name].value() for name in ("name", "most_days", "price", "check_kinds", "is_default")]
    assert shown == ["Basic", "4", 599, ["pan"], False]


def test_a_colleagues_sign_in_does_not_make_their_form_stale(meera):
    colleague = hire("support")
    page = meera.opens_form(step_url(colleague, "change"))
    colleague.last_login = colleague.date_joined
    colleague.save()
    assert page.send(username="support", groups=Group.objects.get(name="reviewer").pk).status_code == 302


@pytest.mark.parametrize(
    ("model", "entries"),
    [
        (ApiKey, lambda: {"partner": partner().pk, "scopes": ["tasks:read"], "requests_per_minute": 60}),
        (Partner, lambda: {"name": "Harbour", "mode": "simulated"}),
        (Endpoint, lambda: {"url": "https://crm.example/events"}),
    ],
    ids=["key", "partner", "endpoint"],
)
def test_reloading_the_page_after_adding_makes_no_second(meera, model, entries):
    page, entries = meera.opens_form(f"/admin/{model._meta.app_label}/{model._meta.model_name}/add/"), entries()
    page.send(**entries)
    assert [REPEAT in page.is_refused(**entries).text for _reload in range(2)] == [True, True]
    assert model.objects.count() == 1


@pytest.mark.parametrize("make", [partner, endpoint])
def test_a_secret_is_rotated_once_by_a_reload_or_a_second_page(meera, ravi, make):
    holder = make()
    first = holder.secret
    page, other = [each.opens_form(step_url(holder, "rotate_secret")) for each in (meera, ravi)]
    page.send(reason="Yearly")

    assert REPEAT in page.is_refused(reason="Yearly").text
    assert STALE in other.is_refused(reason="Yearly").text
    holder.refresh_from_db()
    assert holder.old_secret == first


def test_a_token_that_is_nonsense_is_refused_as_stale(meera):
    page = meera.browser.post(step_url(Package.objects.get(), "change"), TERMS | {"shown": "\x00 ₹ zz"})
    assert STALE in page.text


def at_once(*sends):
    start = threading.Barrier(len(sends))

    def race(send):
        start.wait()
        with closing(connection):
            return send().status_code

    with ThreadPoolExecutor(len(sends)) as pool:
        return sorted(pool.map(race, sends))


@pytest.mark.django_db(transaction=True)
def test_of_two_forms_that_arrive_together_only_one_is_acted_on(meera, ravi, in_progress):
    both, check = (meera, ravi), in_progress.task.checks[0]
    for url, entries in (
        (step_url(check, "record_outcome"), VERIFIED),
        (step_url(Package.objects.get(), "change"), TERMS),
    ):
        assert at_once(*(partial(each.opens_form(url).send, **entries) for each in both)) == [200, 302]

    url, entries = (
        "/admin/bgv/apikey/add/",
        {"partner": partner().pk, "scopes": ["tasks:read"], "requests_per_minute": 9},
    )
    entries["shown"] = meera.opens_form(url).shown
    at_once(*(partial(each.browser.post, url, entries) for each in both))
    assert (ApiKey.objects.count(), outcomes("check.decided")) == (1, ["Verified"])
