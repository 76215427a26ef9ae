"""Who owns a conversation: the browser that started it, the holder of its token, or the account that it joined."""

from contextlib import nullcontext
from dataclasses import dataclass
from datetime import timedelta
from typing import Self
from uuid import UUID, uuid4

from django.core import signing
from django.db.models import F, Q, QuerySet
from django.http import Http404, HttpRequest
from django.utils import translation

from chat.listeners import notify
from chat.memory import ChatMemory
from chat.models import Conversation
from core.languages import in_english, is_english_only
from core.limits import client_address
from core.visitors import visitor_of, widget_visitor_of

TOKEN_LIFETIME = timedelta(days=30)
WIDGET_GRANT = "widget-"  # and a visitor's id: the token stands in for the cookie that a frame cannot have

_tokens = signing.TimestampSigner(salt="chat.token", sep=".")


@dataclass(frozen=True)
class Caller:
    grant: str | None = None  # what a valid bearer token says
    visitor: UUID | None = None
    user_id: int | None = None
    address: str = ""
    widget_visitor: UUID | None = None  # lent to this browser by a hand-off

    @classmethod
    def of(cls, request: HttpRequest) -> Self:
        """With an Authorization header, cookies do not count."""
        if header := request.META.get("HTTP_AUTHORIZATION"):
            scheme, _, token = header.partition(" ")
            if scheme.lower() == "bearer":  # a proxy's own Basic sign-in is none of our business
                grant = _read_token(token.strip())
                visitor = UUID(grant.removeprefix(WIDGET_GRANT)) if grant.startswith(WIDGET_GRANT) else None
                return cls(grant=grant, visitor=visitor, address=client_address(request))
        # Staff read conversations in the admin. Here they are visitors like anyone else.
        user_id = None if request.user.is_staff else request.user.pk
        return cls(
            visitor=visitor_of(request),
            user_id=user_id,
            address=client_address(request),
            widget_visitor=widget_visitor_of(request),
        )

    @property
    def uses_cookies(self) -> bool:
        return self.grant is None and bool(self.visitors or self.user_id)

    @property
    def visitors(self) -> list[UUID]:
        return [each for each in (self.visitor, self.widget_visitor) if each]

    @property
    def framed_visitor(self) -> UUID | None:
        """The visitor, if the widget itself is calling."""
        return self.visitor if self.grant else None

    def conversations(self) -> QuerySet[Conversation]:
        owned = owned_by(self.visitor, self.user_id)
        return owned | owned_by(self.widget_visitor, None) if self.widget_visitor else owned

    def owns(self, conversation: Conversation) -> bool:
        return (
            self.grant == _grant_for(conversation)
            or conversation.visitor in self.visitors
            or (self.user_id is not None and self.user_id == conversation.user_id)
        )

    def has_lost(self, conversation: Conversation) -> bool:
        return ChatMemory(conversation).former_visitor in map(str, self.visitors)

    def require_owner(self, conversation: Conversation) -> None:
        if not self.owns(conversation):
            raise Conversation.DoesNotExist  # others must not learn that it exists

    def get_conversation(self, conversation_id: UUID) -> Conversation:
        """The rest of the request is answered in its language."""
        conversation = Conversation.objects.get(pk=conversation_id)
        self.require_owner(conversation)
        translation.activate(conversation.language)
        return conversation


def get_owned_or_404(request: HttpRequest, conversation_id: UUID) -> Conversation:
    try:
        with in_english() if is_english_only(request) else nullcontext():  # which is back in force afterwards
            return Caller.of(request).get_conversation(conversation_id)
    except Conversation.DoesNotExist:
        raise Http404 from None


def owned_by(visitor: UUID | None, user_id: int | None) -> QuerySet[Conversation]:
    owner = Q(visitor=visitor) | Q(user_id=user_id) if user_id else Q(visitor=visitor)
    return Conversation.objects.filter(owner)


def move_to_browser(conversation: Conversation, visitor: UUID) -> None:
    """Call this in a turn. The browser that had it is noted, so that it can be told why it no longer does."""
    if conversation.visitor != visitor:
        ChatMemory(conversation).former_visitor = str(conversation.visitor)
        conversation.visitor = visitor


def lock_out_other_browser(conversation: Conversation, request: HttpRequest) -> None:
    """Call this in a turn. Unless the browser that has the conversation made this request, it loses access."""
    if conversation.visitor != visitor_of(request):
        move_to_browser(conversation, uuid4())
        revoke_tokens(conversation)


def issue_token(conversation: Conversation) -> str:
    return _tokens.sign(_grant_for(conversation))


def issue_widget_token(visitor: UUID) -> str:
    return _tokens.sign(WIDGET_GRANT + visitor.hex)


def revoke_tokens(conversation: Conversation) -> None:
    Conversation.objects.filter(pk=conversation.pk).update(token_epoch=F("token_epoch") + 1)
    notify(conversation.pk)  # open streams look again, and end


def _grant_for(conversation: Conversation) -> str:
    return f"{conversation.pk.hex}-{conversation.token_epoch}"


def _read_token(token: str) -> str:
    try:
        return _tokens.unsign(token, max_age=TOKEN_LIFETIME)
    except signing.BadSignature:
        return ""
