"""Actions that are asked for in words, and the messages that only look like such a request."""

import pytest

from bgv.models import Question
from bgv.registry import check_types
from bgv.states import State
from bgv.steps.staff import ask_for_more
from chat.handover import take_over
from core.models import User
from tests.bgv.journey import ADDRESS, EMAIL, IDENTITY, WEBHOOKS_ONLY, by_staff
from tests.bgv.partners.company import Company


def understood(person):
    return person.latest[0]["understood"]


@pytest.fixture
def at_employment(asha):
    return asha.types_the_card().confirms().submits("address", **ADDRESS)


@pytest.fixture
def checked(asha):
    return asha.reaches_pay_now().pays_in_sandbox().waits()


@pytest.fixture
def questioned(checked):
    return by_staff(checked, ask_for_more, "address", question="Whose name is on the electricity bill?")


def test_a_fresher_skips_the_employment_check(at_employment):
    assert understood(at_employment.says("I am a fresher").hears("qualification")) == ["action:no_employer"]


def test_looser_words_of_a_fresher_get_the_button(at_employment):
    at_employment.says("finished BCA in June, never worked anywhere so far").hears("Have you never had an employer?")
    at_employment.presses("No previous employer").hears("qualification")


@pytest.mark.parametrize("words", ["I am not a fresher", "my brother is a fresher", "it was my first job"])
def test_talk_of_freshers_skips_nothing(at_employment, words):
    assert "action:no_employer" not in understood(at_employment.says(words).hears("Where do you work"))


@pytest.mark.parametrize(
    ("words", "meaning"),
    [("I will upload the bill tomorrow", "small_talk"), ("I want a refund please", "topic:refund")],
)
def test_what_is_no_answer_is_not_sent_to_the_checker(questioned, words, meaning):
    assert understood(questioned.says(words).hears("electricity bill")) == [meaning]
    assert Question.objects.get().answered_at is None


@pytest.mark.parametrize("words", ["It is in my grandfather's name, Mr Palanivel", "Thiru K. Sundaram. He owns it."])
def test_an_answer_is_offered_and_the_button_sends_those_words(questioned, words):
    assert understood(questioned.says(words)) == ["action:answer"]
    assert Question.objects.get().answered_at is None
    questioned.presses("Send it to the checker").hears("with the checker")
    assert Question.objects.get().answer == words


def test_an_answer_that_sounds_like_a_topic_can_still_be_sent(questioned):
    questioned.says(words := "my name is different on the bill and the PAN card")
    assert understood(questioned) == ["topic:name_differs"]
    questioned.presses("Send my last message").hears("with the checker")
    assert Question.objects.get().answer == words


@pytest.mark.parametrize(
    ("words", "meaning"),
    [("nothing is wrong, thanks", "small_talk"), ("what is the status of my dispute?", "topic:report_wrong")],
)
def test_talk_of_disputes_opens_none(asha, words, meaning):
    assert understood(asha.gets_a_report().says(words)) == [meaning]
    assert not any(message.get("form_id") for message in asha.latest)


def test_a_dispute_is_opened_and_taken_back_in_words(asha):
    assert understood(asha.gets_a_report().says("I want to raise a dispute")) == ["action:open_dispute"]
    asha.submits("dispute", complaint="The year is wrong.").says("please cancel my dispute")
    assert (understood(asha), asha.latest[-1]["form_id"]) == (["action:choose_dispute"], "withdraw_dispute")


@pytest.mark.parametrize("words", ["stop sharing my report with Acme", "stop sharing my report"])
def test_a_wish_to_stop_sharing_is_offered_with_its_terms(db, words):
    asha = Company("Acme").invites().gets_a_report().says(words)
    asha.hears("You would keep your report", "Acme has already saved", "₹499 would not be refunded")
    assert (understood(asha), bool(asha.task.consent)) == (["action:withdraw_consent"], True)
    asha.presses("Withdraw my consent").hears("no longer shared")


