"""The person's answer to a request for more, and reminders while there is none."""

from datetime import timedelta

from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from bgv.checks.results import close_questions, open_question
from bgv.emails import email_candidate
from bgv.models import Document, Question, Task
from bgv.models.checks import Step
from bgv.registry import providers
from bgv.states import State
from chat.turns import Turn

REMIND_AFTER = [timedelta(days=days) for days in (1, 3, 5, 7, 9)]
BACK_TO_STAFF_AFTER = timedelta(days=10)


def question_to_answer(task: Task) -> Question | None:
    """Until staff accept an answer, the person can add to it."""
    return open_question(task) or Question.objects.to_accept().filter(about__in=task.checks).order_by("pk").last()


def answer_question(turn: Turn, answer: str) -> None:
    """Its files are already stored with the question."""
    question = question_to_answer(turn.conversation.task)
    if question is None:
        turn.refuse(_("There is no question waiting for you."))
        return
    question.answer = "\n\n".join(filter(None, [question.answer, answer])) if question.answered_at else answer
    question.save()
    pass_on_answer(turn, question)


def pass_on_answer(turn: Turn, question: Question) -> None:
    """Each file is screened first, in turn. A refusal offers the form again, and sending it goes on with the rest."""
    turn.stop_work()
    turn.next_step()
    if unscreened := question.documents.filter(status=Document.Status.WAITING).order_by("created_at").first():
        turn.start_work("bgv.screen_answers_proof", document_id=str(unscreened.pk))
        return
    check = turn.conversation.task.checks.get(pk=question.about_id)
    answered = check.questions.filter(pk=question.pk)
    answered.update(answered_at=timezone.now())
    if not question.is_from_staff:
        close_questions(check, answered)
    turn.acknowledge(_("Your answer is with the checker."))
    providers[check.provider].take_answer(turn, check)


def due_for_a_reminder() -> QuerySet[Question]:
    now, is_due = timezone.now(), Q()
    for wait in REMIND_AFTER:
        is_due |= Q(asked_at__lte=now - wait) & (Q(reminded_at=None) | Q(reminded_at__lt=F("asked_at") + wait))
    return Question.objects.unanswered().filter(
        is_due,
        asked_at__gt=now - BACK_TO_STAFF_AFTER,
        about__step=Step.WAITING,
        about__round=F("about__task__round"),
        about__task__conversation__state=State.VERIFICATION_IN_PROGRESS,
    )


def remind_candidate(turn: Turn) -> None:
    """One email, however many requests wait."""
    task = turn.conversation.task
    if due_for_a_reminder().filter(about__task=task).update(reminded_at=timezone.now()):
        email_candidate(task, "more_needed", is_reminder=True)
