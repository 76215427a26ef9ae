from datetime import timedelta
from functools import partial

from bgv.cards import read_card, screen_proof
from bgv.checks import answers
from bgv.documents import LONGEST_UNSCREENED, UNSCREENED, discard_documents, store_pages
from bgv.models import Document, Task
from bgv.steps import card, details, proofs
from chat.turns import job_turn, open_turn
from core.clock import trusted_now
from core.files import delete_file, read_file
from core.jobs import Queue, give_way, job, periodic
from core.models import Job


@job("bgv.read_card", queue=Queue.DOCUMENTS, max_attempts=2, on_failure=card.reading_failed)
def read_uploaded_card(job: Job, document_id: str) -> None:
    document = Document.objects.select_related("task").get(pk=document_id)
    birth_date = document.task.birth_date
    password = f"{birth_date:%d%m%Y}" if birth_date else None
    reading = read_card(read_file(document.original), password, partial(give_way, job))
    if reading.preview and card.is_worth_keeping(reading):
        store_pages(document, [reading.preview])
    with job_turn(job) as turn:
        card.take_reading(turn, document, reading)


@job("bgv.screen_identity_document", queue=Queue.DOCUMENTS, max_attempts=2, on_failure=card.reading_failed)
def screen_identity_document(job: Job, document_id: str) -> None:
    document = Document.objects.get(pk=document_id)
    screening = screen_proof(read_file(document.original), partial(give_way, job))
    store_pages(document, screening.pages)
    with job_turn(job) as turn:
        card.take_screening(turn, document, screening.problem)


@job("bgv.offer_typing")
def offer_typing(job: Job, reading_id: int) -> None:
    with job_turn(job) as turn:
        if turn.conversation.work_id == reading_id:
            card.offer_typing(turn)


def screen(job: Job, document_id: str) -> None:
    proof = Document.objects.get(pk=document_id)
    screening = screen_proof(read_file(proof.original), partial(give_way, job))
    store_pages(proof, screening.pages)
    with job_turn(job) as turn:
        if not proofs.take_screening(turn, proof, screening.problem):
            return
        if proof.question:
            answers.pass_on_answer(turn, proof.question)
        else:
            details.collected(turn, proof.slot.key)


for name in ("bgv.screen_claims_proof", "bgv.screen_answers_proof"):
    job(name, queue=Queue.DOCUMENTS, max_attempts=2, on_failure=proofs.screening_failed)(screen)


@job("bgv.delete_unwanted_files")
def delete_unwanted_files(job: Job, document_id: str) -> None:
    documents = Document.objects.filter(pk=document_id)
    if document := documents.exclude(status__in=UNSCREENED).first():
        if document.original:
            delete_file(document.original)
            documents.update(original="")
        if document.status == Document.Status.DISCARDED:
            for name in document.pages:
                delete_file(name)
            documents.delete()


@periodic("bgv.sweep_uploads", every=timedelta(hours=1))
def sweep_uploads(job: Job) -> None:
    """Nobody knows what an unscreened upload holds. It could be an Aadhaar card, so it must not stay."""
    stale = Document.objects.filter(status__in=UNSCREENED, created_at__lt=trusted_now() - LONGEST_UNSCREENED)
    for task in Task.objects.filter(pk__in=stale.values("task")):
        with open_turn(task.conversation_id) as turn:
            discard_documents(turn, stale.filter(task=task))
