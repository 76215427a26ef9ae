import itertools

import pytest
from django.test import Client

from bgv.failure import fail_task
from bgv.models import Outcome, Package
from bgv.states import MACHINE, State
from bgv.steps.opening import new_task
from chat.agents import agents
from chat.journeys import start_agent
from chat.models import Conversation, IllegalTransition
from chat.turns import open_turn
from tests.bgv.journey import ADDRESS, E_PAN, EMAIL, IDENTITY, Candidate, path_of, upload
from tests.dialogue import Person


def test_the_sandbox_goes_from_welcome_to_report(asha):
    asha.hears("Welcome", "₹499", "2–3 business days", "No money is taken")
    assert asha.messages[-1]["modal_id"] == "pan_upload_modal"

    asha.uploads().hears("Here is what I read")
    assert asha.form("identity") == IDENTITY | {"email": None}
    asha.submits("identity", **IDENTITY, email=EMAIL).hears(f"here it is: {asha.code}")
    asha.says(asha.code).hears("Your email is confirmed", "Where do you live")
    asha.presses("Use sample details").waits().hears("₹499", "simulated")
    assert asha.button("Pay Now")[1]["label"] == "Pay Now · ₹499"

    asha.pays_in_sandbox().waits().hears("Simulated payment of ₹499 received", "Expect your report by")
    asha.waits(early=True).hears("report is ready")
    assert "Simulated result" in asha.reads_report()

    path = [state for state in State if state not in (State.ERROR, State.CANCELLED)]
    assert [each.target for each in asha.conversation.transitions.order_by("pk")] == path


@pytest.mark.parametrize(
    ("word", "outcome"),
    [
        ("minor", Outcome.MINOR_DISCREPANCY),
        ("major", Outcome.MAJOR_DISCREPANCY),
        ("unable", Outcome.UNABLE_TO_VERIFY),
        ("skip", Outcome.NOT_APPLICABLE),
    ],
)
def test_the_sandbox_gives_the_outcome_that_a_claim_asks_for(asha, word, outcome):
    asha.types_the_card().confirms().claims(address=ADDRESS | {"street": f"Simulate {word}"})
    asha.waits().pays_in_sandbox().waits_for_the_sandbox()

    assert list(asha.task.checks.values_list("outcome", flat=True)) == ["verified", outcome, "verified", "verified"]


def test_the_sandbox_can_ask_for_more(asha):
    asha.gets_a_report(name="Asha Simulate Ask").hears("PAN check", "simulated question")
    asha.says("I changed my name in 2010").presses("Send it to the checker").hears("Your answer is with the checker")
    assert asha.waits(early=True).state == State.REPORT_READY


@pytest.mark.parametrize(("word", "state"), [("wait", State.VERIFICATION_IN_PROGRESS), ("error", State.ERROR)])
def test_the_sandbox_can_stay_silent_or_fail(asha, word, state):
    assert asha.gets_a_report(name=f"Simulate {word}").state == state


def test_a_declined_sandbox_payment_leaves_the_link_working(asha):
    page = asha.reaches_pay_now().client.post(path_of(asha.link("Pay Now")), {"decline": ""})

    assert b"declined" in page.content
    assert asha.waits().state == State.AWAITING_PAYMENT
    assert asha.pays_in_sandbox().waits().state == State.VERIFICATION_IN_PROGRESS


def test_help_at_pay_now_leaves_the_button_working(asha):
    asha.reaches_pay_now().says("help").hears("Pay Now opens the payment page", "withdraw my consent")

    assert b"Pay Now" in asha.opens(asha.conversation.get_absolute_url()).content
    assert asha.pays_in_sandbox().waits().state == State.VERIFICATION_IN_PROGRESS


def test_pay_now_is_spent_once_the_payment_is_in(asha):
    asha.reaches_pay_now().pays_in_sandbox().pays_in_sandbox().waits()

    page = asha.opens(asha.conversation.get_absolute_url()).content.decode()
    assert "Pay Now" not in page
    assert page.count("payment of ₹499 received") == 1


