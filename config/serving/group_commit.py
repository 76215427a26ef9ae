"""On SQLite, the messages that are waiting are answered in one transaction, and so share one write to the disk.

Each turn's own `atomic` becomes a savepoint, and its `on_commit` wake-ups and jobs wait for the group's commit. So does
every response, even to a repeat, since what it repeats may be in the same group. A message that is alone never waits.
"""

import asyncio
import logging
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from http import HTTPStatus
from queue import SimpleQueue
from typing import Any

from django.core.handlers.wsgi import WSGIHandler
from django.db import OperationalError, connection, transaction

from config.serving.bridge import Bridge
from config.serving.responses import Response
from core.logs import describe_error

logger = logging.getLogger(__name__)

LARGEST_GROUP = 16  # its first message waits for its last, and so does every other writer


@dataclass
class Waiting:
    scope: Any
    body: bytes
    response: asyncio.Future[Response]


class GroupCommitBridge(Bridge):
    """It has one thread. SQLite writes one transaction at a time, so more would only fight over its lock."""

    def __init__(self, handler: WSGIHandler) -> None:
        super().__init__(handler)
        self.waiting: SimpleQueue[Waiting] = SimpleQueue()
        threading.Thread(target=self.work, name="turns", daemon=True).start()

    def in_a_thread(self, scope: Any, body: bytes) -> asyncio.Future[Response]:
        response = asyncio.get_running_loop().create_future()
        self.waiting.put(Waiting(scope, body, response))
        return response

    def work(self) -> None:
        while True:
            self.answer_group(self.next_group())

    def next_group(self) -> list[Waiting]:
        group = [self.waiting.get()]
        while len(group) < LARGEST_GROUP and not self.waiting.empty():
            group.append(self.waiting.get())
        return group

    def answer_group(self, group: Sequence[Waiting]) -> None:
        if len(group) > 1 and (responses := self.answer_together(group)):
            hand_back(group, responses)
        else:
            for each in group:
                hand_back([each], [self.answer_alone(each)])

    def answer_together(self, group: Sequence[Waiting]) -> list[Response] | None:
        try:
            with transaction.atomic():
                transaction.clean_savepoints()  # their names then repeat, and SQLite has those statements compiled
                return [self.answer_within_group(each) for each in group]
        except Exception as error:
            logger.warning("Could not store messages together, so each is tried alone: %s", describe_error(error))
            return None

    def answer_within_group(self, waiting: Waiting) -> Response:
        response = self.answer(waiting.scope, waiting.body)
        # After some errors, such as a full disk, SQLite has undone the whole transaction by itself.
        is_intact = connection.connection.in_transaction and not transaction.get_rollback()
        if not is_intact or response.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
            raise OperationalError("one of them failed")
        return response

    def answer_alone(self, waiting: Waiting) -> Response | Exception:
        try:
            return self.answer(waiting.scope, waiting.body)
        except Exception as error:
            return error


def hand_back(group: Sequence[Waiting], outcomes: Sequence[Response | Exception]) -> None:
    def settle() -> None:
        for each, outcome in zip(group, outcomes, strict=True):
            if each.response.cancelled():  # the server is stopping
                continue
            if isinstance(outcome, Exception):
                each.response.set_exception(outcome)
            else:
                each.response.set_result(outcome)

    group[0].response.get_loop().call_soon_threadsafe(settle)
