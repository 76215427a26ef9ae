"""The person's answer to a checker's request for more."""

from django.utils import timezone
from django.utils.translation import gettext as _

from bgv.checks.results import open_question
from bgv.models import Document, Provider, Question
from bgv.partners.outgoing_webhooks import notify_checker
from bgv.sandbox.provider import start_simulated_checks
from bgv.steps.proofs import screening_job
from chat.turns import Turn


def answer_question(turn: Turn, answer: str, proof: Document | None = None) -> None:
    question = open_question(turn.conversation.task)
    if question is None:
        turn.refuse(_("There is no question waiting for you."))
        return
    question.answer = answer
    question.save()
    if proof:
        turn.start_work(screen_answers_proof, document_id=str(proof.pk))
        turn.next_step()
    else:
        turn.stop_work()
        pass_on_answer(turn, question)


def pass_on_answer(turn: Turn, question: Question) -> None:
    Question.objects.filter(pk=question.pk).update(answered_at=timezone.now())
    turn.acknowledge(_("Your answer is with the checker."))
    turn.next_step()
    notify_checker(question.about, "check.answered")
    if question.about.provider == Provider.SANDBOX:
        start_simulated_checks(turn)


def pass_on_proof(turn: Turn, proof: Document) -> None:
    assert proof.question
    pass_on_answer(turn, proof.question)


screen_answers_proof = screening_job("bgv.screen_answers_proof", pass_on_proof)
