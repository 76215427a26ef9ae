"""A person using the "Your data" page, and time passing."""

import re
from datetime import timedelta
from io import BytesIO
from zipfile import ZipFile

from django.db.models import F
from django.http import HttpResponse
from django.test import Client

from bgv.models import Consent
from chat.models import Conversation, Message
from console.jobs import apply_retention, purge_erased
from console.privacy.models import Erasure
from core.jobs import enqueue
from core.models import Email, IncomingWebhook
from core.visitors import remember_visitor
from tests.dialogue import run_jobs


def browser_of(person):
    response, browser = HttpResponse(), Client()
    remember_visitor(response, person.conversation.visitor)
    browser.cookies = response.cookies
    return browser


def erases(browser, page=None):
    """What they are told. `page` is the confirmation page, if they opened it earlier."""
    terms = re.findall(r'name="terms" value="(\w+)"', page or browser.get("/your-data/erase/").text)
    return browser.post("/your-data/erase/", {"understood": "on", "terms": terms}, follow=True).text


def downloads(browser):
    archive = ZipFile(BytesIO(browser.post("/your-data/download/").getvalue()))
    return {name: archive.read(name) for name in archive.namelist()}


def days_pass(days):
    clocks = {Conversation: "created_at", Message: "created_at", Consent: "given_at", Erasure: "purge_at"}
    for model, name in (clocks | {Email: "created_at", IncomingWebhook: "created_at"}).items():
        model.objects.update(**{name: F(name) - timedelta(days=days)})
    run_jobs()
    for kind in (apply_retention, purge_erased):
        enqueue(kind)
        run_jobs()


def is_purged(person):
    return Erasure.objects.filter(conversation=person.id, purged_at__isnull=False, sealed__isnull=True).exists()
