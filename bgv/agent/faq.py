"""What people ask before they have paid. The turn returns to its own question afterwards."""

import re

from django.utils.translation import gettext as _

from bgv.agent.summaries import refund_terms
from bgv.models import Task
from bgv.money import format_amount
from bgv.states import State

NO_CARD = re.compile(r"\b(no|without|lost|(don'?t|do not) have)( a| my| the)? pan\b|\bpan( card)? nahi")
OTHER_ID = re.compile(r"\b(aa?dhaa?r|passport|voter id|driving licen[cs]e)\b")
SAFETY = re.compile(r"\b(safe|secure|privacy|misused?)\b")
WHO = re.compile(r"\bwho( is|'s| has)? (ask|request)|\b(who|employer|company|hr|they)( can| will)? (sees?|gets?)\b")
FOR_ANOTHER = re.compile(r"\b(verify|check|bgv (of|for))( an?| my| our)?( new)? (employee|hire|candidate|staff)s?\b")
LATER = re.compile(r"\b(later|tomorrow|another time|baad me\w*)\b")
CONTACTING = re.compile(r"\b(will|would|do) (you|u|they) (call|contact|ask|inform)\b.*\b(employer|company|boss|hr)\b")
SCOPE = re.compile(r"\b(what|which)( all| checks?)? (will|do|are|is)\b.*\b(check(ed)?|verif(y|ied)|included)\b")
REFUND = re.compile(r"\b(refund\w*|money back|[vw]apas)\b")
PAYING = re.compile(r"\b(how much(?! (time|longer))|costs?|price|fees?|charges?|is (it|this) free|pais[ae]|pay|upi)\b")


def answer_to(words: str, task: Task) -> str:
    """The answer, or nothing if the words ask none of these."""
    wants_card = task.state == State.PAN_UPLOAD_REQUESTED
    if wants_card and NO_CARD.search(words):
        return _("I can't go on without a PAN. If you have one but not the card, your e-PAN PDF works too.")
    if wants_card and OTHER_ID.search(words):
        return _("Only a PAN card or an e-PAN will do here, and we never accept Aadhaar.")
    if wants_card and FOR_ANOTHER.search(words) and not task.requester:
        return _(
            "Each person must consent and give their own card, so please don't upload someone else's. "
            "To invite your hires, type set up my company."
        )
    if CONTACTING.search(words) and any(each.who_is_contacted for each in task.types):
        return " ".join(str(each.who_is_contacted) for each in task.types if each.who_is_contacted)
    if SCOPE.search(words):
        return _("The checks are: %s.") % ", ".join(str(each.label) for each in task.types)
    if WHO.search(words):
        return about_sharing(task)
    if SAFETY.search(words):
        return _(
            "Your PAN, date of birth and documents are stored encrypted. "
            "The notice says who gets them and for how long, and you can withdraw your consent at any time."
        )
    if REFUND.search(words):
        return about_refunds(task)
    if PAYING.search(words) and task.state != State.AWAITING_PAYMENT:  # whose own question gives the price
        return about_paying(task)
    return _("You can leave and come back to this page: what you have sent is saved.") if LATER.search(words) else ""


def about_sharing(task: Task) -> str:
    checkers = _("Our staff and those who make the checks see your details, as the notice says.")
    if not task.requester:
        return checkers + " " + _("Your report goes only to you.")
    shared = _("%s asked for this, and sees your progress and your report, with the PAN masked, but never this chat.")
    return shared % task.requester + " " + checkers


def about_paying(task: Task) -> str:
    if task.is_paid:
        return _("It is paid for, so there is nothing for you to pay.")
    price = _("It costs %s, tax included.") % format_amount(task.price)
    if task.simulated:
        return price + " " + _("This payment is simulated: no money is taken.")
    return price + " " + _("You pay after giving your details, on a page that lists the ways to pay.")


def about_refunds(task: Task) -> str:
    if task.is_prepaid:
        return _("You have nothing to pay, so there is nothing to refund to you.")
    return refund_terms(task) + " " + _("A refund goes back to where the money came from.")
