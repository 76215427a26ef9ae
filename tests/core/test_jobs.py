from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from core.errors import PermanentError, TemporaryError
from core.jobs import JobLost, enqueue, finish, job, stop_job
from core.jobs.builtin import recall_stranded_jobs
from core.jobs.running import attempt, claim
from core.jobs.sweeper import announce_due_jobs, schedule_periodic_jobs
from core.logs import JSONFormatter
from core.models import Job

pytestmark = pytest.mark.django_db

ERRORS = {
    "temporary": TemporaryError("Busy", retry_after=120),
    "permanent": PermanentError("No such account"),
    "crash": ValueError("ABCPV1234D is not a number"),
}
happened = []


@pytest.fixture(autouse=True)
def nothing_has_happened():
    happened.clear()


@job("tests.errand", max_attempts=2, on_failure=lambda job, **_: happened.append("gave up"))
def errand(job, error=None):
    happened.append("ran")
    if error:
        raise ERRORS[error]


def attempt_when_due(queued):
    Job.objects.filter(pk=queued.pk).update(due_at=timezone.now())
    attempt(queued.pk)
    queued.refresh_from_db()


def test_a_job_announced_twice_runs_once():
    queued = enqueue(errand)
    attempt_when_due(queued)
    attempt_when_due(queued)
    assert (happened, queued.status) == (["ran"], "done")


def test_a_job_is_not_stored_without_its_transaction():
    with transaction.atomic():
        enqueue(errand)
        transaction.set_rollback(True)
    assert not Job.objects.exists()


def test_a_delayed_job_does_not_start_early():
    attempt(enqueue(errand, delay=timedelta(minutes=1)).pk)
    assert happened == []


def test_a_passing_fault_waits_as_long_as_it_was_told_and_at_last_gives_up():
    queued = enqueue(errand, error="temporary")
    attempt_when_due(queued)
    assert queued.status == "queued"
    assert queued.due_at > timezone.now() + timedelta(seconds=100)
    attempt_when_due(queued)
    assert (happened, queued.status) == (["ran", "ran", "gave up"], "failed")


def test_a_permanent_fault_is_not_retried():
    queued = enqueue(errand, error="permanent")
    attempt_when_due(queued)
    assert (happened, queued.error) == (["ran", "gave up"], "PermanentError: No such account")


def test_a_crash_leaves_its_message_out_of_the_row_and_the_log(caplog):
    caplog.handler.setFormatter(JSONFormatter())
    queued = enqueue(errand, error="crash")
    attempt_when_due(queued)
    assert (queued.status, queued.error) == ("queued", "ValueError")
    assert "ValueError" in caplog.text
    assert "ABCPV1234D" not in caplog.text


def test_a_leased_job_cannot_be_claimed():
    queued = enqueue(errand)
    assert claim(queued.pk)
    assert claim(queued.pk) is None


def test_only_the_newest_attempt_can_finish():
    queued = enqueue(errand)
    first = claim(queued.pk)
    Job.objects.update(due_at=timezone.now())
    second = claim(queued.pk)
    with pytest.raises(JobLost):
        finish(first)
    finish(second)
    assert Job.objects.get().status == "done"


def test_a_stopped_job_cannot_finish():
    running = claim(enqueue(errand).pk)
    stop_job(running.pk)
    with pytest.raises(JobLost):
        finish(running)


def test_a_job_that_keeps_killing_its_worker_fails_for_good():
    queued = enqueue(errand)
    for _ in range(2):
        Job.objects.update(due_at=timezone.now())
        claim(queued.pk)
    attempt_when_due(queued)
    assert (happened, queued.status) == (["gave up"], "failed")


def test_the_sweeper_announces_a_job_whose_lease_has_run_out():
    claim(enqueue(errand).pk)
    announce_due_jobs()
    assert Job.objects.get().announced_at is None
    Job.objects.update(due_at=timezone.now())
    announce_due_jobs()
    assert Job.objects.get().announced_at is not None


def test_two_processes_schedule_a_periodic_job_once():
    schedule_periodic_jobs(set())
    schedule_periodic_jobs(set())
    assert Job.objects.filter(name="core.forget_periodic_jobs").count() == 1


def test_a_job_that_this_version_does_not_know_holds_up_no_other():
    Job.objects.create(name="tests.from_a_newer_version")
    Job.objects.create(name="tests.errand")
    announce_due_jobs()
    assert Job.objects.get(announced_at__isnull=False).name == "tests.errand"


def test_a_retry_set_while_the_clock_ran_ahead_is_due_again(db):
    far, near = (Job.objects.create(name="x", attempts=1, due_at=timezone.now() + timedelta(days=n)) for n in (400, 1))
    recall_stranded_jobs.work(None)
    assert list(Job.objects.filter(due_at__lte=timezone.now())) == [far] != [near]
