"""The open streams of this process, and how they are woken: through django-eventstream, and Redis if there is one."""

import asyncio
import logging
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.conf import settings
from django_eventstream import send_event
from django_eventstream.event import Event
from django_eventstream.views import Listener, get_listener_manager

from core.limits import RateLimited
from core.metrics import OPEN_STREAMS

logger = logging.getLogger(__name__)

MAX_STREAMS = 20_000
MAX_STREAMS_FOR_AN_ADDRESS = 1000  # a whole office

_open_by_address: Counter[str] = Counter()
OPEN_STREAMS.set_function(_open_by_address.total)


def notify(conversation_id: UUID) -> None:
    channel = str(conversation_id)
    if not (settings.REDIS_URL or channel in get_listener_manager().listeners_by_channel):
        return  # nobody could hear it, and a stream that opens later begins by reading the tables
    try:
        send_event(channel, "changed", "", json_encode=False)
    except Exception as error:
        logger.warning("Could not wake other processes' streams: %s", type(error).__name__)
        wake(channel)


def wake(channel: str) -> None:
    get_listener_manager().add_to_queues(channel, Event(channel, "changed", {}))


def has_room_for_stream(address: str) -> bool:
    allowed = MAX_STREAMS_FOR_AN_ADDRESS * settings.RATE_LIMIT_SCALE
    return _open_by_address[address] < allowed and _open_by_address.total() < MAX_STREAMS


def check_room_for_stream(address: str) -> None:
    if not has_room_for_stream(address):
        raise RateLimited(wait_s=10)


@contextmanager
def listening(conversation_id: UUID, address: str) -> Iterator[Listener]:
    listeners = get_listener_manager()
    if listeners.redis_listener and not listeners.redis_listener_started:
        listeners.redis_listener_started = asyncio.create_task(stay_subscribed_to_redis())
    listener = Listener()
    listener.channels = {str(conversation_id)}
    listener.assign_loop()
    if not has_room_for_stream(address):  # it was let in together with others, so it ends at once
        listener.error = "full"
    listeners.add_listener(listener)
    _open_by_address[address] += 1
    try:
        yield listener
    finally:
        listeners.remove_listener(listener)
        _open_by_address[address] -= 1
        if not _open_by_address[address]:
            del _open_by_address[address]


async def stay_subscribed_to_redis() -> None:
    """The library's own task ends for good when Redis restarts."""
    listeners = get_listener_manager()
    subscription = listeners.redis_listener.pubsub
    while True:
        try:
            await subscription.subscribe("events_channel")
            for channel in list(listeners.listeners_by_channel):
                wake(channel)  # for whatever was announced while we were not subscribed
            await listeners.start_redis_listener()
        except Exception as error:
            logger.warning("Lost Redis, so streams may lag: %s", type(error).__name__)
            await subscription.aclose()
            await asyncio.sleep(1)


def close_streams() -> None:
    listeners = get_listener_manager()
    for channel in list(listeners.listeners_by_channel):
        listeners.kick("", channel)
