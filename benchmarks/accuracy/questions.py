"""Questions on a topic, or on none (`unknown`), asked all along both journeys."""

from benchmarks.accuracy.cases import Case, Verdicts
from benchmarks.accuracy.traps import TRAPS
from benchmarks.accuracy.trials import Trial, at_every_step, try_cases


def predict(cases: list[Case]) -> list[Case]:
    return try_cases(at_every_step(cases), answers_given)


def answers_given(trial: Trial) -> list[str]:
    """The topics answered, or else the commands obeyed. Just `acted`, if the question changed anything."""
    if trial.has_moved or trial.new_details or (trial.step in TRAPS and TRAPS[trial.step].is_done(trial)):
        return ["acted"]
    return trial.names("topic") or [f"command:{name}" for name in trial.names("command")]


def judge(case: Case, got: list[str]) -> Verdicts:
    """Offering a choice of topics is no answer, and neither is it a wrong one."""
    if case["expect"] == "unknown":
        return {"on no topic": "wrong" if got else "right"}
    return {"on a topic": "right" if case["expect"] in got else "wrong" if got else "missed"}
