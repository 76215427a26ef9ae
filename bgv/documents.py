"""Keeping uploads: encrypted, unseen until they are screened, and deleted when they are refused or replaced."""

import hashlib
from collections.abc import Iterable
from datetime import timedelta

from django.db.models import QuerySet

from bgv.models import Attachment, Document, Question, Task
from chat.turns import Turn
from core.files import delete_file, store_file
from core.limits import RateLimit

UPLOADS = RateLimit("uploads", 40, per=timedelta(hours=1))
UNSCREENED = (Document.Status.WAITING, Document.Status.LOCKED)
LONGEST_UNSCREENED = timedelta(hours=6)


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def store_upload(
    task: Task, kind: str, content: bytes, question: Question | None = None, *, number: int = 1
) -> Document:
    """Call this before the turn, since storage can be slow. If no step takes the document, it is swept away."""
    UPLOADS.spend(task.pk)
    number = question.about.number if question else number
    return task.documents.create(
        kind=kind, number=number, question=question, original=store_file(content), digest=digest_of(content)
    )


def store_pages(upload: Document | Attachment, pages: Iterable[bytes]) -> None:
    """Noted on the row at once, so that the files are found and deleted even if this job never finishes."""
    names = [store_file(page) for page in pages]
    if not type(upload).objects.filter(pk=upload.pk, status__in=UNSCREENED, pages=[]).update(pages=names):
        for name in names:  # it was discarded meanwhile, or an earlier attempt stored the same pages
            delete_file(name)


def accept_document(turn: Turn, document: Document) -> None:
    Document.objects.filter(pk=document.pk, status__in=UNSCREENED).update(status=Document.Status.SCREENED)
    turn.enqueue("bgv.delete_unwanted_files", document_id=str(document.pk))


def discard_documents(turn: Turn, documents: QuerySet[Document], *, except_for: Document | None = None) -> None:
    for document in documents.exclude(status=Document.Status.DISCARDED):
        if document != except_for:
            discard_document(turn, document)


def discard_document(turn: Turn, document: Document) -> None:
    Document.objects.filter(pk=document.pk).update(status=Document.Status.DISCARDED)
    turn.enqueue("bgv.delete_unwanted_files", document_id=str(document.pk))
