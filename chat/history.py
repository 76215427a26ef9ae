from chat.models import Conversation, Message

PAGE_SIZE = 100


def latest_messages(conversation: Conversation, before: int | None = None) -> list[Message]:
    end = min(conversation.last_seq, before - 1) if before else conversation.last_seq
    return messages_between(conversation, end - PAGE_SIZE, end)


def messages_after(conversation: Conversation, seq: int) -> list[Message]:
    return messages_between(conversation, seq, min(conversation.last_seq, seq + PAGE_SIZE))


def messages_between(conversation: Conversation, after: int, up_to: int) -> list[Message]:
    """A page never passes the `last_seq` that was read, so the messages and the conversation's state agree."""
    if up_to <= after:
        return []
    return list(conversation.messages.filter(seq__gt=after, seq__lte=up_to).order_by("seq"))
