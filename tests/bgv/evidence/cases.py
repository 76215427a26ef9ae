"""A real verification whose checks are with our staff, and evidence for it."""

from io import BytesIO

from PIL import Image

from bgv.evidence.attachments import store_attachment
from bgv.evidence.recording import add_evidence
from bgv.models import Evidence
from tests.bgv.journey import EMPLOYMENT, Candidate, deliver, upload

JOB = EMPLOYMENT | {"ended": "2022-03-31"}
HR = {"name": "Nisha Menon", "title": "HR Manager", "organisation": "Kestrel Logistics", "email": "hr@kestrel.example"}
MADURAI = {"latitude": 9.9195, "longitude": 78.1193, "accuracy": 20, "reading": 1}
CHENNAI = {"latitude": 13.0827, "longitude": 80.2707, "accuracy": 20, "reading": 2}


def pays(person, gateway):
    person.waits()
    deliver(gateway.pay(gateway.last_link_id))
    return person.waits()


def being_checked(gateway, identity=None, **claims):
    return pays(Candidate().types_the_card().confirms(**identity or {}).claims(**{"employment": JOB} | claims), gateway)


def check_of(person, kind="employment"):
    return person.task.checks.get(kind=kind)


def source_answers(person, kind="employment", files=(), **details):
    """By default a known source confirms everything."""
    check = check_of(person, kind)
    confirmed = {field: check.claim.get(field) for field, _label, _shown in check.type.claim_rows(check)}
    details = {"given_by": HR, "vouched_by": Evidence.VouchedBy.DIRECTORY, "found": confirmed} | details
    attachments = [store_attachment(check, content) for content in files]
    with person.turn("source") as turn:
        return add_evidence(turn, check, Evidence.Method.SOURCE_ANSWER, attachments=attachments, **details)


def photo(colour="teal"):
    picture = BytesIO()
    Image.new("RGB", (300, 400), colour).save(picture, "JPEG")
    return picture.getvalue()


def location_page(person):
    return f"/c/{person.id}/location/{check_of(person, 'address').pk}/"


def shares(person, position=MADURAI, door=None):
    form = position | {"door": upload(door or photo(), "door.jpg")}
    return person.client.post(location_page(person), form, headers=person.headers)
