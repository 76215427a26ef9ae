"""Typed text. Details come through forms, and neither consent nor payment can be given in words."""

import re

from django.utils.translation import gettext as _

from bgv.agent.actions import declare_no_employer, try_again
from bgv.agent.prompts import dispute_form
from bgv.checks.answers import answer_question
from bgv.checks.results import open_question
from bgv.models import CheckKind
from bgv.payments.checkout import current_payment, queue_payment_sync, request_payment
from bgv.states import REPORTED, State
from bgv.steps import card, details
from bgv.steps.ending import withdraw_consent
from bgv.steps.opening import open_task
from bgv.steps.requested import may_refuse, refuse_consent
from chat.intents import read_yes_no
from chat.models import Conversation
from chat.turns import Turn

# The whole message must be the wish, so that "how do I withdraw consent?" and "don't withdraw it" end nothing.
WITHDRAWAL = re.compile(
    r"(please )?(i (hereby |want to |wish to |would like to |am )?|i'd like to |i'm )?"
    r"((withdraw|revoke|retract|cancel)(ing)?|withdrawing|revoking|take back) (my |the |all )?consent"
    r"( (now|please|immediately|for this|(for|to) (this|the|my) (verification|check|bgv)))*"
    r"|i (no longer|do not|don't) consent( any ?more)?|consent withdrawn"
)
REFUSAL = re.compile(r"(no )?i (decline|refuse)( (to )?consent)?")
DISPUTE = re.compile(r"\b(dispute|wrong|incorrect|inaccurate|mistake|disagree|not (right|correct|true))\b")
NO_EMPLOYER = re.compile(r"\b(fresher|first job|never worked|no (previous |prior |past )?(employer|job|experience))\b")
TYPING = re.compile(r"\b(type|manual|manually)\b")
ANOTHER_PICTURE = re.compile(r"\b(retake|re-?upload|upload again|another (file|photo|picture))\b")
ANOTHER_CODE = re.compile(r"\b(resend|new code|(no|didn't get|did not get|not received)( the| a| any)? code)\b")
CHANGE = re.compile(r"\b(change|edit|correct|fix|wrong)\b")
AGAIN = re.compile(r"\b(retry|again)\b")
CODE = re.compile(r"(?<!\d)\d{3} ?\d{3}(?!\d)")


def plain(text: str) -> str:
    return " ".join(text.casefold().replace("’", "'").replace(",", " ").split()).rstrip(".!")


def exercise_rights(turn: Turn, text: str) -> bool:
    words = plain(text)
    if (WITHDRAWAL.fullmatch(words) or REFUSAL.fullmatch(words)) and awaits_consent(turn.conversation):
        refuse_consent(turn)
    elif WITHDRAWAL.fullmatch(words):
        withdraw_consent(turn)
    elif turn.conversation.state in REPORTED and DISPUTE.search(words):
        turn.offer(dispute_form())
    else:
        return False
    return True


def awaits_consent(conversation: Conversation) -> bool:
    return conversation.state == State.PAN_UPLOAD_REQUESTED and may_refuse(conversation.task)


def awaits_answer(conversation: Conversation) -> bool:
    return conversation.state == State.VERIFICATION_IN_PROGRESS and open_question(conversation.task) is not None


def hear(turn: Turn, text: str) -> None:
    words = plain(text)
    match turn.conversation.state:
        case State.INIT:
            open_task(turn)
        case State.PAN_UPLOAD_REQUESTED:
            hear_about_card(turn, words)
        case State.PAN_UPLOADED if turn.conversation.task.to_collect:
            hear_about_details(turn, words)
        case State.AWAITING_PAYMENT:
            hear_about_payment(turn, words)
        case State.VERIFICATION_IN_PROGRESS if awaits_answer(turn.conversation):
            is_small_talk = words.endswith("?") or read_yes_no(text) is not None or len(words.split()) < 2
            if turn.saw_current_step and not is_small_talk:
                answer_question(turn, text)
        case State.ERROR if AGAIN.search(words) or read_yes_no(text):
            try_again(turn)


def hear_about_card(turn: Turn, words: str) -> None:
    if TYPING.search(words):
        card.type_card_details(turn)
    elif ANOTHER_PICTURE.search(words) and card.locked_card(turn.conversation.task):
        card.drop_locked_card(turn)
    elif turn.conversation.task.consent is None:
        turn.acknowledge(_("The button below opens the notice, where you can consent."))


def hear_about_details(turn: Turn, words: str) -> None:
    task = turn.conversation.task
    step = task.to_collect[0]
    if step == details.EMAIL and (code := CODE.search(words)):
        details.confirm_email(turn, code[0])
    elif step == details.EMAIL and ANOTHER_CODE.search(words):
        details.resend_email_code(turn)
    elif step == CheckKind.EMPLOYMENT and NO_EMPLOYER.search(words):
        declare_no_employer(turn)
    elif ANOTHER_PICTURE.search(words):
        card.retake_card(turn)
    elif step != details.IDENTITY and CHANGE.search(words):
        details.correct_identity(turn)
    else:
        turn.acknowledge(_("Please use the form: it keeps your details out of the chat."))


def hear_about_payment(turn: Turn, words: str) -> None:
    payment = current_payment(turn.conversation.task)
    if CHANGE.search(words):
        details.change_details(turn)
    elif payment is None:
        request_payment(turn)
    elif payment.is_payable:
        queue_payment_sync(payment)
        turn.acknowledge(_("No payment has reached us yet. If you have just paid, it will show here in a moment."))
