"""Typed text. Details come through forms, and neither consent nor payment can be given in words."""

import re

from django.utils.translation import gettext as _

from bgv.agent import faq
from bgv.agent.actions import open_dispute, try_again
from bgv.agent.summaries import cancel_warning
from bgv.checks.answers import answer_question
from bgv.checks.results import open_question
from bgv.payments.checkout import queue_payment_sync
from bgv.registry import check_types
from bgv.states import REPORTED, State
from bgv.steps import card, details
from bgv.steps.consent import has_consent
from bgv.steps.ending import withdraw_consent
from bgv.steps.opening import open_task
from bgv.steps.payment import current_payment, pay_or_start_checks
from bgv.steps.requested import may_refuse, refuse_consent
from chat.intents import Command, read_command, read_yes_no
from chat.models import Conversation
from chat.replies import postback, quick_replies
from chat.turns import Turn

# The whole message must be the wish, so that "how do I withdraw consent?" and "don't withdraw it" end nothing.
WITHDRAWAL = re.compile(
    r"(please )?(i (hereby |want to |wish to |would like to |am )?|i'd like to |i'm )?"
    r"((withdraw|revoke|retract|cancel)(ing)?|withdrawing|revoking|take back) (my |the |all )?consent"
    r"( (now|please|immediately|for this|(for|to) (this|the|my) (verification|check|bgv)))*"
    r"|i (no longer|do not|don't) consent( any ?more)?|consent withdrawn"
)
SECOND_THOUGHTS = re.compile(r"\b(withdr[ae]w|revok|retract|cancel|remov|tak\w+ back).{0,40}\bconsent\b")
REFUSAL = re.compile(r"(no )?i (decline|refuse)( (to )?consent)?")
DISPUTE = re.compile(r"\b(dispute|wrong|incorrect|inaccurate|mistake|disagree|not (right|correct|true))\b")
TYPING = re.compile(r"\b(type|manual|manually)\b")
ANOTHER_PICTURE = re.compile(r"\b(retake|re-?upload|upload again|another (file|photo|picture))\b")
ANOTHER_CODE = re.compile(r"\b(resend|(new|no|(didn'?t|not) (get|received?))( the| a| any)? (code|otp))\b")
CHANGE = re.compile(r"\b(change|edit|update|fix|wrong|incorrect|mistake|typo|correct (my|the)|not correct)\b")
# A change must name a detail, or "my payment went wrong" would reopen every form.
IDENTITY_DETAILS = r"\b(details?|name|pan|e-?mail|mobile|phone|birth|dob)\b|^(change|edit)( it)?$"
AGAIN = re.compile(r"\b(retry|again)\b")
PAID = re.compile(r"\b(paid|deducted|debited|kar diya|done|successful)\b")
BEFORE_PAYING = (State.PAN_UPLOAD_REQUESTED, State.PAN_UPLOADED, State.AWAITING_PAYMENT)
CODE = re.compile(r"(?<!\d)\d{3} ?\d{3}(?!\d)")
MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
DAY = r"\d\d?(st|nd|rd|th)?"
IN_FIGURES = r"\d{1,4}[-/.]\d\d?[-/.]\d{2,4}|\d\d ?\d\d ?(19|20)\d\d"
IN_WORDS = rf"({DAY}[- ]?{MONTH}|{MONTH} {DAY})[-, ]{{0,2}}\d{{4}}"
DATE = re.compile(rf"\b({IN_FIGURES}|{IN_WORDS})\b", re.IGNORECASE)
BIRTH = re.compile(r"\b(birth\w*|born|d\.?o\.?b)\b", re.IGNORECASE)


def plain(text: str) -> str:
    return " ".join(text.casefold().replace("’", "'").replace(",", " ").split()).strip(".!'\"“”‘ ")


def hide_birth_date(turn: Turn) -> None:
    """Messages are not encrypted. While the card and its details are being taken, any date is likely to be that one."""
    text = turn.message.text if turn.message else ""
    is_likely = turn.conversation.state in (State.PAN_UPLOAD_REQUESTED, State.PAN_UPLOADED) or BIRTH.search(text)
    if turn.message and is_likely and DATE.search(text):
        turn.message.text = DATE.sub("XX/XX/XXXX", text)
        turn.say(_("I've hidden the date in your message. Please give a date of birth only in a form."))


