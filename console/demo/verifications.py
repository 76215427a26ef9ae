"""A candidate in each state of verification, and one in each staff queue."""

from django.test import override_settings

from bgv.checks.results import flag_overdue
from bgv.models import Order, Outcome, Partner
from bgv.partners.requesting import order_task
from bgv.registry import IDENTITY_KIND, billing_providers, providers
from bgv.reports.issuing import complete_task
from bgv.steps import staff
from chat.turns import PERSON, open_turn
from console.demo.people import Candidate, Team, email_of
from core.models import Endpoint


def reported(name: str, role: str = "Analyst") -> Candidate:
    return Candidate(name).gives_details(role).time_passes(minutes=8).pays().waits()


def paid(name: str) -> Candidate:
    """No check has been ordered yet."""
    return Candidate(name).gives_details().pays().waits("bgv.work_on_payment_webhook")


def opens_report(candidate: Candidate) -> Candidate:
    with open_turn(candidate.id, PERSON) as turn:
        complete_task(turn)
    return candidate


def verify(team: Team) -> None:
    opens_report(reported("Ishaan Verma").time_passes(hours=3)).time_passes(days=15)
    reported("Gauri Naik", "Accountant (simulate minor)").time_passes(days=5)
    disputing = opens_report(reported("Arjun Pillai", "Site engineer (simulate major)"))
    disputing.does("dispute", complaint="I did work there. The company has changed its name.").time_passes(days=2)
    paid("Sneha Reddy").says("cancel", "yes").waits().time_passes(days=8)
    Candidate("Kabir Sethi").gives_details().time_passes(hours=2)
    Candidate("Maya Thomas").uploads().says("I want to talk to someone").time_passes(minutes=25)
    Candidate("Dev Chauhan").time_passes(days=3)
    checked_by_hand("Pooja Iyer", team).time_passes(hours=20)
    late = checked_by_hand("Imran Shaikh", team).time_passes(days=7)
    with open_turn(late.id) as turn:
        flag_overdue(turn)
    late.waits()


def interrupted(name: str) -> Candidate:
    """As if a worker had died while it was calling a provider."""
    candidate = paid(name)
    candidate.task.all_orders.create(round=1, provider=min(billing_providers()), status=Order.Status.SENDING)
    return candidate.waits()


def checked_by_hand(name: str, team: Team) -> Candidate:
    """Staff have taken the checks over, and made two of them."""
    candidate, actor = interrupted(name), f"staff:{team.reviewer}"
    with open_turn(candidate.id, actor) as turn:
        staff.check_by_hand(turn, reason="The provider is down")
    for check in candidate.waits().task.checks.exclude(kind=IDENTITY_KIND)[::2]:
        with open_turn(candidate.id, actor) as turn:
            staff.record_outcome(turn, check, outcome=Outcome.VERIFIED, finding="Confirmed by phone.", reason="Routine")
    return candidate


def go_wrong() -> None:
    interrupted("Harini Rao").time_passes(hours=4)
    reported("Tara Banerjee", "Teacher (simulate error)").time_passes(hours=7)

    withdrawing = paid("Neel Kapoor")
    to_recall = next(name for name, each in providers.items() if each.needs_recall)
    withdrawing.task.all_orders.create(round=1, provider=to_recall, status=Order.Status.PLACED)
    withdrawing.does("withdraw_consent").waits().time_passes(hours=5)

    unrefunded = paid("Rohan Ghosh").says("cancel", "yes")
    with override_settings(SANDBOX=False):  # the gateway is gone, so both the refund and its job fail
        unrefunded.waits().time_passes(hours=9)

    partners_candidate().gives_details().pays().waits().time_passes(hours=1)


def partners_candidate() -> Candidate:
    """The partner has yet to start the checks. Its endpoint is off, so its events fail without being sent."""
    endpoint = Endpoint.objects.create(url="https://harbour-hiring.example/events", is_active=False)
    partner = Partner.objects.create(name="Harbour Hiring", simulated=True, endpoint=endpoint)
    name, invited_as = "Zoya Mirza", "Zoya Khan"
    task, _is_new = order_task(partner, reference="HH-1042", name=invited_as, email=email_of(name), auto_start=False)
    Partner.objects.filter(pk=partner.pk).update(endpoint=None)  # one failed event is enough
    return Candidate(name, conversation=task.conversation)
