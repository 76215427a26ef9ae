"""The event stream. django-eventstream wakes the listeners; what they send always comes from the tables.

So a wake-up that is lost, repeated or early does no harm, and a resumed stream has no gap, repeat or inversion.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from uuid import UUID

from asgiref.sync import sync_to_async
from django.db import Error as DatabaseError
from django.db import close_old_connections
from django_eventstream.utils import sse_encode_event

from chat.access import Caller
from chat.history import messages_after
from chat.listeners import listening, wake
from chat.models import Conversation, Message

KEEP_ALIVE, KEEP_ALIVE_S = ": keep-alive\n\n", 25
LOOK_AGAIN_S = 10


@dataclass(eq=False)
class Cursor:
    """How much one client has been sent."""

    conversation_id: UUID
    caller: Caller
    seq: int
    live_text: str = ""
    token_epoch: int = 0
    is_replaying: bool = True
    is_behind: bool = False

    def read_events(self) -> str:
        conversation = self.caller.get_conversation(self.conversation_id)  # so revoking a token ends its streams
        self.token_epoch = conversation.token_epoch
        events = []
        for message in messages_after(conversation, self.seq):
            events += self.message_events(message)
            self.seq = message.seq
        self.is_behind = conversation.last_seq > self.seq
        if not self.is_behind:
            self.is_replaying = False
            if conversation.live_text:
                events += self.chunk_events(conversation.live_kind, conversation.live_text)
        return "".join(events)

    def message_events(self, message: Message) -> list[str]:
        events = []
        if ending := message.payload.get("ends"):
            kind, _, outcome = ending.rpartition("_")
            if outcome == "complete" and not self.is_replaying:
                events += self.chunk_events(kind, message.text)
            events.append(sse_encode_event(ending, {"text": message.text}, json_encode=True))
            self.live_text = ""
        return [*events, sse_encode_event("message", message.as_json(), event_id=message.seq, json_encode=True)]

    def chunk_events(self, kind: str, text: str) -> list[str]:
        if text == self.live_text:
            return []
        offset = len(self.live_text) if text.startswith(self.live_text) else 0
        self.live_text = text
        return [sse_encode_event(f"{kind}_chunk", {"offset": offset, "text": text[offset:]}, json_encode=True)]


_following: set[Cursor] = set()


async def follow(cursor: Cursor, address: str) -> AsyncIterator[str]:
    """Holds no thread and no database connection while it waits. If the database fails it ends, and clients resume."""
    watch_for_lost_wake_ups(asyncio.get_running_loop())
    with listening(cursor.conversation_id, address) as listener, suppress(Conversation.DoesNotExist, DatabaseError):
        _following.add(cursor)
        try:
            yield "retry: 1000\n\n"
            while not listener.error:
                listener.aevent.clear()
                listener.channel_items = {}
                yield await sync_to_async(cursor.read_events)() or KEEP_ALIVE
                while not (cursor.is_behind or await is_set_soon(listener.aevent)):
                    yield KEEP_ALIVE
        finally:
            _following.discard(cursor)


async def is_set_soon(event: asyncio.Event) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(KEEP_ALIVE_S):
            await event.wait()
    return event.is_set()


@cache
def watch_for_lost_wake_ups(loop: asyncio.AbstractEventLoop) -> asyncio.Task[None]:
    """Another process can die between its commit and its announcement. One query looks after every idle stream."""

    async def watch() -> None:
        while True:
            await asyncio.sleep(LOOK_AGAIN_S)
            with suppress(DatabaseError):
                await sync_to_async(wake_those_behind)(list(_following))

    return loop.create_task(watch())


def wake_those_behind(cursors: list[Cursor]) -> None:
    close_old_connections()
    conversations = Conversation.objects.filter(pk__in={cursor.conversation_id for cursor in cursors})
    progress = {pk: rest for pk, *rest in conversations.values_list("pk", "last_seq", "token_epoch", "live_text")}
    for cursor in cursors:
        if progress.get(cursor.conversation_id) != [cursor.seq, cursor.token_epoch, cursor.live_text]:
            wake(str(cursor.conversation_id))
