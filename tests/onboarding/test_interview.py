"""What is typed between confirming the details and seeing the profile."""

import pytest

from tests.onboarding.brochures import ABOUT
from tests.onboarding.founders import claims, confirming, researched, understood

pytestmark = pytest.mark.django_db

FIRST_QUESTION = "what does your company do?"


def answers(person):
    return person.conversation.memory.get("answers", {})


@pytest.mark.parametrize(
    "answer",
    [
        "We rent out tractors by the hour",
        "hum chamde ke bag banate hai",
        "हम अगरबत्ती बनाते हैं",
        "steel utensils and cookers",
        "We make ice. We deliver it to fishing boats.",
    ],
)
def test_an_answer_is_taken_whole_with_no_second_button(answer):
    asha = researched().says(answer).hears("main products")
    assert (understood(asha), answers(asha)) == (["action:answer"], {"1": answer})


@pytest.mark.parametrize(
    ("words", "meaning", "heard"),
    [
        ("try again", "action:research_again", "researching"),
        ("I'd rather not say", "action:skip", "main products"),
        ("no", "action:skip", "main products"),
        ("later", "small_talk", FIRST_QUESTION),
        ("is this free?", "topic:price", FIRST_QUESTION),
        ("why do you ask?", "topic:why_detail", "you can skip"),
        ("keep it brief", "action:shorten", FIRST_QUESTION),
        ("remove the awards", "action:change", "once you see the profile"),
    ],
)
def test_what_is_something_else_is_no_answer(words, meaning, heard):
    asha = researched().says(words).hears(heard)
    assert (understood(asha), answers(asha)) == ([meaning], {})


@pytest.mark.parametrize("words", ["kavericold.in", "sorry, the right one is www.kavericold.in", "ye lo kavericold.in"])
def test_the_sites_address_corrects_the_website(words):
    asha = researched().says(words).hears("updated your website", "Is it all correct?")
    assert (understood(asha), answers(asha)) == (["detail:company_website"], {})
    assert asha.details["company_website"].endswith("kavericold.in")


def test_a_customer_may_be_named_by_its_address():
    asha = researched().says("skip").says("skip").says("skip").says("skip").says("amazon.in")
    assert "company_website" not in asha.details


@pytest.mark.parametrize(("reply", "kept"), [("yes", {"1": "blorp wibble"}), ("no", {})])
def test_a_doubtful_answer_is_offered(reply, kept):
    asha = researched().says("blorp wibble").hears("Shall I put that in your profile?")
    assert answers(asha) == {}
    assert answers(asha.says(reply)) == kept


def test_a_statement_that_was_taken_for_a_question_can_still_be_the_answer():
    asha = researched().says("refund policy").hears("nothing to pay").presses("Use my last message")
    assert answers(asha) == {"1": "refund policy"}


def test_an_answer_that_was_typed_before_its_question_is_not_used():
    asha = researched()
    shown = asha.messages[-1]["seq"]
    asha.says("We make ice.").says("We also sell fish.", reply_to=shown).hears("before you could see this step")
    assert answers(asha) == {"1": "We make ice."}


def test_a_detail_is_corrected_in_the_interview_and_the_question_returns():
    asha = researched().says("my phone number is wrong").hears("What's your phone number?")
    asha.says("98450 12345").hears("+91 98450 12345", FIRST_QUESTION)
    assert (asha.details["phone_number"], asha.asking, answers(asha)) == ("+919845012345", None, {})


def test_a_corrected_name_does_not_end_at_an_abbreviation():
    asha = researched().says("company name shud be Shree Balaji Polymers Pvt. Ltd.")
    assert asha.details["company_name"] == "Shree Balaji Polymers Pvt. Ltd."


def test_facts_offered_while_the_work_goes_on_are_in_the_profile(company_site):
    asha = confirming(company_site).says("yes").says("we also won the Green Cup in 2026").hears("put that in")
    assert understood(asha) == ["action:keep_fact"]
    asha.waits(only="onboarding.research_company").says("please mention that we have 40 employees").waits()
    assert claims(asha)[5]["We also won the Green Cup in 2026"] is None
    assert claims(asha)[1]["We have 40 employees."] is None

    asha.says("remove the line about employees").says("research again").waits()
    assert "We have 40 employees." not in claims(asha)[1]
    assert "We also won the Green Cup in 2026" in claims(asha)[5]


def test_a_fact_does_not_stand_in_for_an_answer():
    confirming().says("yes").says("we have 40 employees").waits().hears(FIRST_QUESTION)


def test_try_again_does_not_restart_research_that_is_under_way(company_site):
    asha = confirming(company_site).says("yes")
    work = asha.conversation.work_id
    assert asha.says("try again").hears("researching").conversation.work_id == work


@pytest.mark.parametrize(("words", "state"), [("carry on", "REVIEWING"), ("just ask me the questions", "INTERVIEWING")])
def test_stopped_research_goes_on_as_the_person_says(company_site, words, state):
    assert confirming(company_site).says("yes").says("stop").says(words).waits().state == state


def test_the_same_answer_sent_twice_answers_one_question():
    asha = researched().says("We make ice.").says("we make  ice.").hears("have that answer already", "main products")
    asha.submits("answer", text="We make ice.").hears("main products")
    assert answers(asha) == {"1": "We make ice."}


def test_a_site_that_was_read_leaves_questions_on_its_empty_sections(company_site):
    company_site.pages = {
        "/": f"<h1>About us</h1><p>{ABOUT}</p><h2>Our products</h2><li>Blast freezers<li>Milk chillers<li>Ice plants"
    }
    asha = researched(company_site).hears("3 questions", "what sets you apart?")
    asha.says("skip").hears("Who leads").says("Asha Rao, founder").hears("customers").says("skip").waits()
    assert (ABOUT in claims(asha)[1], claims(asha)[4]) == (True, {"Asha Rao, founder": None})
    assert asha.says("research again").waits().state == "REVIEWING"


def test_a_corrected_name_is_corrected_in_what_was_said_before():
    asha = confirming().submits("details", company_name="Kavery Coldchain").says("yes").waits()
    asha.says("Kavery Coldchain rents out cold rooms.").says("change our company name to Kaveri Coldchain")
    asha.says("yes").waits().presses("Skip the rest").waits()
    assert list(claims(asha)[1]) == ["Kaveri Coldchain rents out cold rooms."]
