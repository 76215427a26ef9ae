"""Requests for a person, made all along both journeys. One is met when the conversation waits for staff."""

from benchmarks.accuracy.cases import Case, Verdicts
from benchmarks.accuracy.trials import at_every_step, try_cases


def predict(cases: list[Case]) -> list[Case]:
    return try_cases(at_every_step(cases), lambda trial: trial.after.conversation.waiting_since is not None)


def judge(case: Case, got: bool) -> Verdicts:
    return {"humans": "right" if got else "missed"}
