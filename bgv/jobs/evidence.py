from datetime import timedelta
from functools import partial

from bgv.cards import screen_proof
from bgv.documents import LONGEST_UNSCREENED, store_pages
from bgv.evidence.recording import finish_screening
from bgv.models import Attachment
from chat.turns import job_turn, open_turn
from core.clock import trusted_now
from core.files import delete_file, read_file
from core.jobs import Queue, give_way, job, periodic
from core.models import Job

Status = Attachment.Status


def screening_failed(job: Job, attachment_id: str) -> None:
    assert job.conversation_id
    with open_turn(job.conversation_id) as turn:
        finish_screening(turn, attachment_id, Status.DAMAGED)


@job("bgv.screen_attachment", queue=Queue.DOCUMENTS, max_attempts=2, on_failure=screening_failed)
def screen_attachment(job: Job, attachment_id: str) -> None:
    attachment = Attachment.objects.filter(pk=attachment_id, status=Status.WAITING).first()
    status = Status.DISCARDED
    if attachment and attachment.about.task.consent:
        screening = screen_proof(read_file(attachment.original), partial(give_way, job))
        store_pages(attachment, screening.pages)
        status = Status(screening.problem or Status.SCREENED)
    with job_turn(job) as turn:
        finish_screening(turn, attachment_id, status)


@job("bgv.delete_attachment_files")
def delete_attachment_files(job: Job, attachment_id: str) -> None:
    """The row of a refused file stays, so that staff can see that one was sent."""
    if attachment := Attachment.objects.filter(pk=attachment_id).exclude(status=Status.WAITING).first():
        kept = attachment.pages if attachment.status == Status.SCREENED else []
        for name in {attachment.original, *attachment.pages} - {"", *kept}:
            delete_file(name)
        Attachment.objects.filter(pk=attachment_id).update(original="", pages=kept)


@periodic("bgv.sweep_attachments", every=timedelta(hours=1))
def sweep_attachments(job: Job) -> None:
    stale = Attachment.objects.filter(status=Status.WAITING, created_at__lt=trusted_now() - LONGEST_UNSCREENED)
    for attachment_id, conversation_id in list(stale.values_list("pk", "about__task__conversation")):
        with open_turn(conversation_id) as turn:
            finish_screening(turn, attachment_id, Status.DISCARDED)
