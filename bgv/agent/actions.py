from collections.abc import Callable, Collection
from functools import partial
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from bgv.agent import changes, contact, summaries, waiting
from bgv.forms.billing import StateForm
from bgv.forms.claims import ClaimForm
from bgv.forms.disputes import DisputeForm, WithdrawalForm
from bgv.forms.identity import CodeForm, ConsentForm, IdentityForm, UnlockForm, UploadForm
from bgv.models.slots import Slot
from bgv.registry import check_types
from bgv.reports import disputes
from bgv.states import REPORTED, State
from bgv.steps import card, details
from bgv.steps.consent import give_consent, has_consent
from bgv.steps.ending import needs_staff, resume_task, withdraw_consent
from bgv.steps.payment import check_payment, give_state, renew_link
from bgv.steps.requested import refuse_consent
from chat import replies
from chat.agents import Action, InWords
from chat.commands import refuse_stale_button
from chat.models import Conversation
from chat.replies import postback
from chat.turns import Turn

UPLOADING, COLLECTING, PAYING = [State.PAN_UPLOAD_REQUESTED], [State.PAN_UPLOADED], [State.AWAITING_PAYMENT]
BEGUN = [state for state in State if state not in (State.INIT, State.CANCELLED)]
UNREPORTED = [state for state in BEGUN if state not in REPORTED]
WITHDRAWING, REFUSING = ["consent/withdraw"], ["consent/refuse"]
NEVER_MIND = ["answer/keep_going", "change/never_mind"]


def is_asked_for(step: str, conversation: Conversation) -> bool:
    return conversation.state == State.PAN_UPLOADED and conversation.task.to_collect[:1] == [step]


awaits_code = partial(is_asked_for, details.EMAIL)


def awaits_consent(conversation: Conversation) -> bool:
    return conversation.state == State.PAN_UPLOAD_REQUESTED and not has_consent(conversation)


def lacks_email(conversation: Conversation) -> bool:
    """Once a code is awaited, "no email" means that it has not come."""
    is_ahead = conversation.state in UPLOADING or is_asked_for(details.IDENTITY, conversation)
    return is_ahead and not conversation.task.email_is_confirmed


def has_contact_choice(conversation: Conversation) -> bool:
    """While a checker or a finding waits, "you can call HR" may be meant as the answer."""
    is_asked = waiting.awaits_answer(conversation) or waiting.awaits_reply(conversation)
    return bool(contact.contact_buttons(conversation.task)) and not is_asked


def consent(turn: Turn, form: ConsentForm) -> None:
    if form.cleaned_data.get("consent"):
        give_consent(turn, form.language)
        turn.acknowledge(_("Thank you."))
        turn.next_step()


def upload_card(turn: Turn, form: UploadForm) -> None:
    if form.cleaned_data.get("consent"):
        give_consent(turn, form.language)
    card.submit_card(turn, form.document, form.cleaned_data.get("id_type", ""))


def state_claim(turn: Turn, form: ClaimForm) -> None:
    details.make_claim(turn, form.slot, form.claim, form.document)


def try_again(turn: Turn) -> None:
    if needs_staff(turn.conversation.task):
        turn.acknowledge(_("Only our staff can take this up again."))
    else:
        resume_task(turn)


def explain_email(turn: Turn) -> None:
    if not IdentityForm(turn.conversation).fields["email"].required:
        turn.say(_("You need none: leave the email empty in your details. Your recovery code brings you back here."))
        return
    text = _(
        "This verification needs an email address of your own, to which we send a code. An Android phone usually has "
        "one already: look in its Gmail app, where you can also make one for free."
    )
    turn.say(replies.buttons(text, replies.person_button()))


def open_dispute(turn: Turn) -> None:
    if not disputes.refuse_without_consent(turn):
        text = _("I'm sorry that something looks wrong. Tell us, and our staff will review it.")
        turn.offer(replies.form(text, "dispute", postback(_("Never mind"), "keep_going")))


