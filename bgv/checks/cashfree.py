from collections.abc import Callable

from django.utils.translation import gettext as _

from bgv.adapters.cashfree import PanResult
from bgv.checks.results import decide_check
from bgv.models import Order, Outcome, Provider
from bgv.services import cashfree
from chat.turns import Turn


def order_from_cashfree(order: Order) -> Callable[[Turn, Order], None]:
    task = order.task
    assert task.pan
    assert task.birth_date
    result = cashfree().verify_pan(
        verification_id=order.pk.hex, pan=task.pan, name=task.name, birth_date=task.birth_date
    )

    def store(turn: Turn, order: Order) -> None:
        order.provider_reference, order.provider_status = result.reference_id, result.pan_status
        order.save()
        for check in task.all_checks.filter(round=order.round, provider=Provider.CASHFREE, outcome=""):
            decide_check(check, *judge(result), by=_("Cashfree, against the Income Tax Department's records"))

    return store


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
    finding = _("The PAN is valid, and the name and birth date match the tax records.")
    if result.aadhaar_is_linked is False:
        finding += " " + _("It is not linked to Aadhaar, which can affect tax deductions but is no sign of fraud.")
    return Outcome.VERIFIED, finding
