import logging
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from smtplib import SMTPDataError, SMTPRecipientsRefused
from typing import Any
from uuid import UUID

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.db import transaction
from django.dispatch import Signal
from django.template.loader import render_to_string
from django.utils import timezone

from core.email_html import BrandedEmail
from core.errors import TemporaryError
from core.jobs import enqueue
from core.models import Email
from core.models.brand import Brand, get_brand
from core.operator import get_operator

logger = logging.getLogger(__name__)

ID_HEADER = "X-Vouchdesk-Email"
AUTHENTICATION_REQUIRED = 530

email_refused = Signal()  # with `email`, in the transaction that records the refusal


def compose_email(
    recipient: str,
    template: str,
    context: dict[str, Any],
    conversation_id: UUID | None,
    *,
    expires_at: datetime | None = None,
) -> Email:
    """The template is plain text: its first paragraph is the subject, and the rest the body."""
    subject, _, body = render_to_string(template, {"operator": get_operator(), **context}).strip().partition("\n\n")
    return Email(
        conversation_id=conversation_id,
        template=template,
        recipient=recipient,
        subject=" ".join(subject.split()),  # a line break in a name must not start another header
        body=body,
        expires_at=expires_at,
    )


def queue_email(
    recipient: str,
    template: str,
    context: dict[str, Any],
    *,
    conversation_id: UUID | None = None,
    expires_at: datetime | None = None,
) -> Email:
    email = compose_email(recipient, template, context, conversation_id, expires_at=expires_at)
    email.save()
    enqueue("core.send_email", conversation_id=conversation_id, email_id=email.pk)
    return email


def queue_emails(emails: Sequence[Email]) -> None:
    """They share one job, since a job costs more than an email does."""
    if emails:
        enqueue("core.send_emails", email_ids=[email.pk for email in Email.objects.bulk_create(emails)])


def send_email(email_id: int) -> None:
    if email := Email.objects.sendable().filter(pk=email_id).first():
        send(email)


def send_emails(email_ids: list[int]) -> None:
    brand = get_brand()
    for email in Email.objects.sendable().filter(pk__in=email_ids).order_by("pk"):
        try:
            send(email, brand)
        except Exception:  # it gets a job of its own, so that one bad address delays nobody else
            enqueue("core.send_email", conversation_id=email.conversation_id, email_id=email.pk)


def send(email: Email, brand: Brand | None = None) -> None:
    brand = brand or get_brand()
    try:
        with get_connection() as connection:
            # Asked again, since connecting can be slow and consent may have been withdrawn meanwhile.
            if not Email.objects.sendable().filter(pk=email.pk).exists():
                return
            envelope = {"to": [email.recipient], "headers": {ID_HEADER: str(email.pk)}}
            BrandedEmail(email.subject, email.body, brand, connection=connection, **envelope).send()
    except OSError as error:
        code = refusal_code(error)
        if code is None:  # the server's own words are left out, since they may quote the address
            raise TemporaryError(f"The mail server did not take the email ({type(error).__name__}).") from None
        logger.warning("The mail server refused %s with %s", email, code)
        record_refusal(email)
    else:
        Email.objects.filter(pk=email.pk).update(sent_at=timezone.now())


def refusal_code(error: OSError) -> int | None:
    """The SMTP code, if this email can never be sent. A refused password or sender can be fixed, so it is retried."""
    if isinstance(error, SMTPRecipientsRefused):
        [(code, _text)] = error.recipients.values()
    elif isinstance(error, SMTPDataError):
        code = error.smtp_code
    else:
        return None
    return code if code >= 500 and code != AUTHENTICATION_REQUIRED else None


@transaction.atomic
def record_refusal(email: Email) -> None:
    email_refused.send(Email, email=email)  # first, because a conversation is locked before its emails
    Email.objects.filter(pk=email.pk).update(refused_at=timezone.now())


def folder() -> Path:
    return settings.DATA_DIR / "emails"


class FolderBackend(BaseEmailBackend):
    """Used with no `EMAIL_URL`: writes each email to a file named for its row, and says where."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        folder().mkdir(exist_ok=True)
        for message in email_messages:
            path = folder() / f"{message.extra_headers.get(ID_HEADER, 'test')}.eml"
            path.write_bytes(message.message().as_bytes())
            logger.info("EMAIL_URL is not set, so an email was written to %s", path)
        return len(email_messages)


def delete_stray_copies() -> None:
    """Deletes the folder's copies of emails that are no longer stored."""
    copies = list(folder().glob("*.eml"))
    stored = {str(pk) for pk in Email.objects.values_list("pk", flat=True)} if copies else set()
    for copy in copies:
        if copy.stem not in stored:
            copy.unlink(missing_ok=True)
