"""The details that a message sets or changes, given those that are `known` and the one just `asked` for."""

from typing import Any

from benchmarks.accuracy.cases import Case, Verdicts, same
from benchmarks.accuracy.trials import Trial, rolled_back
from chat.models import Conversation
from tests.dialogue import Person


def predict(cases: list[Case]) -> list[Case]:
    return [try_case(case) for case in cases]


def try_case(case: Case) -> Case:
    with rolled_back():
        person = Person("onboarding", case["known"])
        Conversation.objects.filter(pk=person.id).update(asking=case["asked"] or "")  # the chat has its own order
        trial = Trial(case["asked"], person, case["text"])
        return {"got": trial.new_details, "understood": trial.understood}


def judge(case: Case, got: dict[str, Any]) -> Verdicts:
    """Wrong is a value that the text does not give."""
    expected, known = case["expect"], case["known"]
    changed = {name: value for name, value in got.items() if value and not same(value, known.get(name))}
    if not all(same(value, expected.get(name)) for name, value in changed.items()):
        return {"fields": "wrong"}
    return {"fields": "right" if changed.keys() == expected.keys() else "missed"}
