"""What a hurried candidate types in place of using the forms."""

from datetime import date

import pytest

from bgv.models import Consent, Document
from bgv.states import State
from tests.bgv.journey import ADDRESS, E_PAN, EMAIL, IDENTITY, Candidate, upload
from tests.dialogue import Person


@pytest.mark.parametrize("refusal", ["no", "0", 0, "off", "n", None, False, "false"])
@pytest.mark.parametrize("box", ["consent", "is_own_card"])
def test_only_a_clear_yes_is_consent(asha, box, refusal):
    asha.is_refused("consent", **{"consent": True, "is_own_card": True, box: refusal})
    assert not Consent.objects.exists()


def test_an_upload_with_consent_turned_off_stores_nothing(asha):
    asha.is_refused("pan_upload_modal", files={"file": upload(E_PAN)}, consent="0", is_own_card="1")
    assert not Document.objects.exists()


@pytest.mark.parametrize("words", ['"withdraw my consent"', "“Withdraw my consent”.", "'withdraw my consent'"])
def test_the_notices_words_work_with_their_quotation_marks(asha, words):
    asha.types_the_card().says(words).hears("consent is withdrawn")


def test_a_wish_to_withdraw_in_other_words_gets_a_button(asha):
    asha.types_the_card().says("I have had second thoughts, so I am taking back the consent I gave")
    assert asha.task.consent
    assert asha.presses("Withdraw my consent").state == State.CANCELLED


@pytest.mark.parametrize("day", ["13/05/1980", "13-5-1980", "13.05.80", "1980-05-13", "13051980", "13th May 1980"])
def test_a_date_typed_while_the_card_is_wanted_is_not_stored(asha, day):
    asha.says(f"it is {day}").hears("hidden the date")
    assert day not in asha.transcript


@pytest.mark.parametrize("day", ["13.05.1980", "13 5 1980", "13 May 1980", " 13/5/1980 "])
def test_the_form_takes_a_birth_date_however_it_is_punctuated(asha, day):
    assert asha.types_the_card().confirms(birth_date=day).task.birth_date == date(1980, 5, 13)


def test_a_birth_date_in_the_very_first_message_is_not_stored(db):
    asha = Person().says("I need a background check, I was born on 13/05/1980")
    assert (asha.state, "1980" in str(asha.looks().messages)) == (State.PAN_UPLOAD_REQUESTED, False)


def test_the_consent_boxes_are_drawn_and_described_as_checkboxes(asha):
    fields = asha.opens(f"{asha.url}forms/consent/").json()["fields"]
    assert [field["type"] for field in fields[:2]] == ["checkbox", "checkbox"]


def test_later_only_a_birth_date_is_hidden(asha):
    asha.reaches_pay_now().says("I paid on 02/01/2027").says("my dob is May 13, 1980")
    assert ("02/01/2027" in asha.transcript, "1980" in asha.transcript) == (True, False)


@pytest.mark.parametrize("words", ["something went wrong with my payment", "is that amount correct?", "fix the link"])
def test_trouble_with_paying_does_not_reopen_the_forms(asha, words):
    assert asha.reaches_pay_now().says(words).state == State.AWAITING_PAYMENT


@pytest.mark.parametrize("words", ["change", "I need to edit my details"])
def test_a_wish_to_change_details_at_pay_now_asks_which(asha, words):
    asha.reaches_pay_now().says(words).presses("Change name").hears("check your details")


def test_a_wrong_name_at_pay_now_reopens_its_form(asha):
    asha.reaches_pay_now().says("my name is wrong").hears("check your details")


def test_agreeing_is_not_a_correction(asha):
    asha.types_the_card().confirms().says("yes that is correct").hears("Where do you live")


def test_a_claim_can_be_corrected_before_the_next_is_made(asha):
    asha.types_the_card().confirms().submits("address", **ADDRESS)
    asha.says("oops, my address is wrong").hears("Where do you live")
    asha.submits("address", **ADDRESS | {"city": "Salem"}).hears("Where do you work")


def test_asking_for_a_person_about_a_wrong_report_brings_one(asha):
    asha.gets_a_report().says("this is wrong, I want to talk to someone")
    assert asha.conversation.waiting_since


def test_talk_of_consent_is_answered_where_no_task_ever_began(db, settings):
    settings.SANDBOX = False
    Candidate().says("cancel").says("yes").says("so I am taking back the consent I gave").hears("cancelled")


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("kitna paisa lagega", "costs ₹499"),
        ("How much is it?", "costs ₹499"),
        ("is my data safe?", "stored encrypted"),
        ("who will see my card?", "only to you"),
        ("i dont have pan card", "needs a PAN"),
        ("can i do it later", "close this page and open it again"),
        ("actually i want to verify my employee", "give us the company's details"),
        ("can i use aadhar", "takes no Aadhaar"),
        ("I lost my PAN, I want to talk to someone", "asked our team to join"),
        ("this is not safe. cancel", "Are you sure"),
    ],
)
def test_what_people_ask_before_giving_a_card_is_answered(asha, question, answer):
    assert asha.says(question).hears(answer).state == State.PAN_UPLOAD_REQUESTED


@pytest.mark.parametrize(("question", "answer"), [("refund milega?", "goes back"), ("can i pay by upi", "ways to pay")])
def test_questions_about_money_are_answered_among_the_forms(gateway, question, answer):
    Candidate().types_the_card().says(question).hears(answer, "type your details")


@pytest.mark.parametrize("words", ["otp %s", "code is %s", "%s"])
def test_the_email_code_is_taken_from_among_other_words(asha, words):
    asha.types_the_card().submits("identity", **IDENTITY, email=EMAIL)
    asha.says(words % asha.code).hears("email is confirmed")


@pytest.mark.parametrize("words", ["didnt get any code", "I have not received the OTP", "Send a new code"])
def test_a_code_that_did_not_come_is_sent_again(asha, words):
    asha.types_the_card().submits("identity", **IDENTITY, email=EMAIL).says(words).hears("new code", "spam")
    assert len(asha.emails) == 2


@pytest.mark.parametrize(
    ("words", "answer"),
    [
        ("money deducted but not showing", "No payment has reached us yet"),
        ("what all will you check", "PAN, Address, Employment, Education"),
        ("will you call my current employer", "won't contact your current employer until you allow it"),
        ("refund", "goes back"),
        ("cancel my order", "Are you sure"),
    ],
)
def test_what_people_say_at_pay_now_is_answered(asha, words, answer):
    assert asha.reaches_pay_now().says(words).hears(answer).state == State.AWAITING_PAYMENT


def test_a_remark_at_pay_now_is_not_taken_for_word_of_a_payment(asha):
    assert "action:check_payment" not in asha.reaches_pay_now().says("too expensive").latest[0]["understood"]
