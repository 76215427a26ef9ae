"""Takes in what a person sends: each message is stored once, and answered in order."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any
from uuid import UUID, uuid4

from django.core.exceptions import ValidationError
from django.db import IntegrityError
from django.db.models import Q
from django.urls import reverse
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext as _

from chat.access import Caller, move_to_browser
from chat.actions import actions_for, is_available, is_paused, run_action
from chat.agents import Action, agent_of
from chat.commands import refuse_stale_button, wait_for_staff
from chat.forms import ChatForm
from chat.masking import HIDDEN_CODE, mask_identifiers, mask_recovery_codes
from chat.models import Conversation, Message, Role
from chat.replies import buttons, link
from chat.router import is_urgent, route_text
from chat.turns import PERSON, Turn, open_turn
from chat.waiting import stop_waiting
from core.limits import RateLimit

MESSAGES = RateLimit("messages", 120, per=timedelta(minutes=1))
NEW_CONVERSATIONS = RateLimit("conversations", 600, per=timedelta(hours=1))  # for one address: a whole office
UPLOADS = RateLimit("uploads-from", 600, per=timedelta(hours=1))  # likewise
UPLOADED_BYTES = RateLimit("uploaded-bytes", 1_000_000_000, per=timedelta(hours=1))  # likewise
STORED_BYTES = RateLimit("stored-bytes", 10_000_000, per=timedelta(hours=1))  # likewise: messages, replies and forms
ROW_BYTES = 200  # what a message takes besides its text and payload


class InvalidForm(ValidationError):
    """The errors are those of the action's data, field by field."""


@dataclass(frozen=True)
class Incoming:
    client_id: str
    text: str = ""
    action: str = ""
    data: dict[str, Any] = field(default_factory=dict)
    files: MultiValueDict[str, Any] = field(default_factory=MultiValueDict)
    reply_to: int | None = None  # the message whose button was pressed, or the last one shown


@dataclass(frozen=True)
class Exchange:
    conversation: Conversation
    messages: list[Message]  # the person's first


def receive_within_limits(conversation_id: UUID, caller: Caller, incoming: Incoming) -> Exchange:
    """Replies count against the address too, since a short message can bring a whole profile."""
    address = caller.address
    if incoming.files:
        UPLOADS.spend(address)
        UPLOADED_BYTES.spend(address, sum(file.size for _name, files in incoming.files.lists() for file in files))
    STORED_BYTES.spend(address, size_of(incoming.data))
    exchange = receive(conversation_id, caller, incoming)
    STORED_BYTES.record(address, sum(ROW_BYTES + size_of([each.text, each.payload]) for each in exchange.messages))
    return exchange


def size_of(value: object) -> int:
    return len(repr(value).encode())


def receive(conversation_id: UUID, caller: Caller, incoming: Incoming) -> Exchange:
    """Raises Conversation.DoesNotExist for all but the owner, and ValidationError for a bad action or form."""
    try:
        return (receive_action if incoming.action else receive_text)(conversation_id, caller, incoming)
    except IntegrityError:
        # A repeat is rare, so the unique client_id finds it and the whole turn is rolled back.
        if exchange := earlier_exchange(caller.get_conversation(conversation_id), incoming.client_id):
            return exchange
        raise


def receive_text(conversation_id: UUID, caller: Caller, incoming: Incoming) -> Exchange:
    with owners_turn(conversation_id, caller) as turn:
        MESSAGES.spend(conversation_id)
        without_codes = mask_recovery_codes(incoming.text)
        text = mask_identifiers(
            without_codes, expects_phone=not turn.conversation.agent or agent_of(turn.conversation).asks_for_phone
        )
        shown = last_shown(turn, incoming)
        if turn.conversation.pending and is_urgent(text):
            stop_waiting(turn)
        message = turn.add_message(
            role=Role.USER, text=text, payload={"understood": []}, client_id=incoming.client_id, reply_to=shown
        )
        with turn.answering(message):
            if without_codes != incoming.text:
                told = _("I've hidden what looks like a recovery code. To use it, enter it on this page.")
                turn.say(buttons(told, link(_("Use a recovery code"), reverse("bgv:come-back"), lasting=True)))
            if text != without_codes:
                turn.say(_("I've hidden the identity number in your message. Please don't type those in the chat."))
            if not (turn.conversation.pending or text.strip() == HIDDEN_CODE):
                route_text(turn, text)
    return exchange_from(turn, message)