def choose_dispute(turn: Turn) -> None:
    if turn.conversation.task.disputes.open().exists():
        text = _("A dispute that you take back leaves your report, and gets no answer.")
        turn.offer(replies.form(text, "withdraw_dispute", postback(_("Never mind"), "keep_going")))
    else:
        turn.acknowledge(_("You have no open dispute."))


def show_report(turn: Turn) -> None:
    is_ready = turn.conversation.state in REPORTED
    turn.acknowledge(_("Here it is, with a PDF on its page.") if is_ready else _("There is no report yet."))


def button(
    label: StrOrPromise, step: Callable[[Turn], None], states: Collection[str], in_words: InWords | None = None
) -> Action:
    return Action(label, lambda turn, form: step(turn), states, in_words=in_words)


def saying(question: StrOrPromise) -> Callable[[Conversation], StrOrPromise]:
    return lambda conversation: question


def take_shortcut(turn: Turn, kind: str, label: StrOrPromise, claim: dict[str, Any]) -> None:
    """It is said back, since it may have been typed in other words."""
    turn.acknowledge(_("I've noted “%s”.") % label)
    details.make_claim(turn, Slot(kind), claim)


def later_slot(conversation: Conversation) -> Slot | None:
    """The one being asked for, if it is not the first of its kind."""
    slot = details.asked_slot(conversation.task) if conversation.state == State.PAN_UPLOADED else None
    return slot if slot and slot.number > 1 else None


def name_no_more(turn: Turn) -> None:
    if slot := later_slot(turn.conversation):
        turn.acknowledge(_("I've noted “%s”.") % slot.type.no_more)
        details.make_claim(turn, slot, {})
    else:
        refuse_stale_button(turn)


def claim_actions() -> dict[str, Action]:
    """The form and the shortcuts of each check type."""
    actions = {}
    for kind, each in check_types.items():
        if each.form:
            actions[kind] = Action(each.answered, state_claim, COLLECTING, each.form)
        for shortcut in each.shortcuts:
            step = partial(take_shortcut, kind=kind, label=shortcut.label, claim=shortcut.claim)
            asked = partial(is_asked_for, kind)
            in_words = InWords(shortcut.examples, asked, is_weighty=True, question=saying(shortcut.question))
            actions[shortcut.action] = button(shortcut.label, step, COLLECTING, in_words)
    return actions


