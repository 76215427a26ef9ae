"""Writing to a source: whether staff must approve it first, its reminders, and how it ends."""

import bgv.models.sources  # noqa: F401
from chat.turns import Turn


def contact_sources(turn: Turn) -> None:
    """Call this when the checks are ordered, and when the candidate allows a contact. A repeat changes nothing."""
