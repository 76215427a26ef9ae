from typing import Any

from bgv.models import Task
from core.email import queue_email
from core.signin import account_for, make_sign_in_link


def email_candidate(task: Task, template: str, **context: Any) -> None:
    """Each email says only that there is news, and links back to the conversation from any device."""
    if task.email_is_confirmed:
        link = make_sign_in_link(account_for(task.email), task.conversation.get_absolute_url())
        context |= {"task": task, "link": link}
        queue_email(task.email, f"bgv/emails/{template}.txt", context, conversation_id=task.conversation_id)
