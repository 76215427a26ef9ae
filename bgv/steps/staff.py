"""What staff can do to a task. Each step takes the actor from its turn and a reason, and is audited."""

from django.db.models import Model
from django.utils import timezone
from django.utils.text import format_lazy
from django.utils.translation import gettext as _

from bgv.checks import holds, results, reviews
from bgv.checks.refunds import refund_receipt
from bgv.checks.release import reviewers
from bgv.checks.routing import partners_for
from bgv.checks.steps import update_wait
from bgv.emails import email_candidate
from bgv.failure import NotNow
from bgv.models import Check, Dispute, Order, Outcome, Partner, Receipt, Task
from bgv.money import format_amount
from bgv.outgoing_webhooks import notify_checker
from bgv.registry import PARTNER, STAFF, providers
from bgv.reports import disputes
from bgv.states import MACHINE, State
from bgv.steps.ending import cancel_task, restart_task, resume_task
from chat.masking import mask_identifiers
from chat.turns import Turn
from core.audit import audit, username_of
from core.languages import in_english
from core.models import User


def log(turn: Turn, action: str, target: Model, reason: str = "", outcome: object = "") -> None:
    reason, conversation_id = mask_identifiers(reason), turn.conversation.pk
    audit(turn.actor, action, target, conversation_id=conversation_id, outcome=outcome, reason=reason)


def begin_check(turn: Turn, check: Check) -> None:
    """A check that has no verifier goes to whoever begins it."""
    results.begin_check(turn, check)
    beginner = reviewers().filter(username=username_of(turn.actor)).first()
    Check.objects.filter(pk=check.pk, verifier=None).update(verifier=beginner)


def record_outcome(turn: Turn, check: Check, *, outcome: str, finding: str, reason: str = "") -> None:
    """Only changing a decision needs a reason: otherwise the finding is the reason."""
    with in_english():
        by = providers[check.provider].credit_staff()
    check, decided = results.current_check(turn, check), Outcome(outcome)
    earlier = check.decision
    if earlier and not reason and not check.says(outcome, mask_identifiers(finding)):
        raise NotNow("This changes a decision, so please give a reason.")
    results.record_outcome(turn, check, decided, finding, by=by, staff=turn.actor)
    Check.objects.filter(pk=check.pk).update(needs_review=False)  # recording the same result confirms it
    change = format_lazy("{} → {}", Outcome(earlier.outcome).label, decided.label) if earlier else decided.label
    log(turn, "check.decided", check, reason, change)


def approve_finding(turn: Turn, check: Check) -> None:
    reviews.approve_finding(turn, check)
    check.refresh_from_db()
    is_reviewed = check.decision and check.decision.reviewed_by
    log(turn, "check.released", check, outcome="" if is_reviewed else "By its maker, as no other reviewer is left")


def send_back(turn: Turn, check: Check, *, note: str) -> None:
    reviews.send_back(turn, check, mask_identifiers(note))
    log(turn, "check.sent_back", check)


def ask_for_more(turn: Turn, check: Check, *, question: str, reason: str = "") -> None:
    """One item a line. It takes the place of a request whose answer was not enough."""
    items = "\n".join(line.strip() for line in question.splitlines() if line.strip())
    results.ask_for_more(turn, check, items, is_from_staff=True)
    check.questions.to_accept().update(closed_at=timezone.now())
    log(turn, "check.queried", check, reason)


def accept_answer(turn: Turn, check: Check) -> None:
    check = results.current_check(turn, check)
    if not check.questions.to_accept().exists():
        raise NotNow("There is no answer waiting to be accepted.")
    results.close_questions(check, check.questions.to_accept())
    turn.acknowledge(_("The checker has what they need for the %s check.") % check.label)
    results.renew_prompt(turn)
    log(turn, "check.answer_accepted", check)


def withdraw_request(turn: Turn, check: Check) -> None:
    check = results.current_check(turn, check)
    if not check.questions.unanswered().exists():
        raise NotNow("The candidate has no request about this check to answer.")
    results.stop_asking(turn, check)
    results.close_questions(check, check.questions.unanswered())
    log(turn, "check.request_withdrawn", check)


def hold_check(turn: Turn, check: Check, *, note: str) -> None:
    holds.hold_check(turn, check, mask_identifiers(note))
    log(turn, "check.held", check)


def end_hold(turn: Turn, check: Check) -> None:
    holds.end_hold(turn, check)
    log(turn, "check.resumed", check)


