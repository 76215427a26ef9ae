"""What people ask before they hand over a card. The turn offers the upload again afterwards."""

import re

from django.utils.translation import gettext as _

from bgv.models import Task
from bgv.money import format_amount

PRICE = re.compile(r"\b(how much(?! (time|longer))|costs?|price|fees?|charges?|is (it|this) free|paisa|paise)\b")
SAFETY = re.compile(r"\b(safe|secure|privacy|misused?|who (can|will) see)\b")
OTHER_ID = re.compile(r"\b(aa?dhaa?r|passport|voter id|driving licen[cs]e)\b")
NO_CARD = re.compile(r"\b(no|without|lost|(don'?t|do not) have)( a| my| the)? pan\b|\bpan( card)? nahi")


def answer_to(words: str, task: Task) -> str:
    """One true sentence, or nothing if the words ask none of these."""
    if NO_CARD.search(words):
        return _("I can't go on without a PAN. If you have one but not the card, your e-PAN PDF works too.")
    if OTHER_ID.search(words):
        return _("Only a PAN card or an e-PAN will do here, and we never accept Aadhaar.")
    if SAFETY.search(words):
        return _(
            "Your PAN, date of birth and documents are stored encrypted. "
            "The notice says who gets them and for how long, and you can withdraw your consent at any time."
        )
    return about_price(task) if PRICE.search(words) else ""


def about_price(task: Task) -> str:
    if task.is_paid:
        return _("It is paid for, so there is nothing for you to pay.")
    answer = _("It costs %s, tax included, and you pay only after giving your details.") % format_amount(task.price)
    return answer + " " + _("This payment is simulated: no money is taken.") if task.simulated else answer
