"""How replies to a profile are understood."""

import pytest

from onboarding.models import ProfileVersion
from tests.dialogue import Person
from tests.onboarding.founders import approved, claims, document, researched, understood

pytestmark = pytest.mark.django_db

APPROVALS = ["yes", "looks good", "approve", "no, go ahead", "wouldn't change a thing", "theek hai, save kar do"]
LOOSE_APPROVALS = ["checked it with my brother, we are both happy", "I was going to edit it but it is fine"]
REJECTIONS = ["no", "absolutely not", "do not save this", "approve nahi karna"]
CHANGES = ["no change it", "it's Sharma not Verma", "Can we mention our ISO certification?"]
QUESTIONS = ["should I approve?", "can i edit after saving", "approve karu to kya hoga"]
NO_APPROVALS = [
    *("thanks", "I will approve", "let me confirm", "I want it perfect", "some of it is right", "save as draft"),
    *("its Bronwyn with a y", "yes please unbold it", "great, Farida emigrated", "yes, both branches"),
    *("ok I'm reviewing it", "I doubt it is correct", "no chance", "I thought it was fine but the year is off"),
    *("ok is this correct", "yes but fix the phone", "looks good, more details needed", "it could be more accurate"),
]


@pytest.fixture
def asha(company_site):
    return researched(company_site)


@pytest.mark.parametrize("words", [*APPROVALS, "ठीक है, सेव कर दो"])
def test_a_plain_approval_needs_no_second_button(asha, words):
    assert (asha.says(words).state, understood(asha)) == ("COMPLETED", ["action:approve"])


@pytest.mark.parametrize("words", LOOSE_APPROVALS)
def test_a_loose_approval_is_at_least_offered(asha, words):
    assert understood(asha.says(words)) == ["action:approve"]
    assert asha.says("yes").state == "COMPLETED"


@pytest.mark.parametrize(
    ("texts", "kind"), [(REJECTIONS, "action:reject"), (CHANGES, "action:change"), (QUESTIONS, "topic:profile")]
)
def test_other_replies_are_understood(asha, texts, kind):
    for text in texts:
        [meaning] = understood(asha.submits("leave_editor").says(text))
        assert meaning.startswith(kind), text


def test_a_word_of_agreement_does_not_make_an_approval(asha):
    for text in NO_APPROVALS:
        assert asha.submits("leave_editor").says(text).state == "REVIEWING", text


@pytest.mark.parametrize("joint", [", ", ". ", " but ", " and ", "\n"])
def test_an_approval_with_anything_else_to_settle_is_not_one(asha, joint):
    more = [*REJECTIONS[1:], *CHANGES, *QUESTIONS, "Priya left", "we have 40 staff", "wait"]
    for index, other in enumerate(more):
        approval = APPROVALS[index % len(APPROVALS)]
        for text in (approval + joint + other, other + joint + approval):
            assert asha.submits("leave_editor").says(text).state != "COMPLETED", text


def test_a_wrong_phone_number_is_asked_for_and_opens_no_editor(asha):
    asha.presses("Show my phone and email").says("my phone number is wrong").hears("What's your phone number?")
    assert understood(asha) == ["action:change_detail"]
    asha.says("98450 1").hears("doesn't look right", "What's your phone number?")
    asha.says("98450 12345").hears("Direct phone: +91 98450 12345", "How does your profile look?")


def test_a_detail_is_changed_by_a_button_even_after_approval(company_site):
    asha = approved(company_site).presses("Change my details").presses("City").says("Pune")
    assert (asha.state, asha.asking) == ("REVIEWING", None)
    assert "Based in: Pune, India" in claims(asha)[7]


def test_a_question_about_a_detail_can_be_left_unanswered(asha):
    asha.says("my city is wrong").says("thanks").hears("How does your profile look?")
    assert (asha.asking, asha.details["city"]) == (None, "Mysuru")


def test_a_change_that_is_ruled_out_is_not_made(asha):
    asha.says("don't remove the awards").hears("nothing has changed")
    assert ProfileVersion.objects.count() == 1


@pytest.mark.parametrize("words", ["make it brief", "show my phone and email", "research again"])
def test_an_approved_profile_is_changed_in_words_and_stays_until_the_next_approval(company_site, words):
    asha = approved(company_site).says(words).waits()
    assert (asha.state, document(asha)["content"]["version"]) == ("REVIEWING", 2)
    assert asha.conversation.profile.approved.number == 1


def test_the_source_of_the_section_that_is_named_is_given(asha):
    asha.says("where did you get the team from?").hears("Leadership Team comes from", "/team")
    assert understood(asha) == ["topic:profile_sources"]


@pytest.mark.parametrize(
    ("words", "heard"), [("why?", "company's contact"), ("why do you need my mobile number?", "can reach you")]
)
def test_the_reason_is_for_the_detail_that_is_named_or_else_asked_for(words, heard):
    person = Person("onboarding").says(words).hears(heard, "What's your name?")
    assert understood(person) == ["topic:why_detail"]
