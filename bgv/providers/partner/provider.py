from collections.abc import Iterator

from django.utils.translation import gettext_lazy

from bgv.checks.routing import configured_provider
from bgv.models import Check, Partner
from bgv.outgoing_webhooks import notify_checker
from bgv.payments.gateways import is_simulating
from bgv.providers import Provider, register
from bgv.registry import PARTNER, check_types
from chat.turns import Turn
from core.service_tests import Result, Verdict


@register
class Partners(Provider):
    """They get an event, and answer through the partner API. The consent notice names each one."""

    name, label, notice = PARTNER, gettext_lazy("Partner"), ""

    def start(self, turn: Turn) -> None:
        for check in turn.conversation.task.checks.undecided().filter(provider=self.name):
            notify_checker(check, "check.assigned")

    def take_answer(self, turn: Turn, check: Check) -> None:
        notify_checker(check, "check.answered")

    def self_test(self) -> Iterator[Result]:
        """With no partner to take them, such checks go to staff or the sandbox, which the operator should know."""
        partners = Partner.objects.filter(is_active=True, simulated=is_simulating())
        for kind in (kind for kind in check_types if configured_provider(kind) == self.name):
            if partner := next((each for each in partners if kind in each.check_kinds), None):
                yield Result(f"Partner for {kind}", Verdict.OK, partner.name)
            else:
                yield Result(f"Partner for {kind}", Verdict.FAILED, "No active partner makes it. Add one in the admin.")
