"""What the chat makes of a message at each stage, in the cases' own labels.

The readers are tried in the order of `chat.router.route_text` and of the agent that it hands over to.
"""

from pathlib import Path
from typing import Any

from bgv.agent import hearing
from chat.agents import agents
from chat.intents import Command, read_command, requested_agents
from onboarding.agents.conversation.corrections import find_disowning
from onboarding.agents.profile import wishes
from onboarding.parsing import parse_details
from onboarding.review_intents import read_review_intent

TRIGGERS = {agent.id: agent.triggers for agent in agents.values()}
# With no research running, "stop" offers to cancel. The cases have no label for starting over.
COMMAND_LABELS = {Command.STOP: "cancel", Command.RESTART: "other", None: "other"}


def predict(case: dict[str, Any], folder: Path) -> dict[str, Any]:
    read = {"start": _at_start, "review": _in_review, "bgv": _in_verification}[case["stage"]]
    return {"got": read(case["text"])}


def _at_start(text: str) -> str | None:
    requested = requested_agents(text, TRIGGERS, answering=False)
    if len(requested) > 1:
        return None  # the router asks which
    return requested[0] if requested else "other"


def _in_review(text: str) -> str | None:
    if command := read_command(text, answering=True):
        # This stage has no label for cancelling. The chat asks whether to, which turns the profile down.
        return "reject" if command in (Command.CANCEL, Command.STOP) else COMMAND_LABELS.get(command, command)
    if requested_agents(text, TRIGGERS, answering=True) not in ([], ["onboarding"]):
        return "other"
    if find_disowning("REVIEWING", text):
        return "reject"
    if parse_details(text, {}, None, confirmed=True).details or wishes.wants_undo(text):
        return "change"
    return read_review_intent(text) or ("change" if wishes.states_a_fact(text) else None)


def _in_verification(text: str) -> str | None:
    if hearing.WITHDRAWAL.fullmatch(hearing.plain(text)):
        return "cancel"
    command = read_command(text, answering=False)
    return COMMAND_LABELS.get(command, command)
