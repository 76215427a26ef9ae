"""What an agent can say: one function for each type of message."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Self

from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from chat.models import MessageType

Button = dict[str, Any]
Fact = tuple[StrOrPromise, StrOrPromise]


@dataclass(frozen=True)
class Reply:
    text: str
    type: MessageType = MessageType.TEXT
    payload: dict[str, Any] = field(default_factory=dict)
    owner_only: bool = False

    def with_payload(self, **more: Any) -> Self:
        return replace(self, payload=self.payload | more)

    def with_facts(self, facts: Iterable[Fact]) -> Self:
        """Adds a table of labels and values under the text."""
        return self.with_payload(facts=[{"label": str(label), "value": str(value)} for label, value in facts])


def postback(label: StrOrPromise, action: str, *, confirm: StrOrPromise = "", **data: str | int | bool) -> Button:
    """Sends an action. Typing the label does the same. `confirm` is a question that the page asks before sending."""
    button = {"type": "postback", "label": str(label), "action": action, "data": data}
    return button | {"confirm": str(confirm)} if confirm else button


def link(label: StrOrPromise, url: str, *, lasting: bool = False) -> Button:
    """Opens a page. Unless it is lasting, it is spent along with its step."""
    return {"type": "link", "label": str(label), "url": url, "lasting": lasting}


def quick_replies(text: str, *choices: Button) -> Reply:
    """Suggestions that go away with the next message."""
    return Reply(text, MessageType.QUICK_REPLIES, {"buttons": list(choices)})


def buttons(text: str, *choices: Button) -> Reply:
    """The first button is the main one."""
    return Reply(text, MessageType.BUTTONS, {"buttons": list(choices)})


def form(text: str, form_id: str, *choices: Button, **initial: str | int) -> Reply:
    """`form_id` names the action that takes the form. Its values are looked up when it is shown, not stored here."""
    return Reply(text, MessageType.FORM, {"form_id": form_id, "initial": initial, "buttons": list(choices)})


def modal(text: str, modal_id: str, label: StrOrPromise, *choices: Button) -> Reply:
    """A form in a dialog, behind a button with this label."""
    return Reply(text, MessageType.OPEN_MODAL, {"modal_id": modal_id, "label": str(label), "buttons": list(choices)})


def document(text: str, kind: str, *, owner_only: bool = False, **content: Any) -> Reply:
    """`text` is the whole document in plain text. The page draws `content` with `<agent>/messages/<kind>.html`."""
    return Reply(text, MessageType.DOCUMENT, {"kind": kind, "content": content}, owner_only)


def person_button() -> Button:
    return postback(_("Talk to a person"), "human")
