from importlib import import_module

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command

from core.email import queue_email
from core.models import Policy
from core.models.policies import create_missing_policies
from tests.dialogue import run_jobs
from tests.live import free_port

pytestmark = pytest.mark.django_db


def test_the_operator_can_rewrite_a_policy_and_an_upgrade_keeps_it(admin_client):
    assert "refund you in full" in admin_client.get("/policies/refunds/").text
    assert "To have unused credit refunded" in admin_client.get("/policies/refunds/").text
    admin_client.post("/admin/core/policy/refunds/change/", {"text": "No <b>questions</b> asked."})
    create_missing_policies()
    assert "No &lt;b&gt;questions" in admin_client.get("/policies/refunds/").text
    assert Policy.objects.count() == 3


OLD_TERMS = """\
You must be 18 or older to use this service. Give only details that are true, and upload only documents that are \
your own.

A company profile is drawn from the company's website and from what you tell us. Please check it before you approve it.

A verification report says what was checked, what was found and what was not checked, on the date that it gives. It \
guarantees nothing beyond that. If you think that a finding is wrong, you can dispute it.

The price that you see before paying includes tax. The time that we give for a report is an estimate."""


@pytest.mark.parametrize(("edit", "is_replaced"), [("", True), (" Ask us.", False)])
def test_an_upgrade_replaces_outdated_terms_unless_they_were_edited(client, edit, is_replaced):
    Policy.objects.filter(kind="terms").update(text=OLD_TERMS + edit)
    import_module("core.migrations.0009_privacy_and_terms").drop_unedited_policies(apps, None)
    create_missing_policies()
    assert ("includes tax" not in client.get("/policies/terms/").text) == is_replaced


def test_a_line_break_cannot_add_a_header_to_an_email(settings, mailoutbox):
    settings.OPERATOR_NAME = "Acme\r\nBcc: thief@example.com"
    queue_email("asha@example.com", "core/emails/code.txt", {"code": "123456"})
    run_jobs()
    assert mailoutbox[0].subject == "Your code for Acme Bcc: thief@example.com"
    assert mailoutbox[0].recipients() == ["asha@example.com"]


def test_check_services_explains_a_mail_server_that_is_down(settings, capsys):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT, settings.EMAIL_URL = "127.0.0.1", free_port(), "smtp://127.0.0.1"
    with pytest.raises(CommandError, match="Email"):
        call_command("check_services")
    assert "Connection refused" in capsys.readouterr().out
