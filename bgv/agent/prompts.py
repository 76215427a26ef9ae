"""What the person is offered at each point. It follows from the stored state alone, so it can always be repeated."""

from django.urls import reverse
from django.utils.translation import gettext as _

from bgv.agent import waiting
from bgv.agent.contact import contact_buttons, describe_permissions
from bgv.agent.shortcuts import shortcut_buttons
from bgv.agent.summaries import LOOK_HERE, refund_terms, refusal_question
from bgv.checks.answers import question_to_answer
from bgv.evidence.location import location_offer
from bgv.memory import VerificationMemory
from bgv.models import Payment, Task
from bgv.models.slots import Slot
from bgv.money import format_amount, format_price
from bgv.reports.content import show_day
from bgv.states import REPORTED, State
from bgv.steps.card import locked_card, may_keep_card
from bgv.steps.details import EMAIL, IDENTITY, may_keep_details
from bgv.steps.ending import needs_staff
from bgv.steps.payment import current_payment, must_ask_state
from bgv.steps.requested import may_refuse
from chat.email_codes import shown_code
from chat.models import Conversation
from chat.replies import Button, Reply, buttons, form, link, modal, postback, quick_replies


def prompt(conversation: Conversation, possible_answer: str = "") -> Reply:
    if waiting.awaits_reply(conversation):
        earlier = [report_button(conversation.task)] if conversation.state in REPORTED else []
        return waiting.ask_for_reply(conversation.task, *earlier)
    match conversation.state:
        case State.INIT:
            return Reply(_("I'm sorry, background verification is not set up here yet."))
        case State.PAN_UPLOAD_REQUESTED:
            return ask_for_card(conversation.task)
        case State.PAN_UPLOADED:
            return ask_for_details(conversation.task)
        case State.AWAITING_PAYMENT:
            return ask_for_payment(conversation.task)
        case State.PAYMENT_COMPLETED if conversation.task.awaits_start:
            return Reply(_("That's everything. Your checks begin when %s starts them.") % conversation.task.requester)
        case State.PAYMENT_COMPLETED:
            return Reply(_("I'm ordering your checks."))
        case State.VERIFICATION_IN_PROGRESS:
            return report_progress(conversation.task, possible_answer)
        case State.REPORT_READY | State.COMPLETED:
            return offer_report(conversation.task)
        case State.ERROR:
            return explain_failure(conversation.task)
    return offer_new_start(conversation)


def offer_new_start(conversation: Conversation) -> Reply:
    text = _("This verification is cancelled.")
    if hasattr(conversation, "task") and conversation.task.requester:
        text += " " + _(
            "If %(requester)s still needs one, ask them for a new link. "
            "One that you start here is your own: you would pay for it, and they would not get it."
        ) % {"requester": conversation.task.requester}
    return quick_replies(text, postback(_("Start a new one"), "restart"))


def ask_for_card(task: Task) -> Reply:
    failed = VerificationMemory(task.conversation).reading_failed
    typing = [postback(_("Type the details"), "type_details")] if failed else []
    if task.conversation.work_id and task.id_type != Task.IdType.PAN:
        return Reply(_("I'm looking at your document…"))
    if task.conversation.work_id:
        return buttons(_("I'm reading your card…"), *typing) if typing else Reply(_("I'm reading your card…"))
    refusing = [refusal_button(task)] if may_refuse(task) else []
    if task.partner_id and refusing:
        text = _("First I need your consent. Nothing is checked without it.")
        return modal(text, "consent", _("Read the notice"), *refusing)
    if locked_card(task):
        text = _("This PDF is locked. An e-PAN opens with its holder's date of birth, so what is yours?")
        return form(text, "unlock_card", postback(_("Use another file"), "another_file"), *typing)
    if failed:
        text = _("You can try another picture, or type the details.")
    elif task.accepts_other_id:
        text = _("Please upload your PAN card, voter ID, driving licence or passport. Not Aadhaar.")
        text = text if task.consent else _("First I need your consent.") + " " + text
    elif task.partner_id:
        text = _("Please upload your PAN card. If %s has it, you can wait for them to send it.") % task.requester
    elif task.consent:
        text = _("Please upload your PAN card.")
    else:
        text = _("First I need your consent, and a photo or PDF of your PAN card.")
    going_back = [postback(_("Keep what I gave"), "keep_card")] if may_keep_card(task) else []
    label = _("Upload identity document") if task.accepts_other_id else _("Upload PAN card")
    by_phone = link(_("Use my phone's camera"), reverse("bgv:use-phone", args=[task.conversation_id]))
    return modal(text, "pan_upload_modal", label, *going_back, *typing, by_phone, *refusing)


def refusal_button(task: Task) -> Button:
    return postback(_("I don't consent"), "refuse_consent", confirm=refusal_question(task))


def ask_for_details(task: Task) -> Reply:
    if task.conversation.work_id:
        return Reply(_("I'm looking at your document…"))
    if must_ask_state(task):
        text = _("Which state do you live in? GST rules need it on your invoice. It does not change the price.")
        return form(text, "billing_state", postback(_("Change my details"), "choose_detail"))
    if not task.to_collect:
        return Reply(_("That's everything. I'm getting your payment link…"))
    step = task.to_collect[0]
    going_back = [postback(_("Never mind"), "keep_details")] if may_keep_details(task) else []
    if step == IDENTITY:
        return form(ask_for_identity(task), "identity", *going_back, postback(_("Upload again"), "retake"))
    if step == EMAIL:
        return ask_for_code(task)
    return ask_for_claim(task, Slot.from_key(step), going_back)


