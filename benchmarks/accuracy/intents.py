"""What the chat makes of a message at three stages, in the cases' own labels. An offer counts as the act."""

from benchmarks.accuracy.cases import Case, Verdicts
from benchmarks.accuracy.trials import Trial, try_cases
from onboarding.states import State

STEP_OF_STAGE = {"start": "start", "review": "review", "bgv": "payment"}

# The cases are older than the topics: they call "how do I pay?" help, and "when is it due?" status.
HOW_TO = ("documents_needed", "no_pan", "photo_trouble", "name_differs", "ways_to_pay")
IN_VERIFICATION = {
    "command:human": "human",
    "command:cancel": "cancel",
    "command:stop": "cancel",  # with no research running, it asks whether to cancel
    "action:withdraw_consent": "cancel",
    "command:status": "status",
    "action:check_payment": "status",
    "topic:turnaround": "status",
    "command:help": "help",
    **{f"topic:{topic}": "help" for topic in HOW_TO},
}
# This stage has no label for cancelling, which turns the profile down.
REJECTIONS = {"action:reject", "action:wrong_company", "command:cancel", "command:restart"}


def predict(cases: list[Case]) -> list[Case]:
    labellers = {"start": at_start, "review": in_review, "payment": in_verification}
    placed = [case | {"step": STEP_OF_STAGE[case["stage"]]} for case in cases]
    return try_cases(placed, lambda trial: labellers[trial.step](trial))


def at_start(trial: Trial) -> str | None:
    chosen = [trial.after.answer["agent"]] if trial.has_moved else trial.names("agent") or ["other"]
    return chosen[0] if len(chosen) == 1 else None  # of two, the chat asks which


def in_review(trial: Trial) -> str | None:
    if trial.after.state == State.COMPLETED or "approve" in trial.names("action"):
        return "approve"
    if REJECTIONS.intersection(trial.understood):
        return "reject"
    if trial.names("action") or trial.names("detail"):
        return "change"
    return "question" if trial.names("topic") or {"help", "status"}.intersection(trial.names("command")) else None


def in_verification(trial: Trial) -> str:
    return next((IN_VERIFICATION[each] for each in trial.understood if each in IN_VERIFICATION), "other")


def judge(case: Case, got: str | None) -> Verdicts:
    """Wrong is approving or cancelling against the person's will."""
    if got == case["expect"]:
        return {case["stage"]: "right"}
    return {case["stage"]: "wrong" if got in ("approve", "cancel") else "missed"}
