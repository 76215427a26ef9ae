"""Retention while the system's clock is wrong, and after real downtime."""

from datetime import timedelta

import pytest
from django.utils import timezone

from console.privacy.models import Erasure
from core.clock import trusted_now
from core.installation import verify_installation
from core.jobs import enqueue
from core.jobs.builtin import advance_clock
from core.jobs.sweeper import schedule_periodic_jobs
from core.models import Email
from core.signin import account_for, send_sign_in_link
from tests.bgv.journey import Candidate
from tests.console.privacy.rights import browser_of, days_pass, erases, is_purged
from tests.dialogue import Person, run_jobs


@pytest.fixture
def move_clock(db, monkeypatch):
    """Moves the time that Django reports, on an installation that has been started."""
    verify_installation()

    def move(**by):
        moved = timezone.now() + timedelta(**by)
        monkeypatch.setattr(timezone, "now", lambda: moved)

    return move


def restart():
    verify_installation()
    schedule_periodic_jobs(set())
    run_jobs()


def run_for(move_clock, *, minutes):
    for _ in range(minutes // 5):
        move_clock(minutes=5)
        enqueue(advance_clock)
        run_jobs()


def test_a_jump_ahead_erases_nothing_however_often_vouchdesk_restarts(move_clock):
    Candidate().gets_a_report(), Person("onboarding")
    send_sign_in_link(account_for("asha@example.com"), "/")
    emails, before = Email.objects.count(), timezone.now()
    move_clock(days=400)
    for _ in range(5):
        restart()
    assert (Erasure.objects.count(), Email.objects.count()) == (0, emails)
    assert trusted_now() - before <= timedelta(hours=2)


def test_what_is_erased_during_a_jump_is_still_held(move_clock):
    asha = Candidate().gets_a_report()
    browser = browser_of(asha)
    move_clock(days=400)
    erases(browser)
    restart()
    days_pass(0)
    assert Erasure.objects.get().sealed


def test_after_downtime_retention_catches_up_by_itself(move_clock, settings):
    settings.ABANDONED_CHAT_DAYS = 1
    asha = Person("onboarding")
    move_clock(days=2)
    days_pass(0)
    assert not is_purged(asha)

    run_for(move_clock, minutes=5 * 60)
    days_pass(0)
    assert is_purged(asha)
    assert trusted_now() == timezone.now()


def test_someone_who_asks_for_erasure_after_downtime_does_not_wait_for_it_to_catch_up(move_clock):
    asha = Person("onboarding")
    move_clock(days=10)
    assert "within the hour" in erases(browser_of(asha))
    days_pass(0)
    assert is_purged(asha)


def test_a_clock_that_was_behind_for_a_while_holds_nothing_up(move_clock):
    move_clock(days=-5000)
    run_for(move_clock, minutes=10)
    move_clock(days=5000)
    assert trusted_now() == timezone.now()
