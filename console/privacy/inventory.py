"""Where a conversation's personal data is. The download, the erasure and the purge all work from these lists.

tests/console/privacy/test_inventory.py fails for a model or a text field that nobody has classified.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from django.db.models import CharField, Model, QuerySet
from django.db.models.functions import Cast

from bgv.models import (
    Attachment,
    Check,
    Consent,
    Dispute,
    Document,
    Evidence,
    Order,
    Payment,
    Question,
    Report,
    ShareLink,
    SourceRequest,
    Task,
)
from bgv.models.photos import PhotoLink
from chat.models import Conversation, Message
from console.models import Note, SearchTerm
from core.models import AuditEntry, Delivery, Email, EmailCode, IncomingWebhook, Job
from employers.models import Invitation, InvitationLink
from employers.models.integrations import OrderReference
from employers.models.invitations import KeptCell
from onboarding.models import Profile, ProfileVersion, Research, Upload

Snapshot = dict[str, list[dict[str, Any]]]  # rows, by model


@dataclass(frozen=True)
class Table:
    """With `personal` fields, the rows stay and those fields are blanked. With none, the rows are deleted."""

    model: type[Model]
    path: str  # from a row to its conversation's id
    personal: tuple[str, ...] = ()
    placeholders: Mapping[str, Any] = field(default_factory=dict)  # for a personal field that cannot be blank

    @property
    def name(self) -> str:
        return self.model._meta.label_lower

    def rows(self, conversation_id: UUID) -> QuerySet[Any]:
        return self.model._default_manager.filter(**{self.path: conversation_id}).order_by("pk")

    def clear(self, conversation_id: UUID) -> None:
        rows = self.rows(conversation_id)
        if self.personal:
            blanks = {name: self.model._meta.get_field(name).get_default() for name in self.personal}  # type: ignore[union-attr]
            rows.update(**{**blanks, **self.placeholders})
        else:
            rows.delete()


# Cleared as the conversation is erased, so that no page, search or API has to remember to hide them.
SEALED = [
    Table(Conversation, "pk", ("details", "memory", "live_text")),
    Table(Message, "conversation"),
    Table(Research, "conversation"),
    Table(Profile, "conversation"),
    Table(ProfileVersion, "profile__conversation"),
    Table(
        Task,
        "conversation",
        (
            *("name", "email", "phone", "pan", "pan_hash", "birth_date", "reading", "claims", "error"),
            *("requester", "invited_name", "invited_email", "name_differs", "name_review", "partner_reference"),
            *("employee_id", "recovery_digest"),
        ),
        placeholders={"partner_reference": Cast("pk", CharField())},  # it is unique for each partner
    ),
    Table(Consent, "task__conversation", ("notice", "recipient")),
    Table(
        Check, "task__conversation", ("outcome", "finding", "needs_review", "pending", "note", "reply", "reply_status")
    ),
    Table(Evidence, "about__task__conversation"),
    # The rows stay, since the directory's response times come from them.
    Table(SourceRequest, "about__task__conversation", ("email", "mailbox", "token", "digest", "note")),
    Table(Question, "about__task__conversation", ("text", "answer")),
    Table(Order, "task__conversation", ("report_file", "error")),
    Table(Report, "task__conversation", ("content", "full_content")),
    Table(ShareLink, "consent__task__conversation"),
    Table(PhotoLink, "task__conversation"),
    Table(Dispute, "task__conversation"),
    Table(Payment, "task__conversation", ("payer",)),
    Table(
        Invitation,
        "task__conversation",
        ("name", "email", "listed_email", "phone", "employee_id", "joining_date"),
    ),
    Table(InvitationLink, "invitation__task__conversation"),
    Table(OrderReference, "invitation__task__conversation"),
    Table(KeptCell, "invitation__task__conversation"),
    Table(Note, "conversation"),
    Table(SearchTerm, "conversation"),
    Table(Email, "conversation_id"),
    Table(EmailCode, "conversation_id"),
    Table(AuditEntry, "conversation_id", ("outcome", "reason")),
]

# Cleared at the purge, since a refund or a last webhook may need them. Until then, nothing shows what they hold.
LEFT_FOR_THE_PURGE = [
    Table(Document, "task__conversation"),
    Table(Attachment, "about__task__conversation"),
    Table(Upload, "conversation"),
    Table(IncomingWebhook, "conversation_id"),
    Table(Delivery, "conversation_id"),
    Table(Job, "conversation_id"),
]


def take_snapshot(conversation_id: UUID, tables: list[Table]) -> Snapshot:
    return {table.name: rows for table in tables if (rows := list(table.rows(conversation_id).values()))}


def files_in(snapshot: Snapshot) -> Iterator[str]:
    for upload in [*snapshot.get("bgv.document", []), *snapshot.get("bgv.attachment", [])]:
        yield from filter(None, [upload["original"], *upload["pages"]])
    yield from (upload["file"] for upload in snapshot.get("onboarding.upload", []))
    yield from filter(None, (order["report_file"] for order in snapshot.get("bgv.order", [])))
