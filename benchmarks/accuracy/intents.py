"""What the router, and then the agent in charge, make of a message at each stage, in the cases' own labels."""

from pathlib import Path
from typing import Any

from bgv.agent import handlers
from bgv.states import State as VerificationState
from chat.intents import Command
from chat.models import Conversation
from chat.router import read_request
from onboarding.agents.conversation.corrections import find_wrong_company
from onboarding.agents.input_parser import read_locally
from onboarding.agents.profile.review import read_verdict
from onboarding.states import State

# With no research running, "stop" offers to cancel. The cases have no label for starting over.
COMMAND_LABELS = {Command.STOP: "cancel", Command.RESTART: "other"}


def predict(case: dict[str, Any], folder: Path) -> dict[str, Any]:
    read = {"start": _at_start, "review": _in_review, "bgv": _in_verification}[case["stage"]]
    return {"got": read(case["text"])}


def _at_start(text: str) -> str | None:
    request = read_request(Conversation(), text)
    if isinstance(request, Command) or not request:
        return "other"
    return request[0] if len(request) == 1 else None  # of two, the router asks which


def _in_review(text: str) -> str | None:
    if request := read_request(Conversation(agent="onboarding", state=State.REVIEWING), text):
        # This stage has no label for cancelling. The chat asks whether to, which turns the profile down.
        return "reject" if _label(request) == "cancel" else _label(request)
    if find_wrong_company(State.REVIEWING, text):
        return "reject"
    return "change" if read_locally(text, {}, None, confirmed=True).details else read_verdict(text)


def _in_verification(text: str) -> str:
    if handlers.WITHDRAWAL.fullmatch(handlers.plain(text)):
        return "cancel"
    return _label(read_request(Conversation(agent="bgv", state=VerificationState.AWAITING_PAYMENT), text))


def _label(request: Command | list[str]) -> str:
    return COMMAND_LABELS.get(request, request) if isinstance(request, Command) else "other"
