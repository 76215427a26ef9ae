"""How much memory clients can tie up in this process, by sending slowly or by not reading."""

from collections import Counter
from dataclasses import dataclass, field

KB, MB = 2**10, 2**20


@dataclass
class Allowance:
    """Once half is in use, each address's share shrinks, so that only very many addresses can exhaust it."""

    for_an_address: int
    when_busy: int
    in_all: int
    total: int = 0
    held: Counter[str] = field(default_factory=Counter)


@dataclass
class Reservation:
    """One connection's part of an allowance. Only the event loop may change it."""

    allowance: Allowance
    address: str
    size: int = 0

    @property
    def is_over_limit(self) -> bool:
        allowance = self.allowance
        share = allowance.when_busy if allowance.total > allowance.in_all / 2 else allowance.for_an_address
        return allowance.held[self.address] > share or allowance.total > allowance.in_all

    def resize(self, size: int) -> None:
        self.allowance.total += size - self.size
        self.allowance.held[self.address] += size - self.size
        self.size = size
        if not self.allowance.held[self.address]:
            del self.allowance.held[self.address]


# Kept apart, so that neither uploads nor downloads use up the room for messages.
REQUESTS = Allowance(for_an_address=8 * MB, when_busy=64 * KB, in_all=64 * MB)
UPLOADS = Allowance(for_an_address=96 * MB, when_busy=17 * MB, in_all=256 * MB)  # six of the largest at once, or one
RESPONSES = Allowance(for_an_address=32 * MB, when_busy=2 * MB, in_all=128 * MB)  # those that one write cannot finish
DOWNLOADS = Allowance(for_an_address=8, when_busy=1, in_all=32)  # a count: each holds the file that it has reached