def test_neither_consent_nor_payment_can_be_given_in_words(asha):
    asha.says("yes, I consent").hears("opens the notice")
    assert asha.task.consent is None
    asha.reaches_pay_now().says("I have paid").hears("No payment has reached us")
    assert asha.waits().state == State.AWAITING_PAYMENT


def test_every_step_answers_status_help_and_nonsense(asha):
    steps = [asha.types_the_card, asha.confirms, asha.claims, asha.waits, asha.pays_in_sandbox, asha.waits]
    for step in [asha.looks, *steps, asha.waits_for_the_sandbox, asha.reads_report]:
        step()
        state = asha.looks().state
        asha.says("status").hears(asha.conversation.reference)
        asha.says("help").hears("type status")
        assert asha.says("purple monkey").heard
        assert asha.state == state


def test_a_wrong_code_is_refused_and_the_address_can_be_corrected(asha):
    asha.types_the_card().submits("identity", **IDENTITY, email="typo@example.com")
    first_code = asha.code
    asha.presses("Change email").submits("identity", **IDENTITY, email=EMAIL)
    asha.submits("email_code", code=first_code).hears("wrong or has expired")
    asha.says("resend").hears("new code").submits("email_code", code=asha.code).hears("confirmed")

    assert (asha.task.email, asha.task.email_is_confirmed) == (EMAIL, True)
    assert asha.conversation.user is None  # the sandbox showed the code, so it proved nothing


def test_nobody_reaches_payment_with_an_unconfirmed_email(asha):
    asha.types_the_card().submits("identity", **IDENTITY, email=EMAIL).claims().waits()

    assert asha.state == State.PAN_UPLOADED
    assert not asha.task.payments.exists()


def test_a_real_verification_shows_no_code_and_offers_no_samples(gateway):
    asha = Candidate().types_the_card().submits("identity", **IDENTITY, email=EMAIL)
    assert asha.code not in asha.transcript
    asha.says(asha.code).submits("sample_claims").hears("only for simulated")
    assert asha.conversation.user.email == EMAIL


def test_no_previous_employer_is_an_answer(asha):
    asha.types_the_card().confirms().submits("address", **ADDRESS).says("I'm a fresher").hears("qualification")
    asha.presses("Use sample details").waits().pays_in_sandbox().waits_for_the_sandbox()

    assert asha.task.checks.get(kind="employment").outcome == Outcome.NOT_APPLICABLE
    assert "No previous employer" in asha.reads_report()


def test_no_qualification_is_an_answer(asha):
    asha.types_the_card().confirms().submits("address", **ADDRESS).presses("No previous employer")
    asha.presses("No qualification").waits().pays_in_sandbox().waits_for_the_sandbox()

    assert asha.task.checks.get(kind="education").outcome == Outcome.NOT_APPLICABLE
    assert "No qualification" in asha.reads_report()
    assert "Not checked: Employment, Education." in asha.reads_report()
    assert asha.reads_report().count("Decided by") == 2


def test_words_at_a_form_are_pointed_to_its_shortcut(asha):
    asha.types_the_card().confirms().submits("address", **ADDRESS).presses("No previous employer")
    asha.says("i never went to school").hears("Or press “No qualification”, below the form.")
    assert "confirm" not in asha.button("No qualification")[1]  # Pay Now is still ahead
    asha.says("help").hears("until you pay")


def test_details_can_be_changed_at_pay_now_and_the_link_stays(asha):
    link = asha.reaches_pay_now().link("Pay Now")
    asha.presses("Change my details").presses("Change address")
    assert asha.form("address") == ADDRESS | {"proof": None}

    asha.says("my name is wrong").submits("identity", **IDENTITY | {"name": "I Ilangovan", "email": EMAIL})
    assert asha.submits("address", **ADDRESS).link("Pay Now") == link
    assert asha.state == State.AWAITING_PAYMENT


