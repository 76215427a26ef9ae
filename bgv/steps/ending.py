"""Cancelling, withdrawing consent, starting again, and resuming after a failure."""

from django.conf import settings
from django.utils.translation import gettext as _

from bgv.checks.ordering import start_checks
from bgv.checks.refunds import refund_task
from bgv.checks.results import report_if_done
from bgv.documents import UNSCREENED, discard_documents
from bgv.failure import NotNow
from bgv.memory import VerificationMemory
from bgv.models import SourceRequest, Task
from bgv.money import format_amount
from bgv.outgoing_webhooks import notify_checker
from bgv.states import MACHINE, REPORTED, State
from bgv.steps.card import forget_card
from bgv.steps.consent import end_consent, has_consent
from bgv.steps.payment import pay_or_start_checks, withdraw_links
from chat.turns import Turn


def cancel_task(turn: Turn, cause: str) -> None:
    """Refunds unless a check was ordered or begun first. Those steps take the same lock."""
    if not MACHINE.allows(turn.conversation.state, State.CANCELLED):
        raise NotNow("This verification has already ended.")
    turn.move(State.CANCELLED, cause)
    if hasattr(turn.conversation, "task"):
        task = turn.conversation.task
        withdraw_links(turn)
        call_off_checks(task)
        discard_documents(turn, task.documents.filter(status__in=UNSCREENED))
        if task.is_refundable:
            refund_task(turn, "cancelled before any check was begun")


def withdraw_consent(turn: Turn) -> None:
    if not has_consent(turn.conversation):
        turn.acknowledge(_("There is no consent of yours in force here."))
        return
    task, told = turn.conversation.task, [_("Your consent is withdrawn, and we have stopped using your details.")]
    end_consent(turn)
    if task.state in REPORTED:
        told.append(_("Your report is no longer shared with anyone."))
    if task.disputes.withdraw():
        told.append(_("Our staff can no longer open it, so your open dispute is closed without an answer."))
    if task.receipt and not task.is_refundable:  # a refund has its own message
        told.append(
            _("Work on your checks had begun, so your %s is not refunded.") % format_amount(task.receipt.balance)
        )
    told.append(_("What we hold is kept for %d days, as the notice said.") % settings.VERIFICATION_HOLD_DAYS)
    turn.say(" ".join(told))
    turn.next_step()
    if MACHINE.allows(turn.conversation.state, State.CANCELLED):
        cancel_task(turn, "consent withdrawn")


def restart_task(turn: Turn, cause: str) -> None:
    """Consent, the confirmed email and a payment already made all still count."""
    if not MACHINE.allows(turn.conversation.state, State.INIT):
        raise NotNow("This verification cannot be started again.")
    task = turn.conversation.task
    call_off_checks(task)
    forget_card(turn)
    discard_documents(turn, task.documents.all())
    task.claims, task.round = {}, task.round + 1
    task.due_at, task.is_overdue = None, False
    task.save()
    VerificationMemory(turn.conversation).reading_failed = False
    turn.move(State.INIT, cause)
    turn.move(State.PAN_UPLOAD_REQUESTED, cause)


def call_off_checks(task: Task) -> None:
    """Ends sources' links, tells partners to stop, and has staff tell the providers that need it."""
    task.orders.recall()
    SourceRequest.objects.filter(about__task=task).cancel()
    for check in task.checks.undecided().filter(partner__isnull=False, provider__in=task.orders.values("provider")):
        notify_checker(check, "check.withdrawn")


def needs_staff(task: Task) -> bool:
    """Only staff may repeat what a provider has been paid for, or may have been."""
    return task.orders.in_doubt().exists() or task.resume_state == State.VERIFICATION_IN_PROGRESS


def resume_task(turn: Turn) -> None:
    """Retries the step that failed."""
    if turn.conversation.state != State.ERROR:
        raise NotNow("This verification is not held up.")
    task = turn.conversation.task
    state = task.resume_state
    turn.move(state, "retried")
    if state == State.PAYMENT_COMPLETED:
        start_checks(turn)
    elif state == State.VERIFICATION_IN_PROGRESS:
        report_if_done(turn)
    else:
        pay_or_start_checks(turn)
