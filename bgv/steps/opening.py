from typing import Any

from django.utils.translation import gettext as _

from bgv.cards.warming import warm_reader_soon
from bgv.models import Package, Task
from bgv.money import format_price
from bgv.payments.gateways import current_gateway
from bgv.states import State
from bgv.steps.recovery import recovery_button
from chat.replies import Fact, Reply, buttons
from chat.turns import Turn


def new_task(package: Package, *, simulated: bool, **terms: Any) -> Task:
    """Not saved yet."""
    return Task(
        simulated=simulated,
        package_name=package.name,
        check_kinds=package.check_kinds,
        check_counts=package.check_counts,
        required_proofs=package.required_proofs,
        price=package.price,
        fewest_days=package.fewest_days,
        most_days=package.most_days,
        **terms,
    )


def task_on_offer(**terms: Any) -> Task | None:
    """What the chat sells, unless verification is not set up."""
    gateway, package = current_gateway(), Package.objects.filter(is_default=True).first()
    return new_task(package, simulated=gateway.is_test, **terms) if gateway and package else None


def open_task(turn: Turn) -> None:
    """Welcomes the person and asks for their card. While verification is not set up, the state stays INIT."""
    if not hasattr(turn.conversation, "task"):
        if not (offered := task_on_offer(conversation=turn.conversation)):
            return
        offered.save(force_insert=True)
    welcome_candidate(turn)
    turn.move(State.PAN_UPLOAD_REQUESTED, "welcomed")
    warm_reader_soon()


def welcome_candidate(turn: Turn) -> None:
    task = turn.conversation.task
    if task.requester:
        welcome = _("Welcome! %(requester)s has asked for your background verification.")
    else:
        welcome = _("Welcome! Let's get your background verified.")
    turn.say(Reply(welcome % {"requester": task.requester}).with_facts(terms_of(task)))
    if task.requester_held_link:
        turn.say(
            buttons(_("On another phone, your recovery code brings you back."), recovery_button(turn.conversation))
        )


def terms_of(task: Task) -> list[Fact]:
    terms: list[Fact] = [
        (_("Checks"), task.checks_in_words),
        (_("Price"), _("Nothing for you to pay") if task.is_prepaid else format_price(task.price)),
        (_("Report in"), task.turnaround),
    ]
    if task.required_proofs:
        terms.append((_("Proof needed for"), task.proofs_in_words))
    if task.requester:
        masked = _("Your progress and your report, with the PAN masked. Never this chat")
        terms.append(
            (_("They will see"), masked if task.checks_pan else _("Your progress and your report. Never this chat"))
        )
    if task.simulated:
        terms.append((_("Simulated"), _("No money is taken and nothing is really checked")))
    return terms
