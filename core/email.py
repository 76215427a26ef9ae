import logging
from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.core.mail import EmailMessage, send_mail
from django.core.mail.backends import filebased
from django.template.loader import render_to_string
from django.utils import timezone

from core.jobs import enqueue, job
from core.models import Email, Job
from core.operator import get_operator

logger = logging.getLogger(__name__)


def queue_email(
    recipient: str, template: str, context: dict[str, Any], *, conversation_id: UUID | None = None
) -> Email:
    """The template is plain text: its first paragraph is the subject, and the rest the body."""
    subject, _, body = render_to_string(template, {"operator": get_operator(), **context}).strip().partition("\n\n")
    email = Email.objects.create(
        conversation_id=conversation_id,
        template=template,
        recipient=recipient,
        subject=" ".join(subject.split()),  # a line break in a name must not start another header
        body=body,
    )
    enqueue(send_email, conversation_id=conversation_id, email_id=email.pk)
    return email


@job("core.send_email")
def send_email(job: Job, email_id: int) -> None:
    email = Email.objects.get(pk=email_id)
    if email.sent_at is None:
        send_mail(email.subject, email.body, None, [email.recipient])
        Email.objects.filter(pk=email_id).update(sent_at=timezone.now())


class FolderBackend(filebased.EmailBackend):
    """Used with no `EMAIL_URL`: writes each email to a file, and says where."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        sent = super().send_messages(email_messages)
        logger.info("EMAIL_URL is not set, so an email was written to %s", self._get_filename())  # type: ignore[attr-defined]
        return sent
