import re

import pytest
from django.core.management import CommandError, call_command

from bgv.models import Check, SourceRequest
from bgv.models.checks import Step
from bgv.states import State as VerificationState
from chat.models import Conversation, Transition
from console.queues.catalogue import QUEUES
from core.models import Email, Job
from onboarding.states import State as OnboardingState
from tests.console.demo import demo, own_files  # noqa: F401

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("demo")]


def states_of(agent):
    return set(Conversation.objects.filter(agent=agent).values_list("state", flat=True))


def test_someone_is_in_every_state_that_lasts():
    assert states_of("onboarding") == set(OnboardingState)
    assert states_of("bgv") == set(VerificationState) - {"INIT"}
    assert Transition.objects.filter(target="INIT").exists()


def test_every_queue_has_something_in_it():
    assert [queue.slug for queue in QUEUES if not queue.records().exists()] == []


def test_it_stays_as_it_is_and_only_the_staged_jobs_failed():
    unfinished = Job.objects.exclude(status__in=[Job.Status.DONE, Job.Status.STOPPED])
    assert set(unfinished.values_list("name", "status")) == {
        ("bgv.sync_refunds", "failed"),
        ("core.deliver_webhook", "failed"),
    }


def test_the_printed_password_leads_to_a_takeover_under_way(demo, client):  # noqa: F811
    password = re.search(r"demo-support +(\S+)", demo)[1]
    client.post("/admin/login/", {"username": "demo-support", "password": password})
    taken = Conversation.objects.get(taken_by__username="demo-support")
    assert "two names" in client.get(f"/admin/chat/conversation/{taken.pk}/change/").text


def test_the_printed_link_leads_to_the_employers_board(demo, client):  # noqa: F811
    assert "Aditi Joshi" in client.post(re.search(r"/sign-in/\S+", demo)[0], follow=True).text


def test_it_refuses_a_sandbox_that_is_in_use():
    with pytest.raises(CommandError, match="not empty"):
        call_command("demo")


@pytest.mark.parametrize(("name", "value"), [("SANDBOX", False), ("RAZORPAY_KEY_ID", "rzp_test_1")])
def test_it_refuses_anything_but_the_sandbox(settings, name, value):
    setattr(settings, name, value)
    with pytest.raises(CommandError, match="only in the sandbox"):
        call_command("demo")


def test_a_check_is_at_every_step_that_lasts():
    assert set(Check.objects.values_list("step", flat=True)) == set(Step) - {Step.DECIDED}


def test_a_request_to_a_source_is_in_every_state_that_needs_no_real_email():
    statuses = SourceRequest.Status
    shown = set(SourceRequest.objects.values_list("status", flat=True))
    assert shown == set(statuses) - {statuses.UNDELIVERED, statuses.OPTED_OUT}
    assert not Email.objects.filter(source_requests__isnull=False).exists()