def receive_action(conversation_id: UUID, caller: Caller, incoming: Incoming) -> Exchange:
    conversation = caller.get_conversation(conversation_id)
    MESSAGES.spend(conversation_id)
    if exchange := earlier_exchange(conversation, incoming.client_id):
        return exchange
    action = find_action(conversation, incoming.action)
    form = accept_form(action, conversation, incoming) if is_current(action, conversation, incoming) else None
    said = (form and form.describe()) or pressed_label(conversation, incoming) or action.label

    with owners_turn(conversation_id, caller) as turn:  # checked again, since it may have been erased meanwhile
        shown = last_shown(turn, incoming)
        if turn.conversation.pending:
            stop_waiting(turn)
        message = turn.add_message(
            role=Role.USER,
            text=str(said),
            payload={"action": incoming.action},
            client_id=incoming.client_id,
            reply_to=shown,
        )
        with turn.answering(message):
            # The form was checked outside the lock, so it counts only if the step is still the same.
            is_same_step = action.states is None or turn.conversation.step_seq == conversation.step_seq
            if is_paused(action, turn.conversation):
                leave_to_staff(turn, incoming)
            elif form and is_same_step:
                if notice := form.masking_notice():
                    turn.say(notice)
                run_action(turn, action, form)
            else:
                refuse_stale_button(turn)
    return exchange_from(turn, message)


@contextmanager
def owners_turn(conversation_id: UUID, caller: Caller) -> Iterator[Turn]:
    """If the turn moves the conversation to another account, no browser but the caller's keeps it."""
    with open_turn(conversation_id, PERSON) as turn:
        caller.require_owner(turn.conversation)
        turn.address = caller.address
        account = turn.conversation.user_id
        yield turn
        if account and turn.conversation.user_id != account:
            move_to_browser(turn.conversation, caller.visitor or caller.widget_visitor or uuid4())


def find_action(conversation: Conversation, name: str) -> Action:
    actions = actions_for(conversation)
    if name not in actions:
        available = sorted(name for name, action in actions.items() if is_available(action, conversation))
        raise ValidationError({"action": _("Unknown action. Just now you can use: %s.") % ", ".join(available)})
    return actions[name]


def is_current(action: Action, conversation: Conversation, incoming: Incoming) -> bool:
    spent = incoming.reply_to is not None and incoming.reply_to <= conversation.step_seq and not action.is_lasting
    spent = spent or carries_old_words(action, conversation, incoming)
    return is_available(action, conversation) and not spent and not is_paused(action, conversation)


def carries_old_words(action: Action, conversation: Conversation, incoming: Incoming) -> bool:
    """A button that would send on what the person typed is spent once they have typed something else."""
    if not (action.in_words and action.in_words.words_field and pressed_label(conversation, incoming)):
        return False
    return conversation.messages.filter(seq__gt=incoming.reply_to or 0, payload__has_key="understood").exists()


def leave_to_staff(turn: Turn, incoming: Incoming) -> None:
    """Staff can read which button was pressed, but a form's data is in no message."""
    wait_for_staff(turn)
    if incoming.data or incoming.files:
        turn.refuse(_("That was not saved, as you are talking to our team. Send it again when the assistant is back."))


def accept_form(action: Action, conversation: Conversation, incoming: Incoming) -> ChatForm:
    form = action.form(conversation, incoming.data, incoming.files)
    if not form.is_valid():
        raise InvalidForm(form.errors.as_data())
    form.store_files()
    return form


def pressed_label(conversation: Conversation, incoming: Incoming) -> str | None:
    """Buttons with different words can share an action, and the transcript should hold the words that were pressed."""
    offer = conversation.messages.filter(seq=incoming.reply_to).first() if incoming.reply_to else None
    for button in offer.payload.get("buttons", ()) if offer else ():
        if (button.get("action"), button.get("data")) == (incoming.action, incoming.data):
            return button["label"]
    return None


def last_shown(turn: Turn, incoming: Incoming) -> int:
    last_seq = turn.conversation.last_seq
    return last_seq if incoming.reply_to is None else min(incoming.reply_to, last_seq)


def exchange_from(turn: Turn, message: Message) -> Exchange:
    return Exchange(turn.conversation, [each for each in turn.messages if each.seq >= message.seq])


def earlier_exchange(conversation: Conversation, client_id: str) -> Exchange | None:
    # Repeating the index's condition lets the database use it.
    sent = conversation.messages.filter(client_id=client_id, client_id__gt="").first()
    if sent is None:
        return None
    replies = Q(seq__gt=sent.seq, reply_to=sent.seq, role=Role.ASSISTANT)
    return Exchange(conversation, [sent, *conversation.messages.filter(replies).order_by("seq")])
