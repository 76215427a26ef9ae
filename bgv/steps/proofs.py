"""A proof is screened before anyone may see it, since people often send an Aadhaar card as one."""

from django.utils.translation import gettext as _

from bgv.cards import Problem
from bgv.documents import accept_document, discard_documents
from bgv.failure import if_still_awaited
from bgv.models import Document
from bgv.registry import check_types
from chat.turns import Turn
from core.models import Job


def take_screening(turn: Turn, proof: Document, problem: Problem | None) -> bool:
    """Whether the proof is accepted. If it is not, the step is offered again."""
    turn.stop_work()
    if problem:
        refuse_proof(turn, str(proof.pk), explain(problem, proof.kind))
    else:
        accept_document(turn, proof)
        turn.acknowledge(_("Thanks, I've added your document."))
    return not problem


@if_still_awaited
def screening_failed(turn: Turn, job: Job, document_id: str) -> None:
    refuse_proof(turn, document_id, _("I couldn't open that file. Try another, or go on without one."))


def refuse_proof(turn: Turn, document_id: str, explanation: str) -> None:
    discard_documents(turn, Document.objects.filter(pk=document_id))
    turn.acknowledge(explanation)
    turn.next_step()


def explain(problem: Problem, kind: str) -> str:
    match problem:
        case Problem.AADHAAR:
            refusal = _("That is an Aadhaar card, which we don't accept, so I've deleted it. You can use %s instead.")
            return refusal % check_types[kind].accepted_proofs
        case Problem.LOCKED:
            return _("That PDF is locked with a password. Please send an unlocked copy, or a photo.")
        case Problem.TOO_LARGE:
            return _("That is too large to read. The limits are 50 megapixels and 10 pages.")
    return _("I couldn't open that file. Try another, or go on without one.")
