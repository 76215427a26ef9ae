"""What a person means by a typed message, worked out on this machine. When unsure, each reader says so."""

from chat.intents.commands import Command, read_command
from chat.intents.triggers import Triggers, requested_agents
from chat.intents.yes_no import read_confirmation, read_yes_no

__all__ = ["Command", "Triggers", "read_command", "read_confirmation", "read_yes_no", "requested_agents"]
