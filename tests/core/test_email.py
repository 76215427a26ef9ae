from datetime import timedelta
from uuid import uuid4

import pytest
from django.db.models import F

from core.email import compose_email, folder, queue_email, queue_emails
from core.models import Email, Job
from core.signin import send_code
from tests.dialogue import run_jobs
from tests.standins.smtp import MailServer

pytestmark = pytest.mark.django_db
ASHA = "asha@example.com"


@pytest.fixture
def mail_server(settings):
    with MailServer() as server:
        yield server.serve(settings)


def queue_one():
    queue_email(ASHA, "core/emails/sign_in.txt", {})


def queue_in_a_batch():
    queue_emails([compose_email(ASHA, "core/emails/sign_in.txt", {}, None)])


def time_passes(**time):
    """An hour at a time, with the workers running."""
    left = timedelta(**time)
    while step := min(left, timedelta(hours=1)):
        left -= step
        Email.objects.update(created_at=F("created_at") - step, expires_at=F("expires_at") - step)
        Job.objects.update(created_at=F("created_at") - step, due_at=F("due_at") - step)
        run_jobs()


def status():
    email = Email.objects.get()
    assert Email.objects.failed().exists() == (email.status in ("refused", "never_sent"))
    return email.status


@pytest.mark.parametrize("queue", [queue_one, queue_in_a_batch])
@pytest.mark.parametrize("command", ["RCPT", "DATA"])
def test_a_permanent_refusal_is_recorded_and_not_retried(mail_server, caplog, queue, command):
    mail_server.refusals[command] = f"550 5.1.1 No such user: {ASHA}"
    queue()
    run_jobs()
    assert status() == "refused"
    assert not Job.objects.exclude(status="done").exists()
    assert "550" in caplog.text
    assert ASHA not in caplog.text


@pytest.mark.parametrize(
    ("command", "reply"),
    [("RCPT", "450 Greylisted"), ("DATA", "451 Try later"), ("MAIL", "550 Not your sender"), ("RCPT", "530 Sign in")],
)
def test_a_passing_refusal_or_one_of_our_settings_is_retried(mail_server, command, reply):
    mail_server.refusals[command] = reply
    queue_one()
    run_jobs()
    assert status() == "queued"
    mail_server.refusals.clear()
    run_jobs(early=True)
    assert (status(), len(mail_server.received)) == ("sent", 1)


@pytest.mark.parametrize("queue", [queue_one, queue_in_a_batch])
def test_an_email_is_sent_after_an_outage_of_two_days(mail_server, queue):
    mail_server.refusals["MAIL"] = "421 Closing down"
    queue()
    time_passes(days=2, hours=12)
    assert status() == "queued"
    mail_server.refusals.clear()
    time_passes(hours=2)
    assert (status(), len(mail_server.received)) == ("sent", 1)


def test_after_three_days_an_email_counts_as_never_sent_and_waits_for_staff(mail_server):
    mail_server.refusals["MAIL"] = "421 Closing down"
    queue_one()
    time_passes(days=3, hours=1)
    assert (status(), Job.objects.get().status) == ("never_sent", "failed")


def test_a_code_that_expired_during_an_outage_is_not_sent(mail_server):
    mail_server.refusals["MAIL"] = "421 Closing down"
    send_code(ASHA, uuid4())
    time_passes(minutes=14)
    mail_server.refusals.clear()
    time_passes(minutes=2)
    assert (status(), mail_server.received) == ("never_sent", [])


def test_an_email_that_cannot_be_sent_holds_up_no_other_and_is_tried_again(settings, tmp_path):
    settings.DATA_DIR, settings.EMAIL_BACKEND = tmp_path, "core.email.FolderBackend"
    emails = [compose_email(f"{name}@example.com", "core/emails/code.txt", {"code": "1"}, None) for name in "abc"]
    queue_emails(emails)
    obstacle = folder() / f"{emails[0].pk}.eml"
    obstacle.mkdir(parents=True)

    run_jobs(only="core.send_emails")
    assert list(Email.objects.filter(sent_at=None)) == emails[:1]

    obstacle.rmdir()
    run_jobs()
    assert not Email.objects.filter(sent_at=None).exists()
