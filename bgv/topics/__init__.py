"""Answers about verification. They speak of this person's task, or else of the package that the chat sells."""

from bgv.topics import payment, verification
from bgv.topics.base import task_topic, without_check

__all__ = ["payment", "task_topic", "verification", "without_check"]
