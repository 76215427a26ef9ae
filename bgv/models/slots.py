from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from bgv.registry import check_types

if TYPE_CHECKING:
    from bgv.check_types import CheckType


class Slot(NamedTuple):
    """The place for one claim in a package, such as the second employer."""

    kind: str
    number: int = 1

    @classmethod
    def from_key(cls, key: str) -> Slot:
        kind, _colon, number = key.partition(":")
        return cls(kind, int(number or 1))

    @property
    def key(self) -> str:
        """Its name in `Task.claims` and `Task.to_collect`: "employment", then "employment:2"."""
        return self.kind if self.number == 1 else f"{self.kind}:{self.number}"

    @property
    def type(self) -> CheckType:
        return check_types[self.kind]
