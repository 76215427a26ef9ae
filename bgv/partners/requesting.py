"""What a partner can do to a task that it asked for. None of it stands in for the candidate's consent."""

from django.conf import settings
from django.db import IntegrityError
from django.db.models import TextChoices
from django.utils.translation import gettext as _

from bgv import partner_news as news
from bgv.checks.ordering import start_checks
from bgv.failure import current_step
from bgv.models import Document, Package, Partner, Task
from bgv.money import CURRENCY
from bgv.partners.results import NotApplied, Result
from bgv.payments.gateways import current_gateway
from bgv.reports.sharing import Copy, open_for_requester
from bgv.states import CHECKING, REPORTED, State
from bgv.steps.card import submit_card
from bgv.steps.ending import cancel_task
from bgv.steps.payment import is_ready_to_pay, must_ask_state, pay_or_start_checks, withdraw_links
from bgv.steps.requested import request_task
from chat.turns import Turn
from core.audit import audit


class Awaited(TextChoices):
    CONSENT = "consent"
    CARD = "card"
    READING = "reading"
    DETAILS = "details"
    PAYMENT = "payment"
    START = "start"
    CHECKS = "checks"
    RETRY = "retry"


def awaited(task: Task) -> Awaited | None:
    match task.state:
        case State.PAN_UPLOAD_REQUESTED if task.consent_status != Task.ConsentStatus.GIVEN:
            return Awaited.CONSENT
        case State.PAN_UPLOAD_REQUESTED:
            return Awaited.READING if task.conversation.work_id else Awaited.CARD
        case State.PAN_UPLOADED | State.AWAITING_PAYMENT:
            return Awaited.DETAILS if task.to_collect or must_ask_state(task) else Awaited.PAYMENT
        case State.PAYMENT_COMPLETED | State.VERIFICATION_IN_PROGRESS:
            return Awaited.START if task.awaits_start else Awaited.CHECKS
        case State.ERROR:
            return Awaited.RETRY
    return None


def too_early(task: Task) -> NotApplied:
    return NotApplied(Result.TOO_EARLY, _("The task is still waiting for: %s.") % awaited(task))


def require_not_cancelled(task: Task) -> None:
    if task.state == State.CANCELLED:
        raise NotApplied(Result.TOO_LATE, _("The task was cancelled."))


def order_task(
    partner: Partner,
    *,
    reference: str,
    name: str,
    email: str,
    package: Package | None = None,
    language: str = "",
    auto_start: bool,
) -> tuple[Task, bool]:
    """Idempotent: returns the task with this reference, and whether it is new."""
    same = partner.tasks.filter(partner_reference=reference)
    if not same.exists():
        try:
            return request_task(
                package_on_sale(partner, package),
                simulated=partner.simulated,
                requester=partner.name,
                name=name,
                email=email,
                actor=partner.actor,
                language=language or settings.LANGUAGE_CODE,
                partner=partner,
                partner_reference=reference,
                awaits_start=not auto_start,
            ), True
        except IntegrityError:
            if not same.exists():  # otherwise the same request came twice at once
                raise
    task = same.get()
    is_same_person = (task.invited_name, task.invited_email) == (name, email.lower())
    if not is_same_person or (package and package.name != task.package_name):
        raise NotApplied(Result.CONFLICT, _("That reference belongs to a task with other details."))
    return task, False


def package_on_sale(partner: Partner, chosen: Package | None) -> Package:
    gateway, package = current_gateway(), chosen or Package.objects.filter(is_default=True).first()
    if gateway is None or gateway.is_test != partner.simulated:
        kind = _("simulated") if partner.simulated else _("real")
        raise NotApplied(Result.UNAVAILABLE, _("Your key makes %s tasks, and this server does not take those.") % kind)
    if package is None:
        raise NotApplied(Result.UNAVAILABLE, _("There is no default package, so please name one."))
    if package.is_retired:
        raise NotApplied(Result.UNAVAILABLE, _("That package is no longer sold."))
    return package


