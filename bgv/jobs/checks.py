from datetime import timedelta

from django.utils import timezone

from bgv.checks import ordering
from bgv.checks.clock import stopped_in_time
from bgv.checks.results import flag_overdue
from bgv.models import Task
from bgv.states import CHECKING, State
from chat.turns import open_turn
from core.jobs import finish, job, periodic, renew_lease
from core.models import Job


@job("bgv.order_checks", max_attempts=6, on_failure=ordering.ordering_failed)
def order_checks(job: Job) -> None:
    assert job.conversation_id
    while True:
        with open_turn(job.conversation_id) as turn:
            renew_lease(job)  # fails if the task was cancelled or restarted before we had the lock
            ordering.hold_orders_after_restore(turn.conversation.task)
            order = ordering.begin_paid_order(turn.conversation.task)
            if order is None:
                finish(job)
                ordering.finish_ordering(turn)
                return
        ordering.place_order(order)


@periodic("bgv.flag_overdue_tasks", every=timedelta(hours=1))
def flag_overdue_tasks(job: Job) -> None:
    late = Task.objects.filter(
        ~stopped_in_time(),
        due_at__lt=timezone.now(),
        is_overdue=False,
        conversation__state__in=[*CHECKING, State.ERROR],
    )
    for task in late:
        with open_turn(task.conversation_id) as turn:
            if late.filter(pk=task.pk).exists():
                flag_overdue(turn)
