"""Answers "why is this stuck?": whom or what a conversation is waiting for."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import Model
from django.utils import timezone
from django.utils.timesince import timesince, timeuntil
from django.utils.translation import gettext as _

from bgv.checks.results import open_question
from bgv.models import Payment, Task
from bgv.states import State
from chat.agents import agents
from chat.models import Conversation
from console.queues import waiting
from core.models import Job

PATIENCE_S = 30


@dataclass(frozen=True)
class Finding:
    text: str
    tone: str = ""
    opens: Model | None = None


def diagnose(conversation: Conversation) -> list[Finding]:
    if hasattr(conversation, "erasure"):
        return [Finding(_("The person's data has been erased.")), *about_jobs(conversation)]
    findings = [*about_staff(conversation), *about_jobs(conversation)]
    if task := getattr(conversation, "task", None):
        findings += [*about_checks(task), *about_money(task)]
    return findings or [about_the_person(conversation)]


def about_staff(conversation: Conversation) -> Iterator[Finding]:
    if conversation.waiting_since:
        yield Finding(_("The person has waited %s for staff.") % timesince(conversation.waiting_since), "warning")
    if conversation.taken_by:
        yield Finding(_("%s has it. The agent is silent until it is handed back.") % conversation.taken_by, "info")
    if conversation.memory.get("unsaid"):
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


def about_checks(task: Task) -> Iterator[Finding]:
    if task.state == State.ERROR:
        yield Finding(_("Held up until someone retries: %s") % task.error, "bad", task)
    if waiting.unknown_orders().filter(task=task).exists():
        yield Finding(_("An order may or may not have been placed. Ask the provider."), "bad", task)
    if waiting.recalled_orders().filter(task=task).exists():
        yield Finding(_("SpringVerify has yet to be told to stop."), "warning", task)
    if task.state == State.PAYMENT_COMPLETED and task.awaits_start:
        yield Finding(_("It is paid for, and its partner has yet to start it."), "warning", task)
    if waiting.overdue_tasks().filter(pk=task.pk).exists():
        yield Finding(_("The report is overdue."), "bad", task)
    if task.disputes.filter(resolved_at=None).exists():
        yield Finding(_("The person's dispute has no answer yet."), "warning", task)
    if task.state == State.VERIFICATION_IN_PROGRESS:
        question = open_question(task)
        for check in task.checks.filter(outcome="").select_related("partner"):
            values = {"kind": check.get_kind_display(), "checker": check.partner or check.get_provider_display()}
            if question and question.about_id == check.pk:
                yield Finding(_("%(kind)s check: waiting for the person's answer.") % values, "info", check)
            else:
                yield Finding(_("%(kind)s check: with %(checker)s.") % values, "info", check)


def about_money(task: Task) -> Iterator[Finding]:
    if waiting.failed_refunds().filter(receipt__payment__task=task).exists():
        yield Finding(_("A refund failed, and the person is still owed the money."), "bad", task)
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
