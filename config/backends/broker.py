"""Celery's in-memory broker, with workers that sleep until a job comes. As shipped, they would poll for one."""

from typing import Any

from kombu.transport import memory


class Channel(memory.Channel):
    def _get(self, queue: str, timeout: float | None = None) -> Any:
        # Each worker has one queue, so waiting on it holds up no other.
        return self._queue_for(queue).get(timeout=1)


class Transport(memory.Transport):
    Channel = Channel
    polling_interval = 0
