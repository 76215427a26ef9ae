"""Files that come with evidence are kept as other uploads are: encrypted, and unseen until they are screened."""

from collections.abc import Iterable

from bgv.documents import UPLOADS
from bgv.models import Attachment, Check
from core.files import delete_file, store_file


def store_attachment(check: Check, content: bytes) -> Attachment:
    """Call this before the turn, since storage can be slow. If no evidence takes the file, it is swept away."""
    UPLOADS.spend(f"evidence:{check.task_id}")  # apart from the person's own, so that neither uses up the other's
    return check.attachments.create(original=store_file(content))


def store_pages(attachment: Attachment, pages: Iterable[bytes]) -> None:
    """Noted on the row at once, so that the files are found and deleted even if this job never finishes."""
    names = [store_file(page) for page in pages]
    if not Attachment.objects.filter(pk=attachment.pk, status=Attachment.Status.WAITING, pages=[]).update(pages=names):
        for name in names:
            delete_file(name)
