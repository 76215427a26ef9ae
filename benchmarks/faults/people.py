"""People who behave as a good client does: they send again what was not acknowledged, and resume their stream."""

import random
import re
import threading
import time
from contextlib import suppress
from typing import Any

import requests
from django.db import Error as DatabaseError
from django.db import connection

from benchmarks.faults.site import Site
from bgv.checks.results import record_outcome
from bgv.models import Outcome, Task
from bgv.steps.ending import needs_staff
from chat.turns import open_turn
from tests.bgv.journey import ADDRESS, CARDS, E_PAN, EDUCATION, EMPLOYMENT, IDENTITY
from tests.dialogue import Dialogue
from tests.live import read_events
from tests.onboarding.founders import details_for
from tests.standins.server import Webhook
from tests.standins.springverify import AWAITING_INPUT

LONGEST_JOURNEY_S = 600
WITH_STAFF = "waiting for staff"


class Traveller(Dialogue):
    agent: str

    def __init__(self, site: Site, number: int, seed: int) -> None:
        self.site, self.number, self.chance = site, number, random.Random(f"{seed}:{number}")
        self.deadline = time.monotonic() + LONGEST_JOURNEY_S
        self.repeats = self.connections = 0
        self.streamed: list[dict[str, Any]] = []
        self.ending = ""
        self.token = None
        self.begin()
        threading.Thread(target=self.follow_stream, daemon=True).start()

    def begin(self) -> None:
        super().__init__(self.agent)

    def request(self, method: str, path: str, form: Any = None, **options: Any) -> requests.Response:
        options.setdefault("headers", self.headers)
        while True:
            with suppress(requests.RequestException):
                url = random.choice(self.site.webs).url + path
                response = requests.request(method, url, data=form, timeout=60, **options)
                if response.status_code < 500:
                    return response
            self.repeats += 1
            self.pause()

    def pause(self) -> None:
        if time.monotonic() > self.deadline:
            raise TimeoutError
        time.sleep(1)

    def follow_stream(self) -> None:
        while True:
            url = f"{random.choice(self.site.webs).url}{self.url}events/"
            headers = self.headers | {"Last-Event-ID": str(self.streamed[-1]["seq"] if self.streamed else 0)}
            with suppress(requests.RequestException), requests.get(url, headers=headers, stream=True) as response:
                self.connections += response.ok
                for name, _, data in read_events(response):
                    if name == "message":
                        self.streamed.append(data)
                        if data.get("client_id") == "last":
                            return
            time.sleep(1)

    def travel(self) -> None:
        while not self.ending:
            before = len(self.messages)
            if self.state == "COMPLETED":
                self.ending = "completed"
            elif self.offers("Try again"):
                self.presses("Try again")
            else:
                self.take_step()
            if len(self.messages) == before:
                self.pause()
                self.looks()
        self.says("status", client_id="last")

    def offers(self, label: str) -> bool:
        return any(button["label"].startswith(label) for button in self.messages[-1].get("buttons", []))

    def take_step(self) -> None:
        raise NotImplementedError


class Founder(Traveller):
    agent = "onboarding"

    def take_step(self) -> None:
        if self.state == "COLLECTING" and not self.answer["pending"]:
            self.says(details_for(self.site.website)[self.asking])
        elif self.state == "CONFIRMING":
            self.says("yes")
        elif self.state == "INTERVIEWING":
            self.says("skip")
        elif self.state == "REVIEWING":
            self.presses("Approve")


class Candidate(Traveller):
    agent = "bgv"
    is_checked = False

    @property
    def email(self) -> str:
        return f"candidate{self.number}@example.com"

    @property
    def claims(self) -> dict[str, dict[str, Any]]:
        return {"address": ADDRESS, "employment": EMPLOYMENT, "education": EDUCATION}

    def take_step(self) -> None:
        prompt, claims = self.messages[-1], self.claims
        form = prompt.get("form_id") or prompt.get("modal_id")
        match self.state if self.state == "VERIFICATION_IN_PROGRESS" else form or self.state:
            case "consent":
                self.submits("consent", consent="on", is_own_card="on")
            case "pan_upload_modal":
                card = {"file": (CARDS / E_PAN).read_bytes()}
                self.submits("pan_upload_modal", files=card, consent="on", is_own_card="on")
            case "identity":
                self.submits("identity", **IDENTITY, email=self.email, phone=f"90000{self.number:05}")
            case "email_code" if texts := self.site.mail.texts_for(self.email):
                self.submits("email_code", code=re.findall(r"\d{6}", texts[-1])[0])
            case claim if claim in claims:
                self.submits(claim, **claims[claim])
            case "AWAITING_PAYMENT" if self.offers("Pay Now"):
                self.pay(self.link("Pay Now").rpartition("/")[2])
            case "VERIFICATION_IN_PROGRESS" | "ERROR" | "CANCELLED":
                with suppress(DatabaseError):
                    self.wait_for_checkers()
                connection.close()
            case "REPORT_READY":
                self.request("GET", self.link("View Report"))

    def pay(self, link_id: str) -> None:
        """Pays any link that is offered and unpaid, so a second link would become a second charge."""
        gateway = self.site.razorpay
        with gateway.lock:
            webhooks = [] if gateway.links[link_id]["payments"] else [gateway.pay(link_id), gateway.expire(link_id)]
        self.deliver("razorpay", webhooks)

    def wait_for_checkers(self) -> None:
        task = Task.objects.get(conversation=self.id)
        if task.state == "ERROR":
            self.ending = WITH_STAFF if needs_staff(task) and task.error else ""
        elif task.state == "CANCELLED":
            self.after_cancelling()
        else:
            self.make_checks(task)

    def after_cancelling(self) -> None:
        """Nobody should have cancelled it, so it is left to be reported as stuck."""

    def make_checks(self, task: Task) -> None:
        """Plays the agency, and then the staff who read its report and record the outcomes."""
        order = task.orders.get(provider="springverify")
        if not self.is_checked:
            self.is_checked, agency, candidate_id = True, self.site.springverify, int(order.provider_reference)
            webhooks = [agency.set_status(candidate_id, AWAITING_INPUT), agency.set_status(candidate_id)]
            self.deliver("springverify", webhooks)
        elif order.report_file:
            for check in task.checks.undecided():
                with open_turn(task.conversation_id, "staff:faults") as turn:
                    record_outcome(turn, check, Outcome.VERIFIED, "As stated.", by="Staff")

    def deliver(self, source: str, webhooks: list[Webhook]) -> None:
        """Each twice, in any order."""
        for webhook in self.chance.sample(webhooks * 2, len(webhooks) * 2):
            response = self.request("POST", f"/webhooks/{source}/", form=webhook.body, headers=webhook.headers)
            response.raise_for_status()
