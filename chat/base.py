"""What a step can do in a turn: speak, change state and queue jobs. `chat.turns` opens one."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from datetime import timedelta
from typing import Any

from django.db import transaction

from chat.listeners import notify
from chat.memory import ChatMemory
from chat.models import Conversation, IllegalTransition, Message, Role
from chat.replies import Reply
from chat.understanding.meanings import Meaning
from core.jobs import JobKind, enqueue, stop_job
from core.models import Job
from core.statements import insert_rows, update_row

CHANGED_IN_PLACE = ("details", "memory")  # so comparing would show no change


class Turn(ABC):
    def __init__(self, conversation: Conversation, actor: str) -> None:
        self.conversation = conversation
        self.memory = ChatMemory(conversation)
        self.actor = actor
        self.address = ""  # the person's on the network, for rate limits
        self.message: Message | None = None  # the person's message that is being answered
        self.may_wait = True  # whether a job may be asked to interpret that message
        self.messages: list[Message] = []
        self._before = dict(vars(conversation))
        self._lead: list[str] = []
        self._ends_stream = ""
        self._owes_prompt = False

    @property
    def saw_current_step(self) -> bool:
        """False if the person wrote before this step was shown to them, so their "yes" is not about it."""
        return self.saw_reply_after(self.conversation.step_seq)

    def saw_reply_after(self, seq: int) -> bool:
        return self.message is not None and (self.message.reply_to or 0) > seq

    def record_meanings(self, meanings: Iterable[Meaning]) -> None:
        """Adds to the message's `understood`, so that anyone can see why the chat said what it did."""
        assert self.message
        payload = self.message.payload
        payload["understood"] = list(dict.fromkeys([*payload.get("understood", ()), *map(str, meanings)]))
        if self.message.pk:  # it has waited for a job
            self.message.save(update_fields=["text", "payload"])

    # Speaking

    def acknowledge(self, text: str) -> None:
        """Opens the next reply with this sentence."""
        self._lead.append(text)
        self._owes_prompt = True

    def refuse(self, reason: str) -> None:
        """Says why an action changed nothing, and marks its message, so that the client keeps what was entered."""
        if self.message and "action" in self.message.payload:
            self.message.payload["refusal"] = reason
        self.acknowledge(reason)

    def say(self, reply: Reply | str) -> None:
        if isinstance(reply, str):
            reply = Reply(reply)
        if self._lead:
            reply, self._lead = replace(reply, text=" ".join([*self._lead, reply.text])), []
        if self._ends_stream:
            reply, self._ends_stream = reply.with_payload(ends=self._ends_stream), ""
        # While staff have the conversation, replies are held, except the end of streamed text, which is on the screen.
        if self.conversation.taken_by_id and not self.message and "ends" not in reply.payload:
            self.memory.unsaid = [*self.memory.unsaid, asdict(reply)]
        else:
            self.add_message(role=Role.ASSISTANT, reply_to=self.message.seq if self.message else None, **vars(reply))

    def send_held_replies(self) -> None:
        held, self.memory.unsaid = self.memory.unsaid, ()
        for reply in held:
            self.say(Reply(**reply))

    def offer(self, reply: Reply) -> None:
        """Says what the person can do next, in place of the agent's prompt."""
        self.say(reply)
        self._owes_prompt = False
        self.memory.buttons = {
            button["label"].casefold(): [button["action"], button["data"]]
            for button in reply.payload.get("buttons", ())
            if button["type"] == "postback"
        }

    def add_message(self, **fields: Any) -> Message:
        self.conversation.last_seq += 1
        self.messages.append(Message(conversation_id=self.conversation.pk, seq=self.conversation.last_seq, **fields))
        return self.messages[-1]

    @contextmanager
    def answering(self, message: Message) -> Iterator[None]:
        """No state is a dead end: whatever the answer, the current step is offered after it."""
        self.message, self._owes_prompt = message, True
        yield
        self._prompt_if_owed()
        self.message = None

    # Moving on

    @abstractmethod
    def move(self, state: str, cause: str) -> None:
        """Changes the state, invalidates earlier buttons, and stops the job that the old state was waiting for."""

    def begin(self, state: str, cause: str) -> None:
        """Moves to a state, or begins it afresh if the conversation is already there."""
        if self.conversation.state == state:
            self.next_step()
        else:
            self.move(state, cause)

    def next_step(self) -> None:
        """Invalidates every button and form shown so far. `move` does this; call it for a new step within one state."""
        self.conversation.step_seq = self.conversation.last_seq
        self._owes_prompt = True

    # Jobs

    def enqueue(self, kind: JobKind | str, *, delay: timedelta | None = None, **arguments: Any) -> Job:
        """A job that must be done whatever happens to the conversation."""
        return enqueue(kind, conversation_id=self.conversation.pk, delay=delay, **arguments)

    def start_work(self, kind: JobKind | str, *, streams: str = "", **arguments: Any) -> None:
        """A job that the current state waits for. `streams` names its live text, if it has any."""
        self.stop_work()
        self.conversation.work_id = self.enqueue(kind, **arguments).pk
        self.conversation.live_kind = streams

    def complete_stream(self, result: Reply) -> Message:
        self._forget_work("complete")
        self.say(result)
        return self.messages[-1]

    def stop_work(self) -> None:
        if self.conversation.work_id is not None:
            stop_job(self.conversation.work_id)
            self._forget_work("error")

    def _forget_work(self, ending: str) -> None:
        conversation = self.conversation
        if conversation.live_kind:
            self._ends_stream = f"{conversation.live_kind}_{ending}"
        conversation.work_id, conversation.live_kind, conversation.live_text = None, "", ""

    # Ending

    def _prompt_if_owed(self) -> None:
        if self.conversation.taken_by_id:
            if self._lead:
                self.say(self._lead.pop())
        elif self._owes_prompt and not self.conversation.pending:
            self._prompt()

    @abstractmethod
    def _prompt(self) -> None:
        """Offers the current step."""

    def _store(self) -> None:
        self._prompt_if_owed()
        conversation = self.conversation
        now = vars(conversation)
        changed = [name for name, value in self._before.items() if name in CHANGED_IN_PLACE or now[name] != value]
        if "state" in changed:
            raise IllegalTransition("Only StateMachine.move sets a state.")
        update_row(conversation, changed)
        insert_rows(Message, self.messages)
        transaction.on_commit(lambda: notify(conversation.pk), robust=True)
