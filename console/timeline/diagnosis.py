"""Answers "why is this stuck?": whom or what a conversation is waiting for."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import Model
from django.utils import timezone
from django.utils.timesince import timesince, timeuntil
from django.utils.translation import gettext as _

from bgv.admin.review import waits_for
from bgv.models import Check, Dispute, Order, Payment, Receipt, Refund, SourceRequest, Task
from bgv.models.checks import Step
from bgv.registry import STAFF
from bgv.states import REPORTED, State
from chat.agents import agents
from chat.memory import ChatMemory
from chat.models import Conversation
from console.queues import queries
from console.queues.catalogue import QUEUES
from core.models import Delivery, Job
from employers.models import Invitation, Organisation

PATIENCE_S = 30
HAVE_OWN_FINDINGS = {"people", "checks", "jobs"}  # queues
TO_CONVERSATION: dict[type[Model], str] = {  # from a record in any other queue
    **dict.fromkeys([Task, Organisation], "conversation"),
    **dict.fromkeys([Check, Dispute, Invitation, Order], "task__conversation"),
    SourceRequest: "about__task__conversation",
    Receipt: "payment__task__conversation",
    Refund: "receipt__payment__task__conversation",
    Delivery: "conversation_id",
}


@dataclass(frozen=True)
class Finding:
    text: str
    tone: str = ""
    opens: Model | None = None


def diagnose(conversation: Conversation) -> list[Finding]:
    if hasattr(conversation, "erasure"):
        return [
            Finding(_("The person's data has been erased.")),
            *about_jobs(conversation),
            *about_queues(conversation),
        ]
    findings = [*about_staff(conversation), *about_jobs(conversation), *about_queues(conversation)]
    if task := getattr(conversation, "task", None):
        findings += [*about_checks(task), *about_money(task)]
    return findings or [about_the_person(conversation)]


def about_staff(conversation: Conversation) -> Iterator[Finding]:
    if conversation.waiting_since:
        yield Finding(_("The person has waited %s for staff.") % timesince(conversation.waiting_since), "warning")
    if conversation.taken_by:
        yield Finding(_("%s has it. The agent is silent until it is handed back.") % conversation.taken_by, "info")
    if ChatMemory(conversation).unsaid:
        yield Finding(_("The agent has news that the person will not see until then."), "warning")


def about_jobs(conversation: Conversation) -> Iterator[Finding]:
    unfinished = Job.objects.filter(conversation_id=conversation.pk).exclude(
        status__in=[Job.Status.DONE, Job.Status.STOPPED]
    )
    for job in unfinished.order_by("-pk")[:5]:
        values = {"job": job.name, "error": job.error, "wait": timeuntil(job.due_at), "late": timesince(job.due_at)}
        if job.status == Job.Status.FAILED:
            yield Finding(_("Job %(job)s failed: %(error)s") % values, "bad", job)
        elif (timezone.now() - job.due_at).total_seconds() > PATIENCE_S:
            yield Finding(_("Job %(job)s has waited %(late)s for a worker. Is one running?") % values, "bad", job)
        elif job.error:
            yield Finding(_("Job %(job)s will be tried again in %(wait)s: %(error)s") % values, "warning", job)
        elif job.pk == conversation.work_id:
            yield Finding(_("Job %(job)s is under way.") % values, "info", job)


def about_queues(conversation: Conversation) -> Iterator[Finding]:
    """Leaves out each item's details, which not everyone who reads a timeline may see."""
    for queue in (each for each in QUEUES if each.slug not in HAVE_OWN_FINDINGS):
        records = queue.records()
        if record := records.filter(**{TO_CONVERSATION[records.model]: conversation.pk}).first():
            text = _("It waits for staff in “%(queue)s”. %(advice)s") % {"queue": queue.title, "advice": queue.advice}
            yield Finding(text, "warning", queue.describe(record).opens)


def about_checks(task: Task) -> Iterator[Finding]:
    if task.state == State.ERROR:
        yield Finding(_("Held up until someone retries: %s") % task.error, "bad", task)
    if task.state == State.PAYMENT_COMPLETED and task.awaits_start:
        yield Finding(_("It is paid for, and its partner has yet to start it."), "warning", task)
    if task.state == State.VERIFICATION_IN_PROGRESS or (task.state in REPORTED and task.consent):
        left_to_staff = list(queries.checks_to_do().filter(task=task))
        for check in task.checks.exclude(step=Step.FINAL).select_related("partner"):
            is_given_back = check.step == Step.CLAIMED and check.provider != STAFF and check in left_to_staff
            wait = _("Waiting for staff to record its result.") if is_given_back else waits_for(check)
            yield Finding(_("%(kind)s check: %(wait)s") % {"kind": check.label, "wait": wait}, "info", check)


def about_money(task: Task) -> Iterator[Finding]:
    if task.state == State.AWAITING_PAYMENT and (payment := task.payments.order_by("created_at").last()):
        if payment.is_payable:
            yield Finding(_("The payment link is open. The gateway has reported no payment."), "info", payment)
        elif payment.status != Payment.Status.NEW:
            yield Finding(_("The payment link has ended. The person can ask for a new one."), "warning", payment)


def about_the_person(conversation: Conversation) -> Finding:
    agent = agents.get(conversation.agent)
    if agent is None:
        return Finding(_("The person has not chosen a journey."))
    if conversation.state in agent.machine.final:
        return Finding(_("This journey is over. Nothing is waiting."), "good")
    return Finding(_("It is the person's turn. The agent's summary for them: “%s”") % agent.status(conversation))
