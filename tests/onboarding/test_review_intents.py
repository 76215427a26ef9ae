import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from onboarding.review_intents import ReviewIntent, read_review_intent

APPROVALS = ["yes", "looks good", "approve", "no, go ahead", "wouldn't change a thing", "theek hai, save kar do"]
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
        (ReviewIntent.APPROVE, APPROVALS),
        (ReviewIntent.REJECT, REJECTIONS),
        (ReviewIntent.CHANGE, CHANGES),
        (ReviewIntent.QUESTION, QUESTIONS),
        (None, UNSURE),
    ],
)
def test_a_reply_to_the_profile_is_understood(intent, texts):
    assert {text: read_review_intent(text) for text in texts} == dict.fromkeys(texts, intent)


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
