from collections.abc import Sequence
from dataclasses import dataclass

from chat.replies import Button, Fact


@dataclass(frozen=True)
class Offer:
    """What the home page says of an agent today, besides its description."""

    terms: Sequence[Fact] = ()  # such as its price, and how long it takes
    note: str = ""
    links: Sequence[Button] = ()
    is_open: bool = True  # if not, the note says why, and its capabilities are not listed
