"""Every question has an answer at every step, and the answer is true of the person who asks."""

from datetime import timedelta

import pytest
from django.utils import timezone

from bgv.models import Package, Task
from bgv.reports.content import show_day
from bgv.steps.staff import ask_for_more
from chat.topics import topic_title
from tests.bgv.journey import ADDRESS, EMAIL, IDENTITY, WEBHOOKS_ONLY, Candidate, by_staff, deliver
from tests.bgv.partners.company import Company
from tests.dialogue import Person
from tests.onboarding import founders
from tests.standins.website import Website

TOPICS = """
    is_bot about continue_later data_safety data_retention delete_data download_data price ways_to_pay refund invoice
    turnaround checks_included documents_needed no_pan photo_trouble name_differs current_employer employer_unreachable
    past_trouble home_visit who_sees share_report report_wrong outcome_meaning must_i verify_others sample_report
    integration why_detail profile_use profile_edit
"""


def being_checked():
    return Candidate().reaches_pay_now().pays_in_sandbox().waits()


def held_up():
    return (
        Candidate().types_the_card().confirms().claims(ADDRESS | {"city": "simulate error"}).waits().pays_in_sandbox()
    )


def completed():
    asha = Candidate().gets_a_report()
    asha.reads_report()
    return asha


def reviewing():
    with Website() as site:
        return founders.researched(site)


def prepaid():
    asha = Company().invites()
    Task.objects.update(is_prepaid=True)
    return asha


STEPS = {
    "nothing chosen": Person,
    "first detail": lambda: Person("onboarding"),
    "confirming": founders.confirming,
    "researching": lambda: founders.confirming().says("yes"),
    "interview": founders.researched,
    "review": reviewing,
    "approved": lambda: reviewing().presses("Approve"),
    "onboarding cancelled": lambda: Person("onboarding").submits("cancel").presses("Yes, cancel"),
    "card": Candidate,
    "identity": lambda: Candidate().types_the_card(),
    "code": lambda: Candidate().types_the_card().submits("identity", **IDENTITY, email=EMAIL),
    "claims": lambda: Candidate().types_the_card().confirms(),
    "pay now": lambda: Candidate().reaches_pay_now(),
    "paid": lambda: Candidate().reaches_pay_now().pays_in_sandbox().waits(**WEBHOOKS_ONLY),
    "checks": being_checked,
    "checker's question": lambda: by_staff(being_checked(), ask_for_more, "address", question="Which floor?"),
    "held up": lambda: held_up().waits_for_the_sandbox(),
    "report": lambda: Candidate().gets_a_report(),
    "completed": completed,
    "withdrawn": lambda: Candidate().gets_a_report().submits("withdraw_consent"),
    "cancelled": lambda: Candidate().submits("cancel").presses("Yes, cancel"),
    "refunded": lambda: being_checked().submits("cancel").presses("Yes, cancel"),
    "requested": lambda: Company().invites(),
    "prepaid": prepaid,
    "declined": lambda: Company().invites().submits("refuse_consent"),
}


def asks(person, key):
    return person.submits("topic", topic=key)


def standing(person):
    conversation = person.conversation
    tasks = list(Task.objects.values("to_collect", "claims", "receipt", "consents__withdrawn_at"))
    return conversation.agent, conversation.state, conversation.step_seq, conversation.details, tasks


def assert_all_are_answered(person):
    step, before = person.submits("status").latest[-1], standing(person)
    for key in TOPICS.split():
        question, answer, after = asks(person, key).latest
        assert question["text"] == topic_title(key) != "", key
        assert answer["text"].strip(), key
        assert (after["text"], after.get("buttons")) == (step["text"], step.get("buttons")), key
    assert standing(person) == before


@pytest.mark.parametrize("step", STEPS)
def test_every_topic_is_answered_and_the_step_follows(db, settings, step):
    settings.OUTBOUND_ALLOW_LOOPBACK = True
    assert_all_are_answered(STEPS[step]())


@pytest.mark.parametrize("agent", [None, "onboarding", "bgv"])
def test_every_topic_is_answered_where_verification_is_not_set_up(db, settings, agent):
    settings.SANDBOX = False
    assert_all_are_answered(person := Person(agent))
    assert "₹" not in asks(person, "price").hears("not set up").heard


@pytest.mark.parametrize(
    ("step", "key", "answer"),
    [
        ("nothing chosen", "price", "costs ₹499"),
        ("checks", "price", "You have paid ₹499"),
        ("cancelled", "price", "nothing to pay. A new one costs ₹499"),
        ("prepaid", "price", "paid for through Harbour Hiring"),
        ("prepaid", "refund", "We took no money from you"),
        ("prepaid", "invoice", "ask them"),
        ("pay now", "refund", "No payment of yours has reached us"),
        ("report", "refund", "no automatic refund"),
        ("refunded", "refund", "₹499 is being refunded"),
        ("refunded", "turnaround", "no report is coming"),
        ("checker's question", "turnaround", "waiting for your answer"),
        ("held up", "turnaround", "held up"),
        ("requested", "must_i", "Harbour Hiring would see"),
        ("requested", "report_wrong", "48 hours to reply"),
        ("checks", "who_sees", "sees only what they are to confirm"),
        ("checker's question", "turnaround", "moves later"),
        ("report", "share_report", "a link that expires"),
        ("withdrawn", "who_sees", "nobody else can open"),
        ("declined", "who_sees", "there is no report"),
        ("claims", "home_visit", "Nobody will come"),
        ("report", "current_employer", "Your checks are finished"),
    ],
)
def test_the_answer_fits_the_person(db, step, key, answer):
    asks(STEPS[step](), key).hears(answer)


def test_a_task_keeps_its_price_when_the_package_changes(asha):
    Package.objects.update(price=79900, check_kinds=["pan"])
    asks(asha, "price").hears("₹499")
    asks(Person(), "price").hears("₹799")
    asks(Person(), "home_visit").hears("Address is not checked")


def test_the_due_date_is_the_persons_own(db):
    asha, due = being_checked(), timezone.now() + timedelta(days=9)
    Task.objects.update(due_at=due)
    asks(asha, "turnaround").hears(f"due by {show_day(due)}")


def test_a_real_check_promises_no_more_than_is_known(payer):
    asks(payer, "home_visit").hears("can't rule one out")
    asks(payer, "current_employer").hears("won't contact your current employer until you allow it")


def test_a_refund_that_is_due_comes_with_the_way_to_it(payer, gateway):
    deliver(gateway.pay(gateway.last_link_id))
    asks(payer.waits(**WEBHOOKS_ONLY), "refund").presses("Cancel").hears("₹499 would be refunded")


def test_a_fresher_is_told_that_no_employer_is_asked(asha):
    asha.types_the_card().confirms().submits("address", **ADDRESS).presses("No previous employer")
    asks(asha, "current_employer").hears("we ask none")
