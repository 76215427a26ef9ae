from datetime import timedelta

import pytest
from django.utils import timezone

from bgv.models import Partner, Receipt
from bgv.registry import check_types
from chat.models import Conversation
from core.models import Job, User
from core.staff import create_first_administrator
from onboarding.models import ModelCall
from tests.bgv.journey import Candidate, deliver
from tests.console.staff import Staff, signed_in
from tests.dialogue import Person

pytestmark = pytest.mark.django_db

TO_REVIEW = ["CONFIRMING", "RESEARCHING", "DRAFTING", "REVIEWING"]


def dashboard(**query):
    return Staff(f"staff{len(query)}").opens("/admin/", **query).context


def went_through(*states, minutes_ago=0):
    founder = Person("onboarding")
    Conversation.objects.filter(pk=founder.id).update(created_at=timezone.now() - timedelta(minutes=minutes_ago))
    for state in states:
        founder.conversation.transitions.create(target=state)
    Conversation._base_manager.filter(pk=founder.id).update(state=states[-1])


def onboarding_funnel(**query):
    return next(funnel for funnel in dashboard(**query)["funnels"] if funnel.agent.id == "onboarding")


def test_the_funnel_counts_each_person_once_at_the_furthest_step_they_reached():
    went_through("CANCELLED")
    went_through("CONFIRMING", "RESEARCHING", "COLLECTING")
    went_through(*TO_REVIEW, "DRAFTING", "REVIEWING")
    went_through(*TO_REVIEW, "COMPLETED", "REVIEWING", "CANCELLED", "COMPLETED", minutes_ago=10)
    went_through(*TO_REVIEW, "COMPLETED", "REVIEWING", minutes_ago=180)

    funnel = onboarding_funnel()
    stages = [(stage.reached, stage.still_here, stage.cancelled) for stage in funnel.stages]
    assert stages == [(5, 0, 1), (4, 1, 0), (3, 0, 0), (3, 1, 0), (2, 0, 0)]
    assert (funnel.median_time, funnel.slow_time) == ("10 min", "3.0 h")


def test_the_window_is_thirty_days_unless_another_is_chosen():
    went_through("CONFIRMING", minutes_ago=31 * 24 * 60)
    assert (onboarding_funnel().started, onboarding_funnel(days=90).started) == (0, 1)


def test_simulated_money_and_outcomes_are_kept_apart_from_real_ones(request):
    Candidate().gets_a_report()
    gateway, payer = request.getfixturevalue("gateway"), request.getfixturevalue("payer")
    deliver(gateway.pay(gateway.last_link_id))
    Staff().takes_step("refund", payer.waits().task)

    shown = dashboard()
    assert [list(row.values()) for row in shown["money"]] == [
        [False, "₹499", "₹499", "₹0"],
        [True, "₹499", "₹0", "₹499"],
    ]
    assert shown["outcomes"][0] == ("Verified", 0, 4)
    assert ("Payments", "Razorpay", "real") in shown["services"]


def test_a_refund_of_an_earlier_periods_payment_makes_the_net_negative(payer, gateway):
    deliver(gateway.pay(gateway.last_link_id))
    Staff().takes_step("refund", payer.waits().task)
    Receipt.objects.update(created_at=timezone.now() - timedelta(days=31))
    assert dashboard()["money"] == [{"simulated": False, "taken": "₹0", "returned": "₹499", "kept": "−₹499"}]


def test_a_check_that_no_partner_can_make_is_shown_as_staffs(gateway, settings):
    settings.CHECK_PROVIDERS = dict.fromkeys(check_types, "partner")
    Partner.objects.create(name="Lantern", simulated=False, check_kinds=["address"])
    assert dashboard()["services"][2:] == [
        ("PAN, Employment, Education, Reference, Court record checks", "Staff", "real"),
        ("Address checks", "Partner", "real"),
    ]


def test_with_no_gateway_only_bank_transfers_pay_and_checks_are_real(settings):
    settings.SANDBOX = False
    assert dashboard()["services"][1:] == [
        ("Payments", "Only clients' bank transfers", "missing"),
        ("All checks", "Staff", "real"),
    ]


def test_the_first_administrator_is_asked_for_an_address_until_they_give_one():
    create_first_administrator()
    admin = User.objects.get()
    browser, own_page = signed_in(admin), f"/admin/core/user/{admin.pk}/change/"
    assert f'href="{own_page}">Add yours' in browser.get("/admin/").text
    browser.post(own_page, {"username": "admin", "email": "admin@desk.example", "is_active": "on"})
    page = browser.get("/admin/").text
    assert ("Revenue" in page, "cannot email you" in page) == (True, False)


def test_gemini_cost_is_averaged_over_the_onboardings_that_used_it():
    asha, ravi = Person("onboarding"), Person("onboarding")
    for person, cost in [(asha, "0.25"), (asha, "0.5"), (ravi, "0.25")]:
        ModelCall.objects.create(conversation_id=person.id, cost=cost)
    assert dashboard()["gemini"] == {"total": 1, "onboardings": 2, "mean": 0.5, "most": 0.75}


def test_a_job_put_off_on_purpose_is_not_the_oldest():
    now = timezone.now()
    Job.objects.create(created_at=now - timedelta(days=1), due_at=now + timedelta(days=1))
    Job.objects.create(created_at=now - timedelta(minutes=5), due_at=now + timedelta(minutes=1), attempts=3)
    assert dashboard()["jobs"] == {"count": 1, "age": "5 min"}


def test_a_fresh_sandbox_claims_no_real_service():
    assert [status for _service, _name, status in dashboard()["services"]] == ["missing", "simulated", "simulated"]


def test_a_new_installation_shows_nothing_of_services_that_are_not_in_use():
    meera = Staff()
    unused = ["Gemini", "Model calls", "API keys", "Webhook deliveries", "Partners&#x27; names", "Orders to call off"]
    assert [name for name in unused if name in meera.opens("/admin/").text] == []
    assert meera.opens("/admin/queues/recalls/").text.count('aria-current="page">Orders to call off') == 1

    Partner.objects.create(name="Lantern", simulated=True)
    ModelCall.objects.create(conversation_id=Person("onboarding").id, cost="0.25")
    assert [name for name in unused if name in meera.opens("/admin/").text] == unused[:3]


def test_support_see_their_queue_and_no_figures():
    page = Staff(role="support").opens("/admin/").text
    assert ("Needs a person" in page, "Checks to do" in page, "Revenue" in page) == (True, False, False)