def exercise_rights(turn: Turn, text: str) -> bool:
    words = plain(text)
    if (WITHDRAWAL.fullmatch(words) or REFUSAL.fullmatch(words)) and awaits_consent(turn.conversation):
        refuse_consent(turn)
    elif WITHDRAWAL.fullmatch(words):
        withdraw_consent(turn)
    elif turn.conversation.state in REPORTED and DISPUTE.search(words) and not is_for_staff(turn, text):
        open_dispute(turn)
    else:
        return False
    return True


def hear_ahead_of_help(turn: Turn, text: str) -> bool:
    """Takes "otp 123456" and "is my data safe?", which the commands would read as calls for help."""
    conversation, words = turn.conversation, plain(text)
    if conversation.taken_by_id or conversation.state not in BEFORE_PAYING:
        return False
    if read_command(text, answering=False) not in (None, Command.HELP, Command.STATUS):
        return False
    awaits_code = conversation.state == State.PAN_UPLOADED and conversation.task.to_collect[:1] == [details.EMAIL]
    if awaits_code and (code := CODE.search(words)):
        details.confirm_email(turn, code[0])
    elif awaits_code and ANOTHER_CODE.search(words):
        details.resend_email_code(turn)
    elif conversation.state == State.AWAITING_PAYMENT and PAID.search(words):
        hear_about_payment(turn, words)
    elif answer := faq.answer_to(words, conversation.task):
        turn.acknowledge(answer)
    else:
        return False
    return True


def is_for_staff(turn: Turn, text: str) -> bool:
    return bool(turn.conversation.taken_by_id) or read_command(text, answering=False) == Command.HUMAN


def awaits_consent(conversation: Conversation) -> bool:
    return conversation.state == State.PAN_UPLOAD_REQUESTED and may_refuse(conversation.task)


def awaits_answer(conversation: Conversation) -> bool:
    return conversation.state == State.VERIFICATION_IN_PROGRESS and open_question(conversation.task) is not None


def hear(turn: Turn, text: str) -> None:
    words = plain(text)
    match turn.conversation.state:
        case State.INIT:
            open_task(turn)
        case _ if SECOND_THOUGHTS.search(words) and has_consent(turn.conversation):
            offer_withdrawal(turn)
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


def offer_withdrawal(turn: Turn) -> None:
    text = _("You can withdraw your consent at any time. We then stop at once, and it cannot be undone.")
    text = f"{text} {cancel_warning(turn.conversation.task)}".strip()
    choices = postback(_("Withdraw my consent"), "withdraw_consent"), postback(_("No, keep going"), "keep_going")
    turn.offer(quick_replies(text, *choices))


def detail_to_change(words: str) -> str:
    patterns = {details.IDENTITY: IDENTITY_DETAILS} | {kind: each.typed_as for kind, each in check_types.items()}
    named = (step for step, pattern in patterns.items() if pattern and re.search(pattern, words))
    return next(named, "") if CHANGE.search(words) else ""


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
    shortcuts = check_types[step].shortcuts if step in check_types else ()
    if shortcut := next((each for each in shortcuts if re.search(each.typed_as, words)), None):
        details.make_claim(turn, step, shortcut.claim)
    elif ANOTHER_PICTURE.search(words):
        card.retake_card(turn)
    elif (detail := detail_to_change(words)) != step and detail in (details.IDENTITY, *task.claims):
        details.go_back_to(turn, detail)
    elif step == details.IDENTITY:
        turn.acknowledge(_("Please use the form: check each field, add your email, then press These are correct."))
    else:
        turn.acknowledge(_("Please use the form: it keeps your details out of the chat."))


def hear_about_payment(turn: Turn, words: str) -> None:
    payment = current_payment(turn.conversation.task)
    if detail_to_change(words):
        details.change_details(turn)
    elif payment is None:
        pay_or_start_checks(turn)
    elif payment.is_payable:
        queue_payment_sync(payment)
        if PAID.search(words):
            turn.acknowledge(_("No payment has reached us yet. If you have just paid, it will show here in a moment."))