def test_during_a_takeover_only_the_notices_words_withdraw_consent(checked):
    with checked.turn() as turn:
        take_over(turn, User.objects.create(email="meera@example.com", is_staff=True))
    assert checked.looks().says("stop sharing my report").task.consent
    assert checked.says("withdraw my consent").hears("consent is withdrawn").state == State.CANCELLED


def test_refusing_a_verification_that_nobody_asked_for_ends_nothing(asha):
    assert asha.says("I do not consent").hears("your choice", "cancel").state == State.PAN_UPLOAD_REQUESTED


@pytest.mark.parametrize("words", ["don't change my address", "please do not touch the address"])
def test_a_wish_to_change_nothing_changes_nothing(asha, words):
    assert asha.reaches_pay_now().says(words).state == State.AWAITING_PAYMENT


def test_a_change_goes_to_the_named_form_and_straight_back(asha):
    link = asha.reaches_pay_now().link("Pay Now")
    assert understood(asha.says("I need to change my address").hears("Where do you live")) == ["action:change_details"]
    asha.submits("address", **ADDRESS | {"city": "Salem"})
    assert (asha.state, asha.link("Pay Now")) == (State.AWAITING_PAYMENT, link)


def test_buttons_lead_to_what_has_been_given_so_far(at_employment):
    choices = at_employment.presses("Change my details").latest[-1]["buttons"]
    assert [each["label"] for each in choices] == ["Change name, PAN or email", "Change address", "Nothing"]
    at_employment.presses("Change address").submits("address", **ADDRESS).hears("Where do you work")


def test_a_check_type_with_no_examples_is_changed_by_its_button(asha, monkeypatch):
    monkeypatch.setattr(check_types["education"], "change_examples", ())
    asha.reaches_pay_now().says("I need to edit my details").presses("Change education").hears("qualification")


def test_with_no_detail_named_the_action_shows_every_form(asha):
    asha.reaches_pay_now().submits("change_details").submits("identity", **IDENTITY, email=EMAIL)
    asha.hears("Where do you live")


def test_between_payment_and_ordering_a_change_needs_a_fresh_start(asha):
    asha.reaches_pay_now().pays_in_sandbox().waits(**WEBHOOKS_ONLY).says("change my address")
    assert asha.hears("start over", "nothing more to pay").state == State.PAYMENT_COMPLETED


def test_after_ordering_a_change_is_refused_with_the_reason(checked):
    assert checked.says("change my address").hears("already been ordered").state == State.VERIFICATION_IN_PROGRESS


@pytest.mark.parametrize("words", ["45 Temple Street, Salem 636001", "my address is 9 Beach Road, Kochi"])
def test_details_typed_into_the_chat_are_sent_to_the_form(asha, words):
    assert asha.types_the_card().confirms().says(words).hears("use the form").task.claims == {}


def test_another_upload_and_typing_are_asked_for_in_words(asha):
    assert asha.types_the_card().says("let me upload a clearer photo").state == State.PAN_UPLOAD_REQUESTED
    asha.says("can I type the details instead?").hears("try a picture of the card first")


def test_word_of_a_payment_makes_us_ask_the_gateway(payer, gateway):
    gateway.pay(gateway.last_link_id)  # and its webhook is lost
    assert understood(payer.says("I have paid").hears("No payment has reached us yet")) == ["action:check_payment"]
    payer.waits().hears("₹499 received").says("I have paid").hears("we have your payment of ₹499")


def test_a_new_link_is_made_only_when_the_old_one_has_lapsed(payer, gateway):
    first = payer.says("send me a new link").hears("still valid").link("Pay Now")
    gateway.expire(gateway.last_link_id)
    assert payer.waits().says("send me a new link").waits().link("Pay Now") != first


def test_the_report_and_the_receipt_are_shown_on_request(checked):
    checked.says("show me my report").hears("no report yet")
    assert understood(checked.waits(early=True).says("show me my report")) == ["action:show_report"]
    assert checked.says("show me my receipt").latest[1]["buttons"][0]["label"].startswith("Invoice")
