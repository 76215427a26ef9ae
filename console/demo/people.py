"""The demo's people. They send what a browser would, and their jobs run in this process."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Self
from uuid import uuid4
from zlib import crc32

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import DateTimeField, F
from django.utils import timezone

from bgv.models import Payment, Task
from bgv.payments.gateways.sandbox import SandboxGateway
from bgv.payments.webhooks import receive_payment_webhook
from bgv.registry import check_types
from chat.access import Caller
from chat.agents import agents
from chat.email_codes import shown_code
from chat.incoming import Incoming, receive
from chat.journeys import start_conversation
from chat.models import Conversation
from console.privacy.export import EXPORTED
from console.privacy.inventory import LEFT_FOR_THE_PURGE
from core.jobs.running import attempt
from core.models import Job, User
from core.pdf import render_pdf

BORN = "14/08/1993"


@dataclass(frozen=True)
class Team:
    support: User
    reviewer: User


def run_jobs(only: str = "") -> None:
    """Does what the workers would, without their pauses."""
    waiting = Job.objects.filter(status=Job.Status.QUEUED, **({"name": only} if only else {})).order_by("pk")
    while job := waiting.first():
        waiting.filter(pk=job.pk).update(due_at=timezone.now())
        attempt(job.pk)


def pay(payment: Payment) -> None:
    gateway = SandboxGateway()
    body = gateway.paid_webhook(gateway.pay(payment.link_id))
    receive_payment_webhook(body, gateway.sign(body))


def email_of(name: str) -> str:
    return f"{name.lower().replace(' ', '.')}@mail.example"


class Person:
    def __init__(self, name: str, agent: str = "", *, conversation: Conversation | None = None) -> None:
        self.name = name
        self.id = (conversation or start_conversation(uuid4(), agents.get(agent))).pk

    @property
    def conversation(self) -> Conversation:
        return Conversation.objects.get(pk=self.id)

    def says(self, *texts: str) -> Self:
        for text in texts:
            self._sends(text=text)
        return self

    def does(self, action: str, files: dict[str, Any] | None = None, **data: Any) -> Self:
        return self._sends(action=action, data=data, files=files or {})

    def _sends(self, **message: Any) -> Self:
        receive(self.id, Caller(visitor=self.conversation.visitor), Incoming(uuid4().hex, **message))
        return self

    def waits(self, only: str = "") -> Self:
        run_jobs(only)
        return self

    def time_passes(self, **length: float) -> Self:
        """Moves all that has happened so far into the past, so that the dashboard and the queues have ages to show."""
        for table in {table.name: table for table in [*EXPORTED, *LEFT_FOR_THE_PURGE]}.values():
            times = [field.name for field in table.model._meta.fields if isinstance(field, DateTimeField)]
            if earlier := {name: F(name) - timedelta(**length) for name in times if name != "expires_at"}:
                table.rows(self.id).update(**earlier)
        return self


class Candidate(Person):
    def __init__(self, name: str, *, conversation: Conversation | None = None) -> None:
        super().__init__(name, "bgv", conversation=conversation)
        self.pan = f"ZZZP{name.split()[-1][0]}{crc32(name.encode()) % 9999 + 1:04}Z"

    @property
    def task(self) -> Task:
        return Task.objects.get(conversation=self.id)

    def uploads(self) -> Self:
        printed = {"pan": self.pan, "name": self.name, "father": f"Raman {self.name.split()[-1]}", "born": BORN}
        card = render_pdf("console/demo/card.typ", printed)
        files = {"file": SimpleUploadedFile("card.pdf", card)}
        return self.does("pan_upload_modal", files, consent="on", is_own_card="on").waits()

    def gives_details(self, role: str = "Analyst", **changes: dict[str, Any]) -> Self:
        """A role such as "Analyst (simulate major)" tells the sandbox what to find. `changes` are by kind of check."""
        self.uploads().does(
            "identity", pan=self.pan, name=self.name.upper(), birth_date=BORN, email=email_of(self.name)
        )
        if code := shown_code(self.conversation):
            self.does("email_code", code=code)
        for kind in self.task.to_collect:
            claim = dict(check_types[kind].sample_claim)
            self.does(kind, None, **claim | ({"role": role} if "role" in claim else {}) | changes.get(kind, {}))
        return self.waits()

    def pays(self) -> Self:
        pay(self.task.payments.get())
        return self