ACTIONS = {
    "consent": Action(gettext_lazy("Gave my consent"), consent, UPLOADING, ConsentForm),
    "refuse_consent": Action(
        gettext_lazy("I don't consent"),
        lambda turn, form: refuse_consent(turn),
        UPLOADING,
        is_a_right=True,
        in_words=InWords(
            [*REFUSING, *WITHDRAWING],
            awaits_consent,
            is_weighty=True,
            question=lambda conversation: summaries.refusal_question(conversation.task),
        ),
    ),
    "pan_upload_modal": Action(gettext_lazy("Uploaded my PAN card"), upload_card, UPLOADING, UploadForm),
    "unlock_card": Action(
        gettext_lazy("Gave my date of birth"),
        lambda turn, form: card.unlock_card(turn, form.cleaned_data["birth_date"]),
        UPLOADING,
        UnlockForm,
    ),
    "another_file": button(
        gettext_lazy("Use another file"),
        card.drop_locked_card,
        UPLOADING,
        InWords(["card/another"], lambda conversation: bool(card.locked_card(conversation.task))),
    ),
    "type_details": button(gettext_lazy("Type the details"), card.type_card_details, UPLOADING, InWords(["card/type"])),
    "keep_card": button(
        gettext_lazy("Keep what I gave"),
        card.keep_card,
        UPLOADING,
        InWords(NEVER_MIND, lambda conversation: card.may_keep_card(conversation.task)),
    ),
    "retake": button(gettext_lazy("Upload again"), card.retake_card, COLLECTING, InWords(["card/another"])),
    "identity": Action(
        gettext_lazy("Confirmed my details"),
        lambda turn, form: details.confirm_identity(turn, **form.cleaned_data),
        COLLECTING,
        IdentityForm,
    ),
    "email_code": Action(
        gettext_lazy("Entered the code"),
        lambda turn, form: details.confirm_email(turn, form.cleaned_data["code"]),
        COLLECTING,
        CodeForm,
    ),
    "resend_code": button(
        gettext_lazy("Send a new code"), details.resend_email_code, COLLECTING, InWords(["email/new_code"], awaits_code)
    ),
    "no_email": button(
        gettext_lazy("I have no email"), explain_email, [*UPLOADING, *COLLECTING], InWords(["email/none"], lacks_email)
    ),
    "change_email": button(gettext_lazy("Change email"), details.go_back_to, COLLECTING),
    "sample_claims": button(gettext_lazy("Use sample details"), details.use_sample_claims, COLLECTING),
    "no_more": button(
        gettext_lazy("There is no other"),
        name_no_more,
        COLLECTING,
        InWords(
            is_weighty=True,
            question=saying(gettext_lazy("Is there no other? Your report would say that you named none.")),
        ),
    ),
    "keep_details": button(
        gettext_lazy("Never mind"),
        details.keep_details,
        COLLECTING,
        InWords(NEVER_MIND, lambda conversation: details.may_keep_details(conversation.task)),
    ),
    "choose_contact": Action(
        gettext_lazy("Choose when to contact them"),
        contact.choose_contact,
        UNREPORTED,
        contact.ContactForm,
        in_words=InWords(["contact/choose"], has_contact_choice),
    ),
    "allow_contact": Action(
        gettext_lazy("Chose when they may be contacted"), contact.allow_contact, UNREPORTED, contact.AllowContactForm
    ),
    "choose_detail": button(gettext_lazy("Change my details"), changes.choose_detail, BEGUN),
    "change_details": Action(
        gettext_lazy("Change my details"), changes.change_details, changes.CHANGEABLE, changes.ChangeForm
    ),
    "billing_state": Action(
        gettext_lazy("Gave my state"),
        lambda turn, form: give_state(turn, form.cleaned_data["state"]),
        COLLECTING,
        StateForm,
    ),
    "check_payment": button(
        gettext_lazy("I have paid"),
        check_payment,
        [*BEGUN, State.CANCELLED],
        InWords(
            ["payment/made"],
            lambda conversation: hasattr(conversation, "task") and not waiting.awaits_answer(conversation),
        ),
    ),
    "new_link": button(gettext_lazy("Get a new link"), renew_link, PAYING, InWords(["payment/new_link", "retry"])),
    **waiting.ACTIONS,
    "show_report": button(gettext_lazy("Show my report"), show_report, BEGUN, InWords(["report/show"])),
    "open_dispute": button(
        gettext_lazy("Dispute the report"),
        open_dispute,
        REPORTED,
        InWords(
            ["report/dispute"],
            is_weighty=True,
            question=saying(
                gettext_lazy("If something in your report is wrong, you can dispute it. Would you like to?")
            ),
        ),
    ),
    "dispute": Action(
        gettext_lazy("Sent my dispute"),
        lambda turn, form: disputes.dispute_report(turn, form.cleaned_data["complaint"]),
        REPORTED,
        DisputeForm,
    ),
    "choose_dispute": button(
        gettext_lazy("Take back a dispute"), choose_dispute, REPORTED, InWords(["report/take_back_dispute"])
    ),
    "withdraw_dispute": Action(
        gettext_lazy("Took back my dispute"),
        lambda turn, form: disputes.withdraw_dispute(turn, form.cleaned_data["dispute"]),
        REPORTED,
        WithdrawalForm,
    ),
    "retry": button(
        gettext_lazy("Try again"), try_again, [State.ERROR], InWords(["retry", "answer/yes", "payment/new_link"])
    ),
    "withdraw_consent": Action(
        gettext_lazy("Withdraw my consent"),
        lambda turn, form: withdraw_consent(turn),
        is_a_right=True,
        in_words=InWords(
            WITHDRAWING,
            has_consent,
            is_weighty=True,
            question=lambda conversation: summaries.withdrawal_question(conversation.task),
        ),
    ),
}
