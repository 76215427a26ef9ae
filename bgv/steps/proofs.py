"""A proof is screened before anyone may see it, since people often send an Aadhaar card as one."""

from collections.abc import Callable
from functools import partial

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from bgv.cards import Problem, screen_proof
from bgv.documents import accept_document, discard_documents, store_pages
from bgv.models import CheckKind, Document
from bgv.steps.failure import if_still_awaited
from chat.turns import Turn, job_turn
from core.files import read_file
from core.jobs import JobKind, Queue, give_way, job
from core.models import Job

ACCEPTED_PROOFS = {
    CheckKind.PAN: gettext_lazy("your PAN card or e-PAN"),
    CheckKind.ADDRESS: gettext_lazy("a utility bill, rent agreement, passport or voter ID"),
    CheckKind.EMPLOYMENT: gettext_lazy("a relieving letter, offer letter or payslip"),
    CheckKind.EDUCATION: gettext_lazy("a degree certificate or mark sheet"),
}


def screening_job(name: str, then: Callable[[Turn, Document], None]) -> JobKind:
    """Declares a job for `turn.start_work`. After a refusal the step is offered again; otherwise `then` goes on."""

    @job(name, queue=Queue.DOCUMENTS, max_attempts=2, on_failure=screening_failed)
    def screen(job: Job, document_id: str) -> None:
        proof = Document.objects.get(pk=document_id)
        screening = screen_proof(read_file(proof.original), partial(give_way, job))
        store_pages(proof, screening.pages)
        with job_turn(job) as turn:
            turn.stop_work()
            if screening.problem:
                refuse_proof(turn, document_id, explain(screening.problem, CheckKind(proof.kind)))
            else:
                accept_document(turn, proof)
                turn.acknowledge(_("Thanks, I've added your document."))
                then(turn, proof)

    return screen


@if_still_awaited
def screening_failed(turn: Turn, job: Job, document_id: str) -> None:
    refuse_proof(turn, document_id, _("I couldn't open that file. Try another, or go on without one."))


def refuse_proof(turn: Turn, document_id: str, explanation: str) -> None:
    discard_documents(turn, Document.objects.filter(pk=document_id))
    turn.acknowledge(explanation)
    turn.next_step()


def explain(problem: Problem, kind: CheckKind) -> str:
    match problem:
        case Problem.AADHAAR:
            refusal = _("That is an Aadhaar card, which we don't accept, so I've deleted it. You can use %s instead.")
            return refusal % ACCEPTED_PROOFS[kind]
        case Problem.LOCKED:
            return _("That PDF is locked with a password. Please send an unlocked copy, or a photo.")
        case Problem.TOO_LARGE:
            return _("That is too large to read. The limits are 50 megapixels and 10 pages.")
    return _("I couldn't open that file. Try another, or go on without one.")
