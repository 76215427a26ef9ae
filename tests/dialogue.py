"""Writes a conversation test as a dialogue, through the public API.

asha = Person("onboarding")
asha.says("I'm Asha Rao").hears("phone number")
asha.presses("Yes, that's right").waits().hears("Here is your profile")
"""

from uuid import uuid4

from django.test import Client
from django.utils import timezone

from chat.models import Conversation
from core.errors import ServiceError
from core.jobs.running import attempt
from core.models import Job


def run_jobs(*, only=None, early=False):
    """Does what the workers would, until nothing is due. `early` also runs, once, the jobs due later."""
    jobs = Job.objects.filter(status__in=Job.OPEN, **({"name": only} if only else {})).order_by("pk")
    if early:
        jobs.update(due_at=timezone.now())
    while job := jobs.filter(due_at__lte=timezone.now()).first():
        attempt(job.pk)
        job.refresh_from_db()
        assert not job.error or job.error.split(":")[0] in foreseen(), (
            f"{job} crashed with {job.error}: see the captured log"
        )


def foreseen(kind=ServiceError):
    return {kind.__name__}.union(*map(foreseen, kind.__subclasses__()))


class Dialogue:
    """The person's side of one conversation. Subclasses say how a request travels."""

    def __init__(self, agent=None, details=None):
        self.token = None
        body = {"agent": agent, "details": details} if details else {"agent": agent}
        created = self.request("POST", "/api/conversations/", json=body)
        assert created.status_code == 201, created.content
        self.join(**{name: created.json()[name] for name in ("id", "token")})

    def join(self, id, token, **_):
        """Carries on in another conversation."""
        self.id, self.token, self.url = id, token, f"/api/conversations/{id}/"
        self.messages = []
        return self.looks()

    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    def says(self, text, **more):
        return self._takes(self.sends(text=text, **more))

    def presses(self, label):
        """Presses the latest button with this label."""
        message, button = self.button(label)
        return self._takes(self.sends(action=button["action"], data=button["data"], reply_to=message["seq"]))

    def submits(self, action, files=None, **data):
        return self._takes(self.sends(action=action, data=data, files=files))

    def sends(self, files=None, **body):
        """The raw response, for requests that should be refused."""
        body = {"client_id": uuid4().hex, **body}
        if files:
            fields = body.pop("data", {})
            return self.request("POST", self.url + "messages/", form=body | fields, files=files)
        return self.request("POST", self.url + "messages/", json=body)

    def looks(self):
        return self._takes(self.request("GET", self.url))

    def hears(self, *phrases):
        for phrase in phrases:
            assert phrase.casefold() in self.heard.casefold(), f"{phrase!r} is not in:\n{self.heard}"
        return self

    @property
    def heard(self):
        """The replies to the last step, with their facts."""
        replies = [message for message in self.latest if message["role"] != "user"]
        facts = [f"{fact['label']}: {fact['value']}" for reply in replies for fact in reply.get("facts", [])]
        return "\n".join([reply["text"] for reply in replies] + facts)

    def button(self, label):
        for message in reversed(self.messages):
            for button in message.get("buttons", []):
                if button["label"].startswith(label):
                    return message, button
        raise AssertionError(f"There is no {label!r} button after:\n{self.heard}")

    def link(self, label):
        return self.button(label)[1]["url"]

    def form(self, form_id, **initial):
        """The form's values, as the person would find them."""
        response = self.request("GET", f"{self.url}forms/{form_id}/", params=initial)
        assert response.status_code == 200, response.content
        return {field["name"]: field["value"] for field in response.json()["fields"]}

    def _takes(self, response):
        assert response.status_code == 200, response.content
        self.answer = response.json()
        self.state, self.asking, self.details = (self.answer[name] for name in ("state", "asking", "details"))
        known = {message["seq"] for message in self.messages}
        self.latest = [message for message in self.answer["messages"] if message["seq"] not in known]
        self.messages = sorted(self.messages + self.latest, key=lambda message: message["seq"])
        return self


class Person(Dialogue):
    """Talks to Django in this process. Jobs run when the person `waits`."""

    def __init__(self, agent=None, details=None):
        self.client = Client()
        super().__init__(agent, details)

    def request(self, method, path, json=None, form=None, files=None, params=None):
        if method == "GET":
            return self.client.get(path, params, headers=self.headers)
        if files:
            return self.client.post(path, form | files, headers=self.headers)
        return self.client.post(path, json, content_type="application/json", headers=self.headers)

    def waits(self, **which):
        run_jobs(**which)
        return self.looks()

    def opens(self, url):
        return self.request("GET", url)

    @property
    def conversation(self):
        return Conversation.objects.get(pk=self.id)