def require_card_wanted(task: Task) -> None:
    """Call this before the file is fetched or stored."""
    require_not_cancelled(task)
    if task.state != State.PAN_UPLOAD_REQUESTED:
        raise NotApplied(Result.TOO_LATE, _("The task already has its card."))
    if task.consent is None:
        raise too_early(task)


def send_card(turn: Turn, document: Document, id_type: str = Task.IdType.PAN) -> None:
    task = turn.conversation.task
    require_card_wanted(task)
    submit_card(turn, document, id_type)
    sent = news.SENT_CARD if id_type == Task.IdType.PAN else news.SENT_DOCUMENT
    turn.acknowledge(sent % task.requester)
    audit(turn.actor, "document.uploaded", document, conversation_id=task.conversation_id)


def ask_for_link(turn: Turn) -> None:
    task = turn.conversation.task
    require_not_cancelled(task)
    if is_ready_to_pay(turn) and not must_ask_state(task):
        pay_or_start_checks(turn)
    elif awaited(task) in (Awaited.CONSENT, Awaited.CARD, Awaited.READING, Awaited.DETAILS) and not task.is_paid:
        raise too_early(task)


def require_price(task: Task, amount: int, currency: str) -> None:
    if (amount, currency) != (task.price, CURRENCY):
        raise NotApplied(Result.WRONG_AMOUNT, _("The price is %d paise, in INR.") % task.price)


def require_gateway_confirmation(task: Task, *, amount: int, currency: str) -> None:
    """Compares what a partner says about a payment with what the gateway has just told us."""
    require_not_cancelled(task)
    require_price(task, amount, currency)
    if not (task.is_paid or task.payments.exists()):
        raise too_early(task)
    if not task.is_paid:
        raise NotApplied(Result.UNCONFIRMED, _("The gateway does not show this payment. If it does later, it counts."))


def accept_collected_payment(turn: Turn, *, payment_id: str, amount: int, currency: str) -> None:
    """Only for a partner that staff trust to collect payment. Whatever is not applied is the partner's to return."""
    task = turn.conversation.task
    require_price(task, amount, currency)
    if task.partner_payment_id == payment_id:
        raise NotApplied(Result.UNCHANGED, _("This payment is already recorded."))
    if task.is_paid or task.state in {State.CANCELLED, *REPORTED}:
        raise NotApplied(Result.TOO_LATE, _("The task is already paid for, or has ended. Please return this payment."))
    task.is_prepaid, task.partner_payment_id = True, payment_id
    task.save()
    audit(turn.actor, "payment.collected", task, conversation_id=task.conversation_id)
    turn.say(news.PAID % task.requester)
    withdraw_links(turn)
    pay_or_start_checks(turn)


def start_verification(turn: Turn) -> None:
    """Changes nothing if the checks have begun."""
    task = turn.conversation.task
    require_not_cancelled(task)
    if current_step(turn) not in CHECKING | REPORTED:
        raise too_early(task)
    if task.awaits_start:
        task.awaits_start = False
        task.save()
        start_checks(turn)


def open_report(task: Task, actor: str) -> Copy:
    if report := open_for_requester(task, actor):
        return report
    if task.consent_status == Task.ConsentStatus.WITHDRAWN:
        raise NotApplied(Result.TOO_LATE, _("The candidate has withdrawn their consent."))
    require_not_cancelled(task)
    raise too_early(task)


def cancel_request(turn: Turn) -> None:
    task = turn.conversation.task
    if task.state == State.CANCELLED:
        return
    if not task.is_refundable:
        raise NotApplied(
            Result.TOO_LATE, _("A check has begun or been paid for, so only the candidate or staff can cancel.")
        )
    turn.say(news.NO_LONGER_NEEDED % task.requester)
    cancel_task(turn, "cancelled by the requester")
