"""What the chat page shows. The first load and every later update are drawn from the same context."""

from dataclasses import dataclass
from typing import Any

from django_stubs_ext import StrOrPromise

from chat.access import Caller
from chat.actions import current_form
from chat.agents import agents
from chat.forms import ChatForm
from chat.models import Conversation, Message
from chat.replies import Button

LISTED_CONVERSATIONS = 30


@dataclass(frozen=True)
class ShownMessage:
    message: Message
    template: str  # draws a document
    buttons: list[Button]  # those that still work
    lasting_links: list[Button]
    form_id: str
    form: ChatForm | None


@dataclass(frozen=True)
class ShownStep:
    label: StrOrPromise
    progress: str  # done, current or ahead


def show_message(conversation: Conversation, message: Message, *, with_form: bool = False) -> ShownMessage:
    payload = message.payload
    buttons = payload.get("buttons", [])
    is_spent = message.seq <= conversation.step_seq
    form_id = form_id_of(message) if with_form and not is_spent else ""
    form = current_form(conversation, form_id, payload.get("initial", {})) if form_id else None
    if form:
        form.auto_id = f"form-{message.seq}-%s"  # the page may still hold an earlier one, half filled in
    return ShownMessage(
        message,
        template=f"{conversation.agent}/messages/{payload['kind']}.html" if "kind" in payload else "",
        buttons=[] if is_spent else [button for button in buttons if not button.get("lasting")],
        lasting_links=[button for button in buttons if button.get("lasting")],
        form_id=form_id,
        form=form,
    )


def show_messages(conversation: Conversation, messages: list[Message]) -> list[ShownMessage]:
    """A form that was offered again is drawn once, in its latest message."""
    latest_with_form = {form_id_of(message): message.seq for message in messages}.values()
    return [show_message(conversation, message, with_form=message.seq in latest_with_form) for message in messages]


def form_id_of(message: Message) -> str:
    return message.payload.get("form_id") or message.payload.get("modal_id", "")


def show_steps(conversation: Conversation) -> list[ShownStep]:
    agent = agents[conversation.agent]
    position = {state: index for index, step in enumerate(agent.steps) for state in step.states}
    reached = position.get(conversation.state)
    if reached is None:  # cancelled or failed: show how far it came
        visited = conversation.transitions.filter(target__in=position).order_by("pk").last()
        reached = position[visited.target] if visited else 0
    elif conversation.state in agent.machine.final:
        reached += 1
    current = "current" if conversation.state in position else "ahead"
    return [
        ShownStep(step.label, "done" if index < reached else current if index == reached else "ahead")
        for index, step in enumerate(agent.steps)
    ]


def conversation_context(conversation: Conversation, messages: list[Message]) -> dict[str, Any]:
    context = {"conversation": conversation, "shown_messages": show_messages(conversation, messages)}
    if agent := agents.get(conversation.agent):
        return context | {
            "title": agent.title(conversation),
            "stage": agent.stage(conversation),
            "steps": show_steps(conversation),
            "facts": agent.facts(conversation),
        }
    return context


def sidebar_context(caller: Caller) -> dict[str, Any]:
    owned = caller.conversations().order_by("-created_at")[:LISTED_CONVERSATIONS]
    listed = [
        (each, agent.title(each), agent.stage(each)) if (agent := agents.get(each.agent)) else (each, "", "")
        for each in owned
    ]
    return {"agents": agents.values(), "earlier_conversations": listed, "in_widget": bool(caller.framed_visitor)}
