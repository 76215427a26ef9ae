from bgv.providers.sandbox.provider import simulate_checks
from chat.turns import job_turn
from core.jobs import job
from core.models import Job


@job("bgv.run_simulated_checks")
def run_simulated_checks(job: Job) -> None:
    with job_turn(job) as turn:
        simulate_checks(turn)
