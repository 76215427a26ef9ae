"""Files that come with evidence are kept as other uploads are: encrypted, and unseen until they are screened."""

from django.db.models import QuerySet

from bgv.documents import UPLOADS, digest_of
from bgv.models import Attachment, Check
from chat import incoming
from chat.turns import Turn
from core.files import store_file


def store_attachment(check: Check, content: bytes, *, address: str = "") -> Attachment:
    """Call this before the turn, since storage can be slow. If no evidence takes the file, it is swept away.

    `address` is the client's, for a file from the public. It has one allowance for these and the chat's uploads.
    """
    if address:
        incoming.UPLOADS.spend(address)
        incoming.UPLOADED_BYTES.spend(address, len(content))
    UPLOADS.spend(f"evidence:{check.task_id}")  # apart from the person's own, so that neither uses up the other's
    return check.attachments.create(original=store_file(content), digest=digest_of(content))


def settle_attachments(turn: Turn, attachments: QuerySet[Attachment], status: Attachment.Status) -> None:
    """Ends the wait of those that are unscreened. The original is deleted whatever the result."""
    for attachment in attachments.filter(status=Attachment.Status.WAITING):
        attachment.status = status
        if status != Attachment.Status.SCREENED:
            attachment.digest = ""
        attachment.save(update_fields=["status", "digest"])
        turn.enqueue("bgv.delete_attachment_files", attachment_id=str(attachment.pk))
