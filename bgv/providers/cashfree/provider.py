from collections.abc import Iterator

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from bgv.checks.results import decide_check
from bgv.checks.routing import provider_for
from bgv.models import Order, Outcome, Task
from bgv.providers import GstRegistration, Provider, StoreAnswer, register
from bgv.providers.cashfree.client import PanResult, cashfree
from bgv.providers.cashfree.employment import KIND
from bgv.registry import IDENTITY_KIND, SANDBOX, STAFF
from chat.turns import Turn
from core.service_tests import Result, Verdict, try_service


@register
class CashfreeProvider(Provider):
    name, label = "cashfree", "Cashfree"
    bills = True
    required_settings = ("CASHFREE_CLIENT_ID", "CASHFREE_CLIENT_SECRET")

    def is_test(self) -> bool:
        return settings.CASHFREE_TEST

    def order(self, order: Order) -> StoreAnswer:
        task = order.task
        assert task.pan
        assert task.birth_date
        result = cashfree().verify_pan(
            verification_id=order.pk.hex, pan=task.pan, name=task.name, birth_date=task.birth_date
        )

        outcome, finding = judge(result)  # in English, since no turn is open

        def store(turn: Turn, order: Order) -> None:
            order.provider_reference, order.provider_status = result.reference_id, result.pan_status
            order.save()
            for check in task.all_checks.undecided().filter(round=order.round, provider=self.name):
                decide_check(
                    check, outcome, finding, by=gettext_noop("Cashfree, against the Income Tax Department's records")
                )

        return store

    def cannot_check(self, kind: str) -> str:
        return "" if kind == IDENTITY_KIND else "checks only PANs"

    def looks_up_gstins(self) -> bool:
        return bool(settings.CASHFREE_CLIENT_ID)

    def look_up_gstin(self, gstin: str) -> GstRegistration | None:
        return cashfree().look_up_gstin(gstin)

    def setting_problems(self) -> Iterator[str]:
        try:
            cashfree()
        except ValueError as error:
            yield f"CASHFREE_PUBLIC_KEY or CASHFREE_BASE_URL is wrong: {error}"

    def self_test(self) -> Iterator[Result]:
        if settings.CASHFREE_CLIENT_ID:
            yield try_service(self.label, cashfree().check_credentials)
        else:
            yield Result(self.label, Verdict.NOT_SET_UP)


@register
class CashfreeEmployment(Provider):
    """Adds evidence to the employment checks that staff make. It decides none."""

    name, label = "cashfree_employment", gettext_lazy("Cashfree's employment records")
    notice = gettext_lazy("Cashfree looks up your recent employment in the provident fund's (EPFO) records for us.")
    needs_phone = True

    def is_test(self) -> bool:
        return settings.CASHFREE_TEST

    def assists(self, task: Task) -> bool:
        is_wanted = settings.CASHFREE_EMPLOYMENT and KIND in task.check_kinds
        return is_wanted and provider_for(task, KIND) in (STAFF, SANDBOX)

    def start(self, turn: Turn) -> None:
        turn.enqueue("bgv.look_up_employment", round=turn.conversation.task.round)

    def cannot_check(self, kind: str) -> str:
        return "only adds evidence, through CASHFREE_EMPLOYMENT"

    def setting_problems(self) -> Iterator[str]:
        if settings.CASHFREE_EMPLOYMENT and not (settings.CASHFREE_CLIENT_ID and settings.CASHFREE_CLIENT_SECRET):
            yield "CASHFREE_EMPLOYMENT needs CASHFREE_CLIENT_ID and CASHFREE_CLIENT_SECRET."


def judge(result: PanResult) -> tuple[Outcome, str]:
    if not result.is_valid:
        return Outcome.MAJOR_DISCREPANCY, _("The tax records hold no valid PAN with this number.")
    if result.pan_status not in ("E", ""):
        return Outcome.MAJOR_DISCREPANCY, _("The tax records flag this PAN (status %s).") % result.pan_status
    if result.birth_date_matches is False:
        return Outcome.MAJOR_DISCREPANCY, _("The PAN is valid, but the tax records give another birth date.")
    if result.name_matches is False:
        return Outcome.MINOR_DISCREPANCY, _(
            "The PAN is valid and the birth date matches, but the name does not. "
            "The name in the tax records can differ from the one on the card."
        )
    if not result.is_clear:
        return Outcome.UNABLE_TO_VERIFY, _("The PAN is valid, but the tax records did not confirm whose it is.")
    if result.aadhaar_is_linked is False:
        return Outcome.VERIFIED, _(
            "The PAN is valid, and the name and birth date match the tax records. "
            "It is not linked to Aadhaar, which can affect tax deductions but is no sign of fraud."
        )
    return Outcome.VERIFIED, _("The PAN is valid, and the name and birth date match the tax records.")
