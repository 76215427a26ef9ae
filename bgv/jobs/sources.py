from datetime import timedelta

from django.utils import timezone

from bgv.models import SourceRequest
from bgv.sources.sending import follow_up, queue_follow_ups
from chat.turns import job_turn
from core.jobs import job, periodic
from core.models import Job


@job("bgv.follow_up_source")
def follow_up_source(job: Job, request_id: int) -> None:
    with job_turn(job) as turn:
        follow_up(turn, request_id)


@periodic("bgv.follow_up_sources", every=timedelta(minutes=10))
def follow_up_sources(job: Job) -> None:
    queue_follow_ups(SourceRequest.objects.filter(due_at__lte=timezone.now()))