def ask_for_claim(task: Task, slot: Slot, going_back: list[Button]) -> Reply:
    check_type, count = slot.type, task.counts[slot.kind]
    text = str(check_type.question if slot.number == 1 else check_type.next_question)
    shortcuts = shortcut_buttons(task, slot)
    if count > 1:
        text += " " + _("(%(number)d of up to %(count)d)") % {"number": slot.number, "count": count}
    if task.simulated and check_type.sample_claim:
        shortcuts.append(postback(_("Use sample details"), "sample_claims"))
    return form(text, slot.kind, *going_back, *shortcuts, postback(_("Change my details"), "choose_detail"))


def ask_for_identity(task: Task) -> str:
    if task.has_identity:
        return _("Please check your details, and change what is wrong.")
    if task.id_type != Task.IdType.PAN:
        return _("Please type your details as they are on the document.")
    if not task.reading:
        return _("Please type your details as they are on the card.")
    names = {"pan": _("the number"), "name": _("the name"), "birth_date": _("the date of birth")}
    if unread := [name for field, name in names.items() if field not in task.reading]:
        return _("I couldn't read %s, so please fill that in and check the rest.") % _(" or ").join(unread)
    return _("Here is what I read. Please check it against your card, above all each character of the number.")


def ask_for_code(task: Task) -> Reply:
    text = _("Please enter the code that I sent to %s.") % task.email
    if code := shown_code(task.conversation):
        text += " " + _("This is the sandbox, so here it is: %s") % code
    others = postback(_("Send a new code"), "resend_code"), postback(_("Change email"), "change_email")
    return form(text, "email_code", *others)


def ask_for_payment(task: Task) -> Reply:
    payment, change = current_payment(task), postback(_("Change my details"), "choose_detail")
    if payment is None:
        return buttons(_("Your payment link is no longer valid."), postback(_("Get a new link"), "new_link"), change)
    if not payment.is_payable:
        return Reply(_("I'm getting your payment link…"))
    terms = {"price": format_price(payment.amount), "turnaround": task.turnaround}
    text = _("The verification costs %(price)s, and takes %(turnaround)s.") % terms
    text += " " + refund_terms(task)
    if task.simulated:
        text += " " + _("This payment is simulated: no money is taken.")
    return buttons(text, pay_now_button(payment), change)


def pay_now_button(payment: Payment) -> Button:
    return link(_("Pay Now · %s") % format_amount(payment.amount), payment.url)


def report_progress(task: Task, possible_answer: str) -> Reply:
    if task.conversation.work_id:
        return Reply(_("I'm looking at your document…"))
    if waiting.awaits_answer(task.conversation):
        return waiting.ask_for_answer(task, possible_answer)
    about_location, offered = location_offer(task)
    told = [describe_progress(task) + about_location, describe_permissions(task), waiting.describe_waits(task)]
    text, choices = "\n\n".join(filter(None, told)), [*offered, *contact_buttons(task)]
    if question_to_answer(task):
        return modal(text, "answer", _("Add to my answer"), *choices)
    return buttons(text, *choices) if choices else Reply(text)


def describe_progress(task: Task) -> str:
    if task.is_overdue and task.has_no_email:
        return _("Your checks are still under way.") + " " + str(LOOK_HERE)
    if task.is_overdue:
        return _("Your checks are still under way. I'll tell you here and by email as soon as they are done.")
    assert task.due_at
    if task.has_no_email:
        text = _("Your checks are under way. Expect your report by %s.") + " " + str(LOOK_HERE)
    else:
        text = _("Your checks are under way. Expect your report by %s: I'll tell you here and by email.")
    simulated = " " + _("Simulated checks usually take only a few seconds.") if task.simulated else ""
    refund = " " + refund_terms(task) if task.receipt else ""
    return text % show_day(task.due_at) + simulated + refund


def report_button(task: Task) -> Button:
    return link(_("View Report"), reverse("bgv:report", args=[task.conversation_id]))


def offer_report(task: Task) -> Reply:
    if task.state == State.COMPLETED:
        text = _("Your verification is complete. You can come back to the report here at any time.")
    else:
        text = _("Your simulated report is ready.") if task.simulated else _("Your report is ready.")
    disputing = [postback(_("Dispute the report"), "open_dispute")] if task.consent else []
    if task.disputes.open().exists():
        disputing.append(postback(_("Take back a dispute"), "choose_dispute"))
    return buttons(text, report_button(task), *disputing)


def explain_failure(task: Task) -> Reply:
    safe = " " + _("Your payment is safe and still counts.") if task.is_paid else ""
    if needs_staff(task):
        return Reply(_("Your checks are held up on our side. Our staff will look into it.") + safe)
    choices = postback(_("Try again"), "retry"), postback(_("Start over"), "restart"), postback(_("Cancel"), "cancel")
    failed = (
        _("I couldn't order your checks just now.") if task.is_paid else _("I couldn't get a payment link just now.")
    )
    return buttons(failed + safe, *choices)
