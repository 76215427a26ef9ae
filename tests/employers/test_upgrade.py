"""Lists and invitations as 0.2.0 stored them."""

from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from bgv.models import Payment, Task
from core.models import Email
from employers import credit
from employers.models import Organisation
from tests.bgv.journey import EMAIL, path_of
from tests.dialogue import run_jobs
from tests.employers.employer import PRICE, Employer, Hire, people

pytestmark = pytest.mark.django_db(transaction=True)

BEFORE = ("employers", "0003_sheets")


@contextmanager
def before_the_upgrade():
    """Gives the old invitations' manager."""
    call_command("migrate", *BEFORE, verbosity=0)
    try:
        yield MigrationLoader(connection).project_state(BEFORE).apps.get_model("employers", "Invitation").objects
    finally:
        call_command("migrate", verbosity=0)
    run_jobs()


def test_decisions_endings_unsent_emails_open_links_and_refusals_are_carried_over():
    asha, refused = Employer().confirms(), Employer("Other Ltd").confirms("hr@other.example")
    meena, _unsent, _withdrew = asha.invites(f"Meena, {EMAIL}\nUma, uma@example.com\nWasim, wasim@example.com")
    Hire().gets_a_report()
    Hire("wasim@example.com").has_a_check_begun().says("withdraw my consent")
    asha.has_credit_for(1)
    waiting = asha.pastes(people(2))
    payment = asha.asks_to_pay(waiting)
    refused.invites("Ravi, ravi@example.com")
    refused_payment = refused.asks_to_pay(refused.pastes(people(1)))

    with before_the_upgrade() as invitations:
        invitations.filter(pk=meena.pk).update(name_check="other_person")
        invitations.filter(status="withdrawn").update(status="declined")
        Email.objects.filter(recipient="uma@example.com").update(sent_at=None, expires_at=timezone.now() - timedelta(1))
        Organisation.objects.filter(name="Other Ltd").update(status="refused")

    steps = {row["Name"]: row["Step"] for row in asha.exports() + refused.exports()}
    assert [steps[name] for name in ("Uma", "Wasim", "Ravi")] == ["Email not sent", "Withdrawn", "Stopped"]
    assert Task.objects.get(invitation=meena).name_review == "other_person"
    assert "do not verify Meena" in asha.reads("report", meena)
    refused_payment.refresh_from_db()
    assert refused_payment.status == "cancelled"
    assert credit.reserved_credit(asha.organisation) == PRICE
    asha.client.post(path_of(payment.url))
    run_jobs()
    assert waiting.invitations.count() == 2


def test_the_second_of_two_lists_that_counted_on_the_same_credit_is_told_why_it_stopped():
    asha = Employer().confirms()
    asha.has_credit_for(1)
    first, second = asha.pastes(people(2)), asha.pastes(people(2, start=2))
    asha.asks_to_pay(first)
    payment = asha.asks_to_pay(second)

    with before_the_upgrade():
        Payment.objects.filter(pk=payment.pk).update(amount=PRICE)

    assert "counted on went to another list" in asha.reads("batch", second)
    assert credit.reserved_credit(asha.organisation) == PRICE
