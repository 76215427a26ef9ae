"""The person's answer to a checker's request for more."""

from django.utils import timezone
from django.utils.translation import gettext as _

from bgv.checks.results import close_questions, open_question
from bgv.models import Document, Question
from bgv.registry import providers
from chat.turns import Turn


def answer_question(turn: Turn, answer: str, proof: Document | None = None) -> None:
    question = open_question(turn.conversation.task)
    if question is None:
        turn.refuse(_("There is no question waiting for you."))
        return
    question.answer = answer
    question.save()
    if proof:
        turn.start_work("bgv.screen_answers_proof", document_id=str(proof.pk))
        turn.next_step()
    else:
        turn.stop_work()
        pass_on_answer(turn, question)


def pass_on_answer(turn: Turn, question: Question) -> None:
    check = turn.conversation.task.checks.get(pk=question.about_id)
    answered = check.questions.filter(pk=question.pk)
    answered.update(answered_at=timezone.now())
    if not question.is_from_staff:
        close_questions(check, answered)
    turn.acknowledge(_("Your answer is with the checker."))
    turn.next_step()
    providers[check.provider].take_answer(turn, check)
