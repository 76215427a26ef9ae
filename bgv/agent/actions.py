from collections.abc import Callable
from functools import partial

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from bgv.checks.answers import answer_question
from bgv.forms.claims import AnswerForm, ClaimForm
from bgv.forms.disputes import DisputeForm, WithdrawalForm
from bgv.forms.identity import CodeForm, ConsentForm, IdentityForm, UnlockForm, UploadForm
from bgv.registry import check_types
from bgv.reports import disputes
from bgv.states import REPORTED, State
from bgv.steps import card, details
from bgv.steps.consent import give_consent
from bgv.steps.ending import needs_staff, resume_task, withdraw_consent
from bgv.steps.payment import pay_or_start_checks
from bgv.steps.requested import refuse_consent
from chat import replies
from chat.agents import Action
from chat.replies import postback
from chat.turns import Turn

UPLOADING, COLLECTING, PAYING = [State.PAN_UPLOAD_REQUESTED], [State.PAN_UPLOADED], [State.AWAITING_PAYMENT]


def consent(turn: Turn, form: ConsentForm) -> None:
    if form.cleaned_data.get("consent"):
        give_consent(turn)
        turn.acknowledge(_("Thank you."))
        turn.next_step()


def upload_card(turn: Turn, form: UploadForm) -> None:
    if form.cleaned_data.get("consent"):
        give_consent(turn)
    card.submit_card(turn, form.document)


def state_claim(turn: Turn, form: ClaimForm) -> None:
    details.make_claim(turn, form.kind, form.claim, form.document)


def try_again(turn: Turn) -> None:
    if needs_staff(turn.conversation.task):
        turn.acknowledge(_("Only our staff can take this up again."))
    else:
        resume_task(turn)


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


def button(label: StrOrPromise, step: Callable[[Turn], None], states: list[State]) -> Action:
    return Action(label, lambda turn, form: step(turn), states)


def claim_actions() -> dict[str, Action]:
    """The form and the shortcuts of each check type."""
    actions = {}
    for kind, each in check_types.items():
        if each.form:
            actions[kind] = Action(each.answered, state_claim, COLLECTING, each.form)
        for shortcut in each.shortcuts:
            step = partial(details.make_claim, kind=kind, claim=shortcut.claim)
            actions[shortcut.action] = button(shortcut.label, step, COLLECTING)
    return actions


ACTIONS = {
    "consent": Action(gettext_lazy("Gave my consent"), consent, UPLOADING, ConsentForm),
    "refuse_consent": button(gettext_lazy("I don't consent"), refuse_consent, UPLOADING),
    "pan_upload_modal": Action(gettext_lazy("Uploaded my PAN card"), upload_card, UPLOADING, UploadForm),
    "unlock_card": Action(
        gettext_lazy("Gave my date of birth"),
        lambda turn, form: card.unlock_card(turn, form.cleaned_data["birth_date"]),
        UPLOADING,
        UnlockForm,
    ),
    "another_file": button(gettext_lazy("Use another file"), card.drop_locked_card, UPLOADING),
    "type_details": button(gettext_lazy("Type the details"), card.type_card_details, UPLOADING),
    "keep_card": button(gettext_lazy("Keep what I gave"), card.keep_card, UPLOADING),
    "retake": button(gettext_lazy("Upload again"), card.retake_card, COLLECTING),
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
    "resend_code": button(gettext_lazy("Send a new code"), details.resend_email_code, COLLECTING),
    "change_email": button(gettext_lazy("Change email"), details.go_back_to, COLLECTING),
    "sample_claims": button(gettext_lazy("Use sample details"), details.use_sample_claims, COLLECTING),
    "change_details": button(gettext_lazy("Change my details"), details.change_details, PAYING),
    "new_link": button(gettext_lazy("Get a new link"), pay_or_start_checks, PAYING),
    "answer": Action(
        gettext_lazy("Answered the checker"),
        lambda turn, form: answer_question(turn, form.cleaned_data["answer"], form.document),
        [State.VERIFICATION_IN_PROGRESS],
        AnswerForm,
    ),
    "open_dispute": button(gettext_lazy("Dispute the report"), open_dispute, [*REPORTED]),
    "dispute": Action(
        gettext_lazy("Sent my dispute"),
        lambda turn, form: disputes.dispute_report(turn, form.cleaned_data["complaint"]),
        REPORTED,
        DisputeForm,
    ),
    "choose_dispute": button(gettext_lazy("Take back a dispute"), choose_dispute, [*REPORTED]),
    "withdraw_dispute": Action(
        gettext_lazy("Took back my dispute"),
        lambda turn, form: disputes.withdraw_dispute(turn, form.cleaned_data["dispute"]),
        REPORTED,
        WithdrawalForm,
    ),
    "retry": button(gettext_lazy("Try again"), try_again, [State.ERROR]),
    "withdraw_consent": Action(
        gettext_lazy("Withdraw my consent"), lambda turn, form: withdraw_consent(turn), is_a_right=True
    ),
}