def test_starting_over_forgets_the_details_but_not_the_payment(asha):
    asha.reaches_pay_now().pays_in_sandbox().waits(only="bgv.work_on_payment_webhook")
    asha.says("start over").says("yes").hears("Your payment still counts")
    assert (asha.waits().state, asha.task.pan, asha.task.claims) == (State.PAN_UPLOAD_REQUESTED, None, {})

    asha.types_the_card().submits("identity", **IDENTITY, email=EMAIL).claims().waits_for_the_sandbox()
    assert asha.state == State.REPORT_READY
    assert asha.task.payments.count() == 1


def test_only_staff_can_start_over_once_a_check_is_ordered(asha):
    asha.reaches_pay_now().pays_in_sandbox().waits().says("start over").hears("only our staff")
    assert "Yes, start over" not in str(asha.latest)
    assert asha.state == State.VERIFICATION_IN_PROGRESS


def test_a_task_keeps_the_terms_it_began_with(asha):
    Package.objects.update(price=99900, check_kinds=["pan"])

    asha.reaches_pay_now().hears("₹499")
    Candidate().types_the_card().confirms().waits().hears("₹999")


def test_with_no_gateway_and_no_sandbox_it_says_so_and_recovers(db, settings):
    settings.SANDBOX = False
    asha = Candidate().hears("not set up").says("status").says("help").hears("not set up")
    Candidate().says("cancel").says("yes").hears("cancelled")

    settings.SANDBOX = True
    assert asha.says("hello").state == State.PAN_UPLOAD_REQUESTED


def test_a_requester_is_named_in_the_notice_and_may_have_paid_already(db):
    asha = Candidate.__new__(Candidate)
    Person.__init__(asha)
    with asha.turn() as turn:
        terms = {"conversation": turn.conversation, "requester": "Acme Tools", "is_prepaid": True}
        new_task(Package.objects.get(), simulated=True, **terms).save()
        start_agent(turn, agents["bgv"])

    asha.looks().hears("Acme Tools has asked", "Nothing for you to pay").reaches_pay_now()
    assert "to you and to Acme Tools" in asha.task.consent.notice
    assert (asha.state, asha.task.payments.count()) == (State.VERIFICATION_IN_PROGRESS, 0)


def test_a_transition_outside_the_table_is_refused(asha):
    for source, target in itertools.product(State, State):
        if target not in MACHINE.transitions[source]:
            Conversation._base_manager.update(state=source)
            with pytest.raises(IllegalTransition), open_turn(asha.id) as turn:
                turn.move(target, "test")


@pytest.mark.parametrize("target", [State.PAYMENT_COMPLETED, State.VERIFICATION_IN_PROGRESS])
@pytest.mark.parametrize("through_error", [False, True])
def test_no_way_leads_past_payment_unpaid(asha, target, through_error):
    asha.reaches_pay_now()
    if through_error:
        with asha.turn() as turn:
            fail_task(turn, "test", "")

    with pytest.raises(IllegalTransition), asha.turn() as turn:
        turn.move(target, "test")


def test_an_action_from_another_step_changes_nothing(asha):
    asha.submits("identity", **IDENTITY, email=EMAIL).hears("belongs to another step")
    asha.submits("type_details").hears("try a picture")
    assert asha.state == State.PAN_UPLOAD_REQUESTED


def test_whether_a_task_is_simulated_never_changes(asha):
    task = asha.task
    task.simulated = False
    with pytest.raises(ValueError, match="cannot change"):
        task.save()


@pytest.mark.parametrize("header", ["X-Forwarded-For", "Forwarded", "X-Real-IP"])
def test_the_default_sandbox_refuses_forwarded_requests(db, settings, header):
    assert Client().get("/", headers={header: "127.0.0.1"}).status_code == 403
    settings.SANDBOX_ASKED_FOR = True
    assert Client().get("/", headers={header: "127.0.0.1"}).status_code == 200


def test_consent_to_a_notice_that_has_since_changed_is_refused(asha, settings):
    shown = asha.form("pan_upload_modal")["notice_version"]
    settings.VERIFICATION_HOLD_DAYS += 1
    fields = {"consent": "on", "is_own_card": "on", "notice_version": shown}
    assert "notice has changed" in asha.is_refused("pan_upload_modal", files={"file": upload(E_PAN)}, **fields)
    assert asha.task.consent is None
