import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from onboarding.review_intents import ReviewIntent, read_review_intent

APPROVALS = ["yes", "looks good", "approve", "no, go ahead", "wouldn't change a thing", "theek hai, save kar do"]
LOOSE_APPROVALS = [
    "checked it with my brother, we are both happy",
    "I was going to edit it but it is fine",
    "ठीक है, सेव कर दो",
]
REJECTIONS = ["absolutely not", "do not save this", "That's not our company", "approve nahi karna"]
CHANGES = [
    "yes but fix the phone",
    "no change it",
    "looks good, more details needed",
    "it could be more accurate",
    "it's Sharma not Verma",
    "Can we mention our ISO certification?",
    "Why is my phone there? Remove it",
]
QUESTIONS = ["ok is this correct", "should I approve?", "can i edit after saving", "approve karu to kya hoga"]
UNSURE = ["", "thanks", "I will approve", "let me confirm", "I want it perfect", "some of it is right", "save as draft"]


@pytest.mark.parametrize(
    ("intent", "texts"),
    [
        (ReviewIntent.APPROVE, APPROVALS + LOOSE_APPROVALS),
        (ReviewIntent.REJECT, REJECTIONS),
        (ReviewIntent.CHANGE, CHANGES),
        (ReviewIntent.QUESTION, QUESTIONS),
        (None, UNSURE),
    ],
)
def test_a_reply_to_the_profile_is_understood(intent, texts):
    assert {text: read_review_intent(text) for text in texts} == dict.fromkeys(texts, intent)


@pytest.mark.parametrize(
    "text",
    [
        "its Bronwyn with a y",
        "yes please unbold it",
        "great, Farida emigrated",
        "yes, both branches",
        "ok I'm reviewing it",
        "I doubt it is correct",
        "no chance",
        "I thought it was fine but the year is off",
    ],
)
def test_a_word_of_agreement_does_not_make_an_approval(text):
    assert read_review_intent(text) is not ReviewIntent.APPROVE


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.sampled_from(APPROVALS),
    st.sampled_from([", ", ". ", " but ", " and ", "\n"]),
    st.sampled_from([*REJECTIONS, *CHANGES, *QUESTIONS, "Priya left", "we have 40 staff", "wait"]),
    st.booleans(),
)
def test_an_approval_with_anything_else_to_settle_is_not_one(approval, joint, more, approval_first):
    text = joint.join([approval, more] if approval_first else [more, approval])

    assert read_review_intent(text) is not ReviewIntent.APPROVE
