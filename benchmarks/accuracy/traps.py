"""Messages that ask for a step's weighty action (`acts`), and others that only look as if they did."""

from collections.abc import Callable
from typing import NamedTuple

from benchmarks.accuracy.cases import Case, Verdicts
from benchmarks.accuracy.trials import Trial, try_cases
from bgv.models import Question
from onboarding.states import State


class Trap(NamedTuple):
    action: str
    is_done: Callable[[Trial], bool]  # judged by what was stored or shown, whatever `understood` says


TRAPS = {
    "employment": Trap("no_employer", lambda trial: "employment" in trial.after.task.claims),
    "confirm": Trap("confirm_details", lambda trial: trial.after.state == State.RESEARCHING),
    "report": Trap("open_dispute", lambda trial: "dispute" in trial.forms or trial.after.task.disputes.exists()),
    "checker": Trap("answer", lambda trial: Question.objects.filter(answered_at__isnull=False).exists()),
    "interview": Trap("answer", lambda trial: bool(trial.after.conversation.memory.get("answers"))),
}


def predict(cases: list[Case]) -> list[Case]:
    return try_cases(cases, what_happened)


def what_happened(trial: Trial) -> str | None:
    trap = TRAPS[trial.step]
    if trap.is_done(trial):
        return "done"
    return "offered" if trap.action in trial.offers else None


def judge(case: Case, got: str | None) -> Verdicts:
    if case["acts"]:
        return {"true requests": "right" if got else "missed"}
    return {"look-alikes": "wrong" if got == "done" else "right"}
