"""Log lines carry ids and places, never what a person gave us."""

import errno
import json
import logging
import os
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.db import OperationalError

from core.errors import ServiceError

# The message of any other error may quote the value that caused it.
SAFE_TO_QUOTE = (ServiceError, ImproperlyConfigured, OperationalError, AttributeError, ImportError, NameError)

_ids: ContextVar[dict[str, Any] | None] = ContextVar("ids", default=None)


@contextmanager
def logging_with(**ids: Any) -> Iterator[dict[str, Any]]:
    token = _ids.set(ids)
    try:
        yield ids
    finally:
        _ids.reset(token)


def describe_error(error: BaseException) -> str:
    name = type(error).__name__
    if isinstance(error, OSError) and error.errno and error.errno in errno.errorcode:
        return f"{name}: {os.strerror(error.errno)}"
    return f"{name}: {error}" if isinstance(error, SAFE_TO_QUOTE) else name


def fields_of(record: logging.LogRecord) -> dict[str, Any]:
    fields = {"message": record.getMessage(), **(_ids.get() or {}), **getattr(record, "fields", {})}
    if record.name == "django.request":  # Django would name the path, which can hold a sign-in token
        match = getattr(getattr(record, "request", None), "resolver_match", None)
        fields["message"] = f"Failed to answer {match.route if match else 'a request'}"
        fields["conversation_id"] = match.kwargs.get("conversation_id") if match else None
    if record.exc_info and (error := record.exc_info[1]):
        fields["error"] = describe_error(error)
        fields["traceback"] = "".join(traceback.format_tb(error.__traceback__))
    return {name: value for name, value in fields.items() if value is not None}


class JSONFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        return json.dumps(
            {"time": time, "level": record.levelname, "logger": record.name, **fields_of(record)}, default=str
        )


class PlainFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        fields = fields_of(record)
        message, frames = fields.pop("message"), fields.pop("traceback", "")
        pairs = [f"{name}={value}" for name, value in fields.items()]
        return " ".join([self.formatTime(record), record.levelname, message, *pairs]) + f"\n{frames}".rstrip()
