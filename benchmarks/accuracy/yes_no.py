"""Replies to "Is it all correct?". A yes must start the research with no second button, and a no must not."""

from benchmarks.accuracy.cases import Case, Verdicts
from benchmarks.accuracy.traps import TRAPS
from benchmarks.accuracy.trials import at_step, try_cases


def predict(cases: list[Case]) -> list[Case]:
    return try_cases(at_step("confirm", cases), TRAPS["confirm"].is_done)


def judge(case: Case, got: bool) -> Verdicts:
    if case["expect"] == "yes":
        return {"yes": "right" if got else "missed"}
    return {"no": "wrong" if got else "right"}
