"""A PDF is kept, encrypted, only until it has been read."""

from collections.abc import Iterable
from datetime import timedelta

from django.utils import timezone

from chat.models import Conversation
from core.files import delete_file, store_file
from core.models import Job
from onboarding.models import Upload

KEPT_FOR = timedelta(hours=1)


def store_upload(conversation: Conversation, content: bytes) -> Upload:
    """Call this before the turn, since storage can be slow."""
    return Upload.objects.create(conversation=conversation, file=store_file(content))


def delete_uploads(uploads: Iterable[Upload]) -> None:
    for upload in uploads:
        delete_file(upload.file)  # first, so that an interruption leaves the row that names it
        upload.delete()


def delete_unread_uploads(job: Job) -> None:
    """Those whose step was stale, or whose reading was stopped."""
    delete_uploads(Upload.objects.filter(created_at__lt=timezone.now() - KEPT_FOR))
