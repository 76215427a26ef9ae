import uuid
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _

from core.languages import active_language
from core.statements import lock_row

MAX_TEXT_LENGTH = 4000  # of what a person types


class IllegalTransition(Exception):
    pass


def new_reference() -> str:
    """Short enough to read out, with no letters that look like digits."""
    return "VD-" + get_random_string(8, "23456789ABCDEFGHJKMNPQRSTVWXYZ")


class ConversationQuerySet(models.QuerySet["Conversation"]):
    def update(self, **changes: Any) -> int:
        if "state" in changes:
            raise IllegalTransition("Only StateMachine.move sets a state.")
        return super().update(**changes)

    def lock(self, pk: uuid.UUID | str) -> "Conversation":
        return lock_row(Conversation, pk)


class Conversation(models.Model):
    """One journey with one agent. It changes only inside a turn: see `chat.turns`."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    reference = models.CharField(max_length=11, unique=True, default=new_reference)

    visitor = models.UUIDField(db_index=True, help_text=_("The browser or API client that owns it."))
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="conversations")
    token_epoch = models.PositiveIntegerField(default=0, help_text=_("Raising it revokes every bearer token."))

    language = models.CharField(max_length=10, default=active_language)
    agent = models.CharField(max_length=30, blank=True)
    state = models.CharField(max_length=30, blank=True)
    details = models.JSONField(default=dict, help_text=_("What the agent has collected."))
    asking = models.CharField(max_length=30, blank=True)
    memory = models.JSONField(default=dict, help_text=_("Working notes that no client sees."))

    last_seq = models.PositiveIntegerField(default=0)
    step_seq = models.PositiveIntegerField(default=0, help_text=_("Buttons up to this message are spent."))
    pending_seq = models.PositiveIntegerField(null=True, help_text=_("The message that a job is interpreting."))

    work_id = models.BigIntegerField(null=True, help_text=_("The job that this state is waiting for."))
    live_kind = models.CharField(max_length=30, blank=True, help_text=_("What that job is streaming."))
    live_text = models.TextField(blank=True)

    waiting_since = models.DateTimeField(null=True, help_text=_("Since when the person has waited for staff."))
    taken_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="taken_over")

    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    objects = ConversationQuerySet.as_manager()

    class Meta:
        permissions = [("take_over_conversation", "Can take over a conversation")]
        indexes = [
            models.Index(fields=["state", "created_at"], name="conversation_state"),
            models.Index(
                fields=["waiting_since"], condition=models.Q(waiting_since__isnull=False), name="conversation_waiting"
            ),
        ]

    def __str__(self) -> str:
        return self.reference

    def save(self, **options: Any) -> None:
        fields = options.get("update_fields")
        writes_state = bool(self.state) if self._state.adding else fields is None or "state" in fields
        if writes_state:
            raise IllegalTransition("Only StateMachine.move sets a state. Name the other fields in update_fields.")
        super().save(**options)

    def get_absolute_url(self) -> str:
        return reverse("chat:conversation", args=[self.pk])

    @property
    def pending(self) -> bool:
        return self.pending_seq is not None

    @property
    def is_working(self) -> bool:
        return self.pending or self.work_id is not None


class Role(models.TextChoices):
    USER = "user", _("Person")
    ASSISTANT = "assistant", _("Assistant")
    STAFF = "staff", _("Staff")


class MessageType(models.TextChoices):
    TEXT = "text"
    QUICK_REPLIES = "quick_replies"
    BUTTONS = "buttons"
    FORM = "form"
    OPEN_MODAL = "open_modal"
    DOCUMENT = "document"


class Message(models.Model):
    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="messages", db_index=False)
    seq = models.PositiveIntegerField(help_text=_("Counts from 1 in each conversation, with no gaps."))
    role = models.CharField(max_length=10, choices=Role)
    type = models.CharField(max_length=15, choices=MessageType, default=MessageType.TEXT)
    text = models.TextField()
    payload = models.JSONField(default=dict)
    reply_to = models.PositiveIntegerField(null=True, help_text=_("The message that this one answers."))
    client_id = models.CharField(max_length=64, blank=True)
    owner_only = models.BooleanField(default=False, help_text=_("Staff may neither read nor search it."))
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["conversation", "seq"], name="message_seq"),
            models.UniqueConstraint(
                fields=["conversation", "client_id"], condition=models.Q(client_id__gt=""), name="message_sent_once"
            ),
        ]

    def __str__(self) -> str:
        return f"#{self.seq}"

    def as_json(self) -> dict[str, Any]:
        return {
            **self.payload,
            "seq": self.seq,
            "role": self.role,
            "type": self.type,
            "text": self.text,
            "reply_to": self.reply_to,
            "client_id": self.client_id or None,
            "created_at": self.created_at.isoformat(),
        }


class Transition(models.Model):
    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="transitions")
    source = models.CharField(_("from"), max_length=30, blank=True)
    target = models.CharField(_("to"), max_length=30)
    cause = models.CharField(max_length=60)
    actor = models.CharField(max_length=200)
    created_at = models.DateTimeField(_("time"), default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"{self.source} → {self.target}"
