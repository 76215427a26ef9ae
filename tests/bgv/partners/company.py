"""A partner's system, and the candidate that it sends."""

import json
import re
from uuid import uuid4

from django.test import Client
from django.utils import timezone

from bgv.models import ApiKey, Partner, Scope, Task
from bgv.partners.keys import issue_key
from core.models import Delivery, Email, Endpoint
from core.webhooks import signed_headers
from tests.bgv.journey import EMAIL, IDENTITY, Candidate, path_of
from tests.dialogue import run_jobs

NEW_TASK = {"reference": "hire-1", "name": "Ilakkiya Ilangovan", "email": EMAIL}


class Company:
    def __init__(self, name="Harbour Hiring", *, simulated=True, scopes=Scope.values, url=None, **terms):
        endpoint = url and Endpoint.objects.create(url=url)
        self.partner = Partner.objects.create(name=name, simulated=simulated, endpoint=endpoint, **terms)
        self.key = ApiKey(partner=self.partner, scopes=list(scopes))
        self.token = issue_key(self.key, actor="staff:meera")
        self.client = Client(headers={"Authorization": f"Bearer {self.token}"})

    def get(self, path):
        return self.client.get(f"/api/partners/{path}")

    def post(self, path, **body):
        if "file" in body:
            return self.client.post(f"/api/partners/{path}", body)
        return self.client.post(f"/api/partners/{path}", body, content_type="application/json")

    def creates(self, **changes):
        response = self.post("tasks/", **NEW_TASK | changes)
        assert response.status_code == 201, response.content
        return response.json()

    def invites(self, **changes):
        return Invited(self.creates(**changes)).enters()

    def delivers(self, event_id, body, secret=None):
        headers = signed_headers([secret or self.partner.secret], event_id, body.encode())
        url = f"/api/partners/webhooks/{self.partner.pk}/"
        return Client().post(url, body, content_type="application/json", headers=headers)

    def sends(self, type, at=None, **data):
        """Sends an event, and returns what came of it."""
        event_id = uuid4().hex
        response = self.delivers(event_id, event(type, at, **data))
        assert (response.status_code, response.json().get("result")) == (202, "pending"), response.content
        run_jobs()
        return self.get(f"events/{event_id}/").json()["result"]

    def decides(self, check_id, outcome="verified", **more):
        return self.sends("verification_completed", check_id=check_id, outcome=outcome, finding="Seen.", **more)

    def heard(self, type=None):
        bodies = [
            json.loads(each.body)
            for each in Delivery.objects.filter(endpoint=self.partner.endpoint).order_by("created_at")
        ]
        return [body["data"] for body in bodies if body["type"] == type] if type else bodies


def event(type, at=None, **data):
    return json.dumps({"type": type, "timestamp": (at or timezone.now()).isoformat(), "data": data}, default=str)


def refusal(response):
    return response.status_code, response.json().get("result")


class Invited(Candidate):
    """Has only the link, and a browser."""

    def __init__(self, task):
        self.client, self.door, self.task_id = Client(), path_of(task["candidate_url"]), task["id"]
        self.id, self.path = Task.objects.get(pk=task["id"]).conversation_id, f"tasks/{task['id']}/"

    def asks_for_a_code(self):
        assert self.client.post(self.door).status_code == 200
        return re.search(r"\d{6}", Email.objects.latest("pk").body)[0]

    def enters(self):
        assert self.client.post(self.door, {"code": self.asks_for_a_code()}).status_code == 302
        return self.join(self.id, None)

    def consents(self):
        return self.submits("consent", consent="on", is_own_card="on")

    def confirms(self, **changes):
        return self.submits("identity", **IDENTITY | {"email": EMAIL} | changes)
