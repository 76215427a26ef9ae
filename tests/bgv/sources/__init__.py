"""A real verification whose checks staff make, and the people at the other end of its emails."""

import re
from datetime import timedelta

from django.db.models import F
from django.test import Client

from bgv.models import Source, SourceRequest
from bgv.sources import approval
from core.jobs import enqueue
from tests.bgv.journey import EDUCATION, deliver, path_of
from tests.bgv.partners.company import Company
from tests.dialogue import run_jobs

HR = "hr@kestrel.example"
JOB = {"employer": "Kestrel Logistics", "role": "Planner", "started": "2019-04-01", "ended": "2023-06-30"}
CURRENT_JOB = JOB | {"ended": ""}
SIGNATURE = {"name": "Meera Rao", "title": "HR Manager"}
UNSENT = {"only": "bgv.follow_up_source"}


def listed(name=JOB["employer"], email=HR, kind="employer", **more):
    return Source.objects.create(**{"kind": kind, "name": name, "email": email, "simulated": False} | more)


def requested(reference="hire-1"):
    """Asked for by a partner, and at the forms for the claims."""
    company = Company(f"Harbour Hiring {reference}", simulated=False)
    return company.invites(reference=reference).consents().types_the_card().confirms()


def pays(candidate, gateway, job, education=EDUCATION):
    """The checks are ordered, and nothing has been sent yet."""
    candidate.claims(employment=job, education=education).waits()
    deliver(gateway.pay(gateway.last_link_id))
    return candidate.waits(only="bgv.work_on_payment_webhook").waits(only="bgv.order_checks")


def time_passes(**length):
    earlier = timedelta(**length)
    SourceRequest.objects.update(sent_at=F("sent_at") - earlier, due_at=F("due_at") - earlier)
    enqueue("bgv.follow_up_sources")
    run_jobs()


def employment(candidate):
    return candidate.task.checks.get(kind="employment")


def statuses():
    return list(SourceRequest.objects.order_by("pk").values_list("status", flat=True))


def approve(candidate, assurance="unconfirmed"):
    with candidate.turn() as turn:
        approval.approve_request(turn, SourceRequest.objects.latest("pk"), assurance=assurance)
    return candidate.waits()


def write_to(candidate, email, assurance="unconfirmed"):
    with candidate.turn() as turn:
        approval.write_to_source(turn, employment(candidate), email=email, assurance=assurance)
    return candidate.waits()


class Recipient:
    def __init__(self, mail, address=HR):
        self.mail, self.address, self.client = mail, address, Client()

    @property
    def emails(self):
        return self.mail.texts_for(self.address)

    @property
    def link(self):
        return path_of(re.findall(r"http\S+", self.emails[-1])[0])

    @property
    def opt_out_link(self):
        return path_of(re.findall(r"http\S+", self.emails[-1])[-1])

    def opens(self):
        return self.client.get(self.link)

    def sends(self, way="", **data):
        return self.client.post(self.link + (way and f"{way}/"), data, follow=True)

    def confirms(self, **changes):
        return self.sends(**all_correct(self.opens().text) | SIGNATURE | changes)


def all_correct(page):
    return dict.fromkeys(re.findall(r'name="(\w+_is)"', page), "right")
