"""Status, help and the side panel."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from bgv.agent.shortcuts import name_shortcuts
from bgv.agent.waiting import awaits_reply
from bgv.checks.results import open_question
from bgv.checks.routing import assistants_for, providers_for
from bgv.models import Task
from bgv.money import format_amount
from bgv.registry import SANDBOX, providers
from bgv.reports.content import show_day
from bgv.reports.sharing import is_shared
from bgv.sources.requests import will_write_at_once
from bgv.states import REPORTED, State
from bgv.steps.consent import has_consent
from bgv.steps.details import IDENTITY
from bgv.steps.payment import must_ask_state
from chat.models import Conversation
from chat.replies import Fact

STATUS = {
    State.INIT: gettext_lazy("Your verification has not begun."),
    State.PAN_UPLOAD_REQUESTED: gettext_lazy("We need your PAN card."),
    State.PAN_UPLOADED: gettext_lazy("We are collecting the details to check."),
    State.AWAITING_PAYMENT: gettext_lazy("We have your details, and are waiting for your payment."),
    State.PAYMENT_COMPLETED: gettext_lazy("It is paid for, and your checks come next."),
    State.REPORT_READY: gettext_lazy("Your report is ready."),
    State.COMPLETED: gettext_lazy("Your verification is complete."),
    State.ERROR: gettext_lazy("Your verification is held up by a problem on our side."),
    State.CANCELLED: gettext_lazy("Your verification was cancelled."),
}
ABOUT_REPORT = gettext_lazy("View Report opens it, with a PDF to keep. If anything in it is wrong, you can dispute it.")
LOOK_HERE = gettext_lazy(
    "You gave no email, so please look at this chat every day. A checker may need more from you, "
    "and you would have 48 hours to reply to a major discrepancy."
)
GUIDANCE = {
    State.PAN_UPLOAD_REQUESTED: gettext_lazy(
        "Lay the card flat in good light and photograph the whole front, or use your e-PAN PDF. "
        "If I can't read it, you can type the details."
    ),
    State.PAN_UPLOADED: gettext_lazy(
        "Fill in each form as your documents have it. A proof makes a check quicker, even where it is optional."
    ),
    State.AWAITING_PAYMENT: gettext_lazy(
        "Pay Now opens the payment page, and I'll confirm here when the money arrives. "
        "If a payment fails, use the same button again. Anything paid twice is refunded."
    ),
    State.VERIFICATION_IN_PROGRESS: gettext_lazy(
        "You can close this page. If a checker needs more from you, I'll ask here and by email."
    ),
    State.REPORT_READY: ABOUT_REPORT,
    State.COMPLETED: ABOUT_REPORT,
}


def awaits_any_id(conversation: Conversation) -> bool:
    return conversation.state == State.PAN_UPLOAD_REQUESTED and conversation.task.accepts_other_id


def status(conversation: Conversation) -> str:
    if awaits_any_id(conversation):
        return _("We need your identity document.")
    if conversation.state != State.VERIFICATION_IN_PROGRESS:
        return str(STATUS[State(conversation.state)])
    task = conversation.task
    counts = {"done": task.checks.exclude(outcome="").count(), "all": task.checks.count()}
    progress = _("Checks finished: %(done)d of %(all)d.") % counts
    if awaits_reply(conversation):
        return progress + " " + _("A finding is waiting for your reply.")
    return progress + " " + _("A checker is waiting for your answer.") if open_question(task) else progress


def guidance(conversation: Conversation) -> str:
    advice = str(GUIDANCE.get(State(conversation.state)) or status(conversation))
    if awaits_any_id(conversation):
        advice = _("Lay the document flat in good light, and photograph the side or page with your name and photo.")
    if conversation.state == State.PAN_UPLOADED:
        until_last_form = _("You can change anything until you send the last form.")
        advice += " " + (until_last_form if conversation.task.is_paid else _("You can change anything until you pay."))
    if conversation.state == State.VERIFICATION_IN_PROGRESS and conversation.task.has_no_email:
        advice = str(LOOK_HERE)
    if has_consent(conversation):
        return advice + " " + _('To withdraw your consent, type "withdraw my consent".')
    return advice


def hint(conversation: Conversation) -> str:
    if awaits_reply(conversation):
        return _("Nothing was put on the report. You can reply in the form.")
    match conversation.state:
        case State.PAN_UPLOAD_REQUESTED if not has_consent(conversation):
            return _("The button below opens the notice, where you can consent.")
        case State.PAN_UPLOAD_REQUESTED:
            return _("Please give your card below: that keeps your details out of the chat.")
        case State.PAN_UPLOADED if conversation.task.to_collect[:1] == [IDENTITY]:
            return _("Please use the form: check each field, fill in what is missing, then press These are correct.")
        case State.PAN_UPLOADED if conversation.task.to_collect or must_ask_state(conversation.task):
            return _("Please use the form: it keeps your details out of the chat.") + name_shortcuts(conversation.task)
        case State.AWAITING_PAYMENT:
            return _("Please use the buttons below, to pay or to change a detail.")
        case State.VERIFICATION_IN_PROGRESS if open_question(conversation.task):
            return _("Nothing was sent to the checker. You can answer them in the form.")
    return ""


def refund_terms(task: Task) -> str:
    """Until when cancelling brings the price back, for the checkers that this task would have."""
    chosen = providers_for(task)
    if not task.is_refundable:
        return _("Work on your checks has begun, so cancelling brings no refund.")
    when = _("once %s starts the checks") % task.requester if task.awaits_start else _("as soon as you have paid")
    if not task.is_frozen and (billing := [str(providers[name].label) for name in chosen if providers[name].bills]):
        terms = _("We pay %(providers)s %(when)s, so cancelling after that brings no refund.")
        return terms % {"providers": _(" and ").join(billing), "when": when}
    if not task.is_frozen and (assistants_for(task) or will_write_at_once(task)):
        return _("Your checks begin %s, so cancelling after that brings no refund.") % when
    if SANDBOX in chosen:
        return _("Cancelling brings a full refund until the first check begins, which here takes seconds.")
    return _("Cancelling brings a full refund until a checker begins your first check, which can be at any time.")


def cancel_warning(task: Task) -> str:
    is_told = task.requester and task.state not in REPORTED
    told = _("%s would see that you cancelled, and you cannot undo it.") % task.requester if is_told else ""
    return " ".join(filter(None, [refund_warning(task), told]))


def refund_warning(task: Task) -> str:
    if task.state in REPORTED or task.receipt is None:
        return ""
    if task.is_refundable:
        return _("No check has begun yet, so your %s would be refunded.") % format_amount(task.receipt.balance)
    return _("Work on your checks has begun, so your %s would not be refunded.") % format_amount(task.receipt.balance)


def refusal_question(task: Task) -> str:
    if not task.requester:
        return _("Would you rather not consent? Nothing is checked without it.")
    return _("Decline this verification? %s will see that you declined, and you cannot undo it.") % task.requester


def withdrawal_question(task: Task) -> str:
    """What would become of the report and the money."""
    told = [_("You can withdraw your consent at any time, but you cannot undo that.")]
    if task.state in REPORTED:
        told.append(_("You would keep your report, but nobody else could open it here."))
        if is_shared(task):
            told.append(_("We cannot take back a copy that %s has already saved.") % task.requester)
        if task.disputes.open().exists():
            told.append(_("Your open dispute would be closed without an answer."))
        if task.receipt:
            told.append(_("Your %s would not be refunded.") % format_amount(task.receipt.balance))
    elif task.state != State.CANCELLED:
        told += [_("It would cancel this verification, and there would be no report."), refund_warning(task)]
    if task.requester:
        told.append(_("%s would see that you withdrew.") % task.requester)
    return " ".join(filter(None, [*told, _("Do you want to withdraw it?")]))


def known_facts(task: Task) -> list[Fact]:
    price = _("%s, paid") if task.is_paid else "%s"
    is_due = task.due_at and task.state == State.VERIFICATION_IN_PROGRESS
    facts: list[Fact] = [
        (_("Requested by"), task.requester),
        (_("Name"), task.name),
        (_("PAN"), task.masked_pan),
        (_("Email"), task.email if task.email_is_confirmed else ""),
        (_("Price"), "" if task.is_prepaid else price % format_amount(task.price)),
        (_("Report due"), show_day(task.due_at) if task.due_at and is_due else ""),
    ]
    return [fact for fact in facts if fact[1]]
