"""Someone who pays for their own verification, as their invoice names them."""

from typing import Any

from bgv.memory import VerificationMemory
from bgv.models import Task
from bgv.payments.tax import Party
from bgv.places import find_pin_code, find_state
from core.gstin import STATES
from core.operator import get_operator

CODES = {name: code for code, name in STATES.items()}


def home_address(task: Task) -> dict[str, Any]:
    """The first claim that has a PIN code."""
    claims = (task.claims.get(slot.key, {}) for slot in task.slots)
    return next((claim for claim in claims if "pin_code" in claim), {})


def state_in(address: dict[str, Any]) -> str:
    """A state that was written in another script is told by the PIN code."""
    place = find_pin_code(address["pin_code"])
    return CODES.get(find_state(address.get("state", "")) or (place.sole_values.get("state", "") if place else ""), "")


def buyer_of(task: Task) -> Party:
    """This outlives an erasure, so it has an address only where GST calls for one."""
    if not get_operator().gstin:
        return Party(task.name)
    address = home_address(task)
    state = (state_in(address) if address else "") or VerificationMemory(task.conversation).billing_state
    lines = filter(None, map(address.get, ("street", "city", "pin_code")))
    return Party(task.name, ", ".join(lines), state=state)
