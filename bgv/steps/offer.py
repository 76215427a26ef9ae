from django.urls import reverse
from django.utils.translation import gettext as _

from bgv.money import format_amount
from bgv.payments.tax import RATE
from bgv.steps.opening import task_on_offer
from chat.offers import Offer
from chat.replies import link
from core.operator import get_operator


def describe_offer() -> Offer:
    """From the terms that a verification would get if it began now."""
    task, links = task_on_offer(), [link(_("See a sample report"), reverse("bgv:sample-report"))]
    if task is None:
        closed = _("It cannot be bought in this chat at present. If an employer has invited you, use their link.")
        return Offer(note=closed, links=links, is_open=False)
    price = _("%(price)s, including %(rate)d%% GST") if get_operator().gstin else _("%(price)s. We charge no GST")
    terms = [
        (_("Checks"), task.checks_in_words),
        (_("Price"), price % {"price": format_amount(task.price), "rate": RATE}),
        (_("Report in"), _("%s from payment") % task.turnaround),
    ]
    if task.simulated:
        return Offer(terms, _("Here it is simulated: no money is taken and nothing is really checked."), links)
    return Offer(terms, _("If an employer has invited you, use the link in their invitation instead."), links)
