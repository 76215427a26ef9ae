import pytest

from config.service_urls import email_settings
from core.email import send
from core.models import Email
from tests.standins.smtp import MailServer


@pytest.fixture
def mail_server(is_live, settings, skip_without):
    if is_live:
        skip_without("EMAIL_URL", "SUPPORT_EMAIL")
        settings.EMAIL_BACKEND = email_settings(settings.EMAIL_URL)["EMAIL_BACKEND"]  # Django's tests replace it
        yield
        return
    with MailServer() as stand_in:
        settings.SUPPORT_EMAIL = settings.DEFAULT_FROM_EMAIL = "help@desk.example"
        yield stand_in.serve(settings)


def test_the_mail_server_takes_an_email_to_the_support_address(mail_server, db, settings):
    body = "Vouchdesk can send email. You should see a rupee sign and Hindi here: ₹499, नमस्ते"
    email = Email.objects.create(recipient=settings.SUPPORT_EMAIL, subject="A test from Vouchdesk", body=body)
    send(email)
    email.refresh_from_db()
    assert (bool(email.sent_at), email.refused_at) == (True, None)
