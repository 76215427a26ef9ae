"""Looks a client up on its website and in the GST register, for the staff who approve it. It decides nothing."""

import re
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from django.db import transaction

from bgv.providers import Provider
from bgv.registry import providers
from chat.masking import mask_identifiers
from core.audit import audit
from core.gstin import SHAPE
from core.jobs import enqueue, finish
from core.models import Job
from employers.models import Organisation
from onboarding.website import read_website

Findings = dict[str, Any]  # {"job": id} until that job stores what it found

COMPARED_WITH_WEBSITE = ("website", "legal_name", "gstin")
FAILED: Findings = {"failed": True}
OTHER_GSTINS_KEPT = 3
SPELT_OUT = {"pvt": "private", "p": "private", "ltd": "limited", "co": "company", "&": "and"}


def gstin_provider(organisation: Organisation) -> Provider | None:
    """A test service answers only for a simulated organisation, and a live one only for a real one."""
    able = (each for each in providers.values() if each.looks_up_gstins())
    return next((each for each in able if each.is_test() == organisation.simulated), None)


def queue_look_ups(organisation: Organisation) -> None:
    queue_website(organisation)
    queue_gstin(organisation)


def queue_website(organisation: Organisation) -> None:
    queue(organisation, "website_findings", "employers.read_website" if organisation.website else "")


def queue_gstin(organisation: Organisation) -> None:
    is_possible = organisation.gstin and gstin_provider(organisation)
    queue(organisation, "gstin_findings", "employers.look_up_gstin" if is_possible else "")


def queue(organisation: Organisation, field: str, job_name: str) -> None:
    """Hold the organisation's lock. What was found about earlier details goes at once."""
    waiting = {"job": enqueue(job_name, organisation_id=str(organisation.pk)).pk} if job_name else None
    setattr(organisation, field, waiting)
    organisation.save(update_fields=[field])


@transaction.atomic
def look_again(organisation: Organisation, *, actor: str, reason: str) -> None:
    organisation = Organisation.objects.lock(organisation.pk)
    queue_look_ups(organisation)
    audit(actor, "organisation.looked_up", organisation, reason=mask_identifiers(reason))


def waiting_for(job: Job, organisation_id: str, field: str) -> Organisation | None:
    """None once its details have changed, and a newer job has taken this one's place."""
    return Organisation.objects.filter(pk=organisation_id, **{f"{field}__job": job.pk}).first()


def store(job: Job, organisation_id: str, field: str, findings: Findings) -> None:
    Organisation.objects.filter(pk=organisation_id, **{f"{field}__job": job.pk}).update(**{field: findings})


def record(job: Job, organisation_id: str, field: str, look_up: Callable[[Organisation], Findings]) -> None:
    if organisation := waiting_for(job, organisation_id, field):
        findings = look_up(organisation)
        with transaction.atomic():
            finish(job)
            store(job, organisation_id, field, findings)


def find_on_website(organisation: Organisation) -> Findings:
    site = read_website(organisation.website)
    if site.problem:
        return {"problem": site.problem.value}
    # Not `page.text`, which leaves out menus and the end of a long page, where the legal name usually is.
    texts = {page.url: "\n".join([page.title, *(block.text for block in page.blocks)]) for page in site.pages}
    gstins = {gstin: url for url, text in reversed(texts.items()) for gstin in SHAPE.findall(text.upper())}
    return {
        "home": site.pages[0].url,
        "name": page_naming(organisation.name, texts),
        "legal_name": page_naming(organisation.legal_name, texts),
        "gstin": gstins.pop(organisation.gstin, ""),
        "other_gstins": sorted(gstins)[:OTHER_GSTINS_KEPT],
    }


def page_naming(name: str, texts: dict[str, str]) -> str:
    words = plain_name(name)
    return next((url for url, text in texts.items() if words and f" {words} " in f" {plain_name(text)} "), "")


def plain_name(text: str) -> str:
    """Pvt. Ltd. is Private Limited, but an LLP of the same name is another business."""
    words = re.findall(r"&|[^\s&.,:;|()©®™'’\"“”!?/–—-]+", text.casefold())
    return " ".join(SPELT_OUT.get(word, word) for word in words)


def find_in_register(organisation: Organisation) -> Findings:
    provider = gstin_provider(organisation)
    if provider is None:  # switched off since this was queued
        return FAILED
    registration = provider.look_up_gstin(organisation.gstin)
    return {"provider": str(provider.label), "registration": registration and asdict(registration)}
