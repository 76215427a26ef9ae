from typing import Any

from bgv.models import Task
from core.signin import account_for, email_with_link


def email_candidate(task: Task, template: str, **context: Any) -> None:
    """Each email says only that there is news, and links back to the conversation from any device."""
    if task.email and task.email_is_confirmed:  # erasure blanks the address, and a refund can fail after that
        email_with_link(
            account_for(task.email),
            task.conversation.get_absolute_url(),
            f"bgv/emails/{template}.txt",
            context | {"task": task},
            conversation_id=task.conversation_id,
        )
