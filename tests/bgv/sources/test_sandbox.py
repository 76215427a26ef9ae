"""A simulated source is played from the chat, and is sent nothing."""

from bgv.models import Mailbox, Source, SourceRequest
from bgv.models.checks import Step
from bgv.sources import sending
from core.models import Email
from tests.bgv.journey import Candidate
from tests.bgv.sources import HR, JOB, SIGNATURE, all_correct, employment, statuses, time_passes, write_to


def simulated():
    candidate = Candidate().types_the_card().confirms().claims(employment=JOB | {"role": "Planner (simulate source)"})
    return candidate.waits().pays_in_sandbox().waits_for_the_sandbox()


def test_simulate_source_waits_to_be_answered_from_the_chat(db):
    candidate = simulated()
    link = candidate.link("Answer as this source")
    assert candidate.state == "VERIFICATION_IN_PROGRESS"
    candidate.client.post(link, all_correct(candidate.client.get(link).text) | SIGNATURE)
    assert candidate.waits_for_the_sandbox().state == "REPORT_READY"


def test_a_simulated_correction_waits_for_staff_as_a_real_one_does(db):
    candidate = simulated()
    link = candidate.link("Answer as this source")
    answer = all_correct(candidate.client.get(link).text) | SIGNATURE | {"role_is": "wrong", "role_should_be": "Cook"}
    candidate.client.post(link, answer)
    assert employment(candidate.waits_for_the_sandbox()).step == Step.READY


def test_a_simulated_task_emails_no_source_whatever_staff_do(db, hr):
    write_to(simulated(), HR, "listed")
    time_passes(days=3)
    assert (statuses()[-1], hr.emails, Mailbox.objects.count()) == ("sent", [], 0)
    assert not Email.objects.filter(template=sending.TEMPLATE).exists()
    assert not Source.objects.offered(simulated=False).exists()


def test_a_real_candidate_is_never_offered_the_link(asked):
    assert SourceRequest.objects.get().token not in str(asked.looks().messages)
