"""A provider from outside `bgv`. See "Adding a provider" in docs/providers.md."""

from bgv.checks.results import decide_check
from bgv.models import Order, Outcome
from bgv.providers import Provider, StoreAnswer, register
from chat.turns import Turn

MEMBERS = {"G-100", "G-200"}


@register
class Guild(Provider):
    name, label = "guild", "The Example Guild"
    bills = True

    def is_test(self) -> bool:
        return True

    def cannot_check(self, kind: str) -> str:
        return "" if kind == "membership" else "checks only memberships"

    def order(self, order: Order) -> StoreAnswer:
        is_member = order.task.claims["membership"]["number"] in MEMBERS  # a real one calls its service here

        def store(turn: Turn, order: Order) -> None:
            check = order.task.all_checks.get(round=order.round, provider=self.name)
            if is_member:
                decide_check(check, Outcome.VERIFIED, "The number is on the roll.", by=self.label)
            else:
                decide_check(check, Outcome.MAJOR_DISCREPANCY, "The number is not on the roll.", by=self.label)

        return store
