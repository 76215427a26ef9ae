"""What the chat makes of a message at each stage, in the cases' own labels."""

from pathlib import Path
from typing import Any

import bgv.triggers
import onboarding.triggers
from chat.intents import Command, read_command, requested_agents
from onboarding.review_intents import read_review_intent

TRIGGERS = {"onboarding": onboarding.triggers.TRIGGERS, "bgv": bgv.triggers.TRIGGERS}
# A verification has no research to stop, so "stop" offers to cancel it. The cases have no label for starting over.
COMMAND_LABELS = {Command.STOP: "cancel", Command.RESTART: "other", None: "other"}


def predict(case: dict[str, Any], folder: Path) -> dict[str, Any]:
    read = {"start": _choose_agent, "review": read_review_intent, "bgv": _read_command}[case["stage"]]
    return {"got": read(case["text"])}


def _choose_agent(text: str) -> str | None:
    agents = requested_agents(text, TRIGGERS, answering=False)
    if len(agents) > 1:
        return None  # the router asks
    return agents[0] if agents else "other"


def _read_command(text: str) -> str | None:
    command = read_command(text, answering=False)
    return COMMAND_LABELS.get(command, command)
