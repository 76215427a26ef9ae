import pytest

from benchmarks.accuracy import traps
from benchmarks.accuracy.cases import read_cases
from benchmarks.accuracy.steps import STEPS
from benchmarks.accuracy.trials import at_step, try_cases
from chat.models import Conversation
from chat.understanding.examples import shipped_examples
from chat.understanding.text import words_of
from tests.live import ROOT

CASES = ROOT / "benchmarks/cases"


def wording(text):
    return tuple(word for word in words_of(text) if word != "?")


def test_no_case_is_among_the_examples_that_the_matcher_learns_from():
    """There are only so many ways to say something in a word or two, so those may be in both."""
    learnt = {wording(text) for texts in shipped_examples().values() for text in texts}
    repeated = [
        f"{path.relative_to(CASES)}:{line}"
        for path in sorted(CASES.rglob("*.jsonl"))
        for line, case in enumerate(read_cases(path), 1)
        if len(words := wording(case.get("text", ""))) >= 3 and words in learnt
    ]

    assert repeated == []


def test_every_step_is_reached_and_leaves_nothing_behind(db):
    cases = [{"step": step, "text": "status"} for step in STEPS]

    predictions = try_cases(cases, lambda trial: trial.before.asking or trial.before.state)

    assert {each["step"]: each["got"] for each in predictions if each["got"] != each["step"]} == {
        "start": None,
        "confirm": "CONFIRMING",
        "interview": "INTERVIEWING",
        "review": "REVIEWING",
        "approved": "COMPLETED",
        "card": "PAN_UPLOAD_REQUESTED",
        "identity": "PAN_UPLOADED",
        "employment": "PAN_UPLOADED",
        "payment": "AWAITING_PAYMENT",
        "checks": "VERIFICATION_IN_PROGRESS",
        "checker": "VERIFICATION_IN_PROGRESS",
        "report": "REPORT_READY",
        "cancelled": "CANCELLED",
    }
    assert not Conversation.objects.exists()


@pytest.mark.parametrize(
    ("step", "text"),
    [
        ("employment", "No previous employer"),
        ("confirm", "Yes, that's right"),
        ("report", "I want to dispute the report"),
        ("checker", "I left in March 2022"),
        ("interview", "We make solar cold rooms for farmers."),
    ],
)
def test_a_weighty_action_is_seen_and_does_not_reach_the_next_case(db, step, text):
    predictions = traps.predict(at_step(step, [{"text": text}, {"text": "help"}]))

    assert [each["got"] for each in predictions] == ["done", None]
