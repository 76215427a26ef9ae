import pytest

from core.email import compose_email, folder, queue_emails
from core.models import Email
from tests.dialogue import run_jobs


@pytest.mark.django_db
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
