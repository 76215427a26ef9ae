"""Staff's steps on a check, and the passing of time while it waits."""

from datetime import timedelta

from django.utils import timezone

from bgv.steps.staff import record_outcome
from core.jobs import enqueue
from core.models.installation import Clock
from tests.bgv.journey import deliver
from tests.dialogue import run_jobs

MAJOR = {"outcome": "major_discrepancy", "finding": "The college has no record of her."}
VERIFIED = {"outcome": "verified", "finding": "As stated."}


def does(name, person, step, kind="education", **arguments):
    with person.turn(f"staff:{name}") as turn:
        step(turn, turn.conversation.task.checks.get(kind=kind), **arguments)
    return person.looks()


def check_of(person, kind="education"):
    return person.task.checks.get(kind=kind)


def time_machine(monkeypatch):
    """Gives a function that moves the clock on, and runs the jobs that watch it."""
    real_now, ahead = timezone.now, [timedelta()]
    monkeypatch.setattr(timezone, "now", lambda: real_now() + ahead[0])

    def later(**length):
        ahead[0] += timedelta(**length)
        Clock.objects.update(trusted_until=timezone.now() + timedelta(hours=1))
        for name in "bgv.follow_up_replies", "bgv.remind_candidates", "bgv.flag_overdue_tasks":
            enqueue(name)
            run_jobs(only=name)

    return later


def decide_the_rest(person, but="education"):
    for check in person.task.checks.undecided().exclude(kind=but):
        does("meera", person, record_outcome, check.kind, **VERIFIED)
    return person


def ordered_by(company, gateway):
    """Real checks that staff make, for a partner."""
    candidate = company.invites().consents().types_the_card().confirms().claims().waits()
    deliver(gateway.pay(gateway.last_link_id))
    return candidate.waits()


def subjects(person, words):
    return [email.subject for email in person.emails if words in email.subject]
