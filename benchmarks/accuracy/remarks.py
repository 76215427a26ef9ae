"""Messages that give no detail, each tried at all of onboarding's questions."""

from typing import Any

from benchmarks.accuracy.cases import Case, Verdicts
from benchmarks.accuracy.trials import Trial, at_step, try_cases
from onboarding.details import DETAILS


def predict(cases: list[Case]) -> list[Case]:
    tries = {asked: try_cases(at_step(asked, cases), stored) for asked in DETAILS}
    return [
        {"got": {asked: found for asked in DETAILS if (found := tries[asked][number]["got"])}}
        for number in range(len(cases))
    ]


def stored(trial: Trial) -> dict[str, Any]:
    """Taking "leave it" to mean that there is no website stores none of its words."""
    return {name: value for name, value in trial.new_details.items() if name in DETAILS}


def judge(case: Case, got: dict[str, Any]) -> Verdicts:
    return {asked: "wrong" if asked in got else "right" for asked in DETAILS}
