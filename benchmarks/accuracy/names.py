"""Replies to "What's your name?". A name is read whole if the first and last names together spell it."""

from benchmarks.accuracy.cases import Case, Verdicts
from benchmarks.accuracy.trials import at_step, try_cases

PARTS = ("first_name", "last_name")


def predict(cases: list[Case]) -> list[Case]:
    return try_cases(at_step("first_name", cases), lambda trial: trial.new_details)


def spelling(name: str) -> str:
    return "".join(name.casefold().replace(".", " ").split())


def judge(case: Case, got: dict[str, str]) -> Verdicts:
    """Wrong is part of the name, more than the name, or any other detail."""
    if not got:
        return {"names": "missed"}
    is_whole = spelling("".join(got.get(part, "") for part in PARTS)) == spelling(case["expect"])
    return {"names": "right" if is_whole and got.keys() <= set(PARTS) else "wrong"}
