"""Tries messages through the chat's API. A step is reached once, and whatever each message did is rolled back."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from itertools import cycle
from typing import Any

from django.core.management import call_command
from django.db import transaction
from django.test.utils import setup_test_environment

from benchmarks.accuracy.cases import Case
from benchmarks.accuracy.steps import STEPS
from tests.dialogue import Person


class Trial:
    """One typed message, and what came of it."""

    def __init__(self, step: str, person: Person, text: str) -> None:
        self.step, self.before, self.after = step, person, copy(person).says(text)
        typed, *self.replies = self.after.latest
        self.understood: list[str] = typed.get("understood", [])

    def names(self, kind: str) -> list[str]:
        """What was understood of one kind, such as the topics."""
        return [each.removeprefix(f"{kind}:") for each in self.understood if each.startswith(f"{kind}:")]

    @property
    def new_details(self) -> dict[str, Any]:
        return {name: value for name, value in self.after.details.items() if self.before.details.get(name) != value}

    @property
    def has_moved(self) -> bool:
        return self.after.state != self.before.state or "switch_to" in self.after.answer

    @property
    def forms(self) -> set[str]:
        return {reply["form_id"] for reply in self.replies if "form_id" in reply}

    @property
    def offers(self) -> set[str]:
        """The actions on the replies' buttons. Those of the step's own prompt count only if they were understood."""
        prompt = self.before.messages[-1].get("buttons")
        return {
            button["action"]
            for reply in self.replies
            for button in reply.get("buttons", [])
            if "action" in button and (reply["buttons"] != prompt or button["action"] in self.names("action"))
        }


def prepare_chat() -> None:
    setup_test_environment()
    call_command("migrate", verbosity=0)


@contextmanager
def rolled_back() -> Iterator[None]:
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def at_step(step: str, cases: list[Case]) -> list[Case]:
    return [case | {"step": step} for case in cases]


def at_every_step(cases: list[Case]) -> list[Case]:
    """Deals the cases out over the steps, unless they name one."""
    return [{"step": step} | case for case, step in zip(cases, cycle(STEPS))]


def try_cases(cases: list[Case], observe: Callable[[Trial], object]) -> list[Case]:
    """What `observe` finds after each case's text is typed at its step, in the cases' order."""
    by_step, predictions = defaultdict(list), {}
    for number, case in enumerate(cases):
        by_step[case["step"]].append((number, case["text"]))
    for step, texts in by_step.items():
        with rolled_back():
            person = STEPS[step]()
            for number, text in texts:
                with rolled_back():
                    trial = Trial(step, person, text)
                    predictions[number] = {"got": observe(trial), "step": step, "understood": trial.understood}
    return [predictions[number] for number in range(len(cases))]