def name_verifier(turn: Turn, check: Check, *, verifier: User | None) -> None:
    """It says whose work the check is, and keeps no other reviewer from acting on it."""
    Check.objects.filter(pk=results.current_check(turn, check).pk).update(verifier=verifier)
    log(turn, "check.verifier_named", check, outcome=verifier or "Nobody")


def assign_check(turn: Turn, check: Check, *, partner: Partner | None, reason: str) -> None:
    """With no partner, our own staff take it back."""
    check, task = results.current_check(turn, check), turn.conversation.task
    if check.is_decided or providers[check.provider].bills:
        raise NotNow("This check already has an outcome, or has been bought from a provider.")
    if partner and partner not in partners_for(task, check.kind):
        raise NotNow("The person's consent does not name that partner for this kind of check.")
    provider = PARTNER if partner else STAFF
    if (provider, partner) == (check.provider, check.partner):
        return
    notify_checker(check, "check.withdrawn")
    check.provider, check.partner = provider, partner
    check.save()
    if partner:
        check.source_requests.cancel()
        update_wait(check)
    task.all_orders.get_or_create(round=task.round, provider=check.provider, status=Order.Status.PLACED)
    notify_checker(check, "check.assigned")
    if not partner:
        providers[STAFF].start(turn)
    log(turn, "check.assigned", check, reason, partner or providers[provider].label)


def reveal_pan(turn: Turn, check: Check, *, reason: str) -> str:
    """Whoever checks a PAN by hand needs all of it."""
    results.begin_check(turn, check)
    log(turn, "pan.revealed", check, reason)
    return str(turn.conversation.task.pan)


def ask_for_new_upload(turn: Turn, *, reason: str) -> None:
    """Starts again from the card. Checks are ordered anew, at no cost to the person unless they were refunded."""
    restart_task(turn, "staff asked for a new upload")
    turn.acknowledge(_("Our staff need you to upload your PAN card and confirm your details again."))
    email_candidate(turn.conversation.task, "more_needed")
    log(turn, "task.restarted", turn.conversation.task, reason)


def retry(turn: Turn, *, reason: str) -> None:
    """Staff confirm that any order in doubt was not placed, so it is made again."""
    task = turn.conversation.task
    task.orders.in_doubt().update(status=Order.Status.FAILED)
    resume_task(turn)
    log(turn, "task.retried", task, reason)


def check_by_hand(turn: Turn, *, reason: str) -> None:
    """Calls no provider again. An order in doubt counts as placed, and what was never ordered goes to staff."""
    task = turn.conversation.task
    if task.resume_state != State.PAYMENT_COMPLETED:
        raise NotNow("This is only for a verification whose checks could not be ordered.")
    task.orders.in_doubt().update(status=Order.Status.PLACED)
    if task.checks.exclude(provider__in=task.orders.values("provider")).update(provider=STAFF, partner=None):
        task.all_orders.get_or_create(round=task.round, provider=STAFF, status=Order.Status.PLACED)
    resume_task(turn)
    log(turn, "task.taken_over", task, reason)


def cancel(turn: Turn, *, reason: str) -> None:
    if MACHINE.allows(turn.conversation.state, State.CANCELLED):
        turn.say(_("Our staff have cancelled this verification."))
    cancel_task(turn, "cancelled by staff")
    log(turn, "task.cancelled", turn.conversation.task, reason)


def refund(turn: Turn, *, reason: str) -> None:
    task = turn.conversation.task
    made = refund_receipt(turn, task.receipt, "refunded by staff") if task.receipt else None
    if made is None:
        raise NotNow("There is nothing left to refund.")
    log(turn, "task.refunded", task, reason, made.shown_amount)


def receipts_owed(task: Task) -> list[Receipt]:
    """Payments that were not due, and whose refund failed."""
    receipts = Receipt.objects.filter(payment__task=task)
    return [each for each in receipts if each.pk != task.receipt_id and each.balance > 0]


def repeat_refund(turn: Turn, *, reason: str) -> None:
    """Separate from `refund`, so that pressing it twice cannot also return the price."""
    owed = receipts_owed(turn.conversation.task)
    if not owed:
        raise NotNow("There is no failed refund to send again.")
    amount = format_amount(sum(receipt.balance for receipt in owed))
    for receipt in owed:
        refund_receipt(turn, receipt, "sent again by staff")
    log(turn, "refund.repeated", turn.conversation.task, reason, amount)


def answer_dispute(turn: Turn, dispute: Dispute, *, resolution: str, reason: str) -> None:
    disputes.answer_dispute(turn, dispute, mask_identifiers(resolution))
    log(turn, "dispute.resolved", dispute, reason)
