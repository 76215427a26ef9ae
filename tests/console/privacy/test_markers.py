"""Plants a marker wherever a person, an employer, a provider or staff can put text, purges, and looks everywhere."""

import logging
import re
from datetime import timedelta
from pathlib import Path

import pytest
from django.apps import apps
from django.db import connection
from django.db.models import F
from django.test import Client

from bgv.models import Package, Payment, TaxDocument
from bgv.models.tasks import hash_pan
from bgv.payments.invoices import delete_expired_documents
from bgv.steps import staff
from chat.handover import hand_back, reply_as_staff, take_over
from console.inbox.indexing import digest, index_new_messages
from console.models import Note
from core.files import read_file, stored_files
from core.models import Email, IncomingWebhook
from core.signin import account_for
from employers import batches, previews
from employers.admission import accept
from employers.identity import found_as
from employers.lists.tables import read_pasted
from employers.models import InvitationLink, Organisation
from employers.organisations import approve
from tests.bgv.journey import Candidate, by_staff, deliver, pan_card, text_pdf, upload
from tests.bgv.partners.company import Company
from tests.console.privacy.rights import browser_of, days_pass, erases
from tests.console.staff import hire, signed_in
from tests.dialogue import Person, run_jobs
from tests.onboarding import founders
from tests.onboarding.test_with_gemini import WRITES
from tests.standins.gemini import profile_line, profile_of, searches

PAN, PHONE, BORN, EMAIL = "QXZPZ7319Q", "9876501234", "1971-02-03", "zqxemail@example.com"
PLANTED = """first last mail company city answer revision staffreply note name email street employer college question
    reply finding reason complaint resolution report webhook chat invited reference hire employee preview"""
BY_GEMINI = "search source written aside"
# Whole markers only: a random password or token now and then spells "zqx".
WORDS = "|".join(f"{PLANTED} {BY_GEMINI}".split())
MARKERS = re.compile(f"zqx(?:{WORDS})|{PAN}|{PHONE}|{BORN}|{hash_pan(PAN)}|{digest(EMAIL)}", re.IGNORECASE)


def onboard():
    details = {"first_name": "Zqxfirst", "last_name": "Zqxlast", "email_id": "zqxmail@example.com", "city": "Zqxcity"}
    founder = Person("onboarding", founders.details_for() | details | {"company_name": "Zqxcompany"})
    founder.says("yes").waits().says("We sell zqxanswer to farmers.").says("skip the rest").waits()
    founder.submits("section", **founder.form("section", section=5) | {"section": 5, "lines": "We won zqxrevision."})
    founder.presses("Approve")
    meera = hire("support")
    with Candidate.turn(founder) as turn:
        take_over(turn, meera)
        reply_as_staff(turn, meera, "Hello zqxstaffreply")
        hand_back(turn, meera)
    Note.objects.create(conversation=founder.conversation, author="meera", text="zqxnote")
    return founder


def verify(gateway, agency):
    asha = Candidate().says("My nickname is zqxchat").uploads(pan_card(PAN, "ZQXNAME ZED", "03/02/1971"))
    asha.confirms(pan=PAN, name="ZQXNAME ZED", birth_date=BORN, email=EMAIL, phone=PHONE)
    address = {"street": "1 Zqxstreet", "city": "Pune", "state": "Maharashtra", "pin_code": "411001"}
    asha.submits("address", files={"proof": upload(text_pdf("A bill", "for a flat"))}, **address).waits()
    asha.submits("employment", employer="Zqxemployer", role="Clerk", started="2019-04-01")
    asha.submits("education", institution="Zqxcollege", qualification="B.A.", year=1992).waits()
    deliver(gateway.pay(gateway.last_link_id))
    asha.waits()
    IncomingWebhook.objects.filter(conversation_id=asha.id).update(body='{"contact": "zqxwebhook"}')
    agency.report = b"%PDF-1.7 zqxreport"
    deliver(agency.set_status(*agency.candidates), "springverify")
    by_staff(asha.waits(), staff.ask_for_more, "address", question="Is it zqxquestion?")
    asha.submits("answer", answer="It is zqxreply")
    for check in asha.task.checks:
        with asha.turn() as turn:
            staff.record_outcome(turn, check, outcome="verified", finding="zqxfinding", reason="zqxreason")
    asha.submits("dispute", complaint="zqxcomplaint")
    with asha.turn() as turn:
        staff.answer_dispute(turn, asha.task.disputes.get(), resolution="zqxresolution", reason="Testing")
    return asha.waits()


def be_invited(gateway, site):
    """By an employer, who stays, and by a partner."""
    boss = founders.approved(site)
    found_as(account_for("boss@example.com"), boss.id)
    approve(Organisation.objects.get(), actor="staff:meera", reason="Known")

    def preview(people):
        table = read_pasted(f"Name,Email,Employee ID,Notes\n{people},zqxpreview")
        return previews.preview_table(Organisation.objects.get(), table, Package.objects.get())

    batches.confirm(preview(f"Zqxhire Zed,{EMAIL},zqxemployee").pk, actor="member:1")
    run_jobs()
    deliver(gateway.pay(Payment.objects.get(task=None).link_id))
    run_jobs()
    accept(InvitationLink.objects.get(), boss.conversation.pk)
    preview(f"Zqxpreview Zed,{EMAIL},")
    partner = Company(simulated=False, url=site.url)
    partner.invites(name="Zqxinvited Zed", email=EMAIL, reference="zqxreference").consents()


def markers_left(folder, log):
    """In every row and file as the product reads them, and in the raw bytes of everything on the disk."""
    places = {"the log": log.text, **{name: read_file(name) for name in stored_files()}}
    for model in apps.get_models():
        if model._meta.managed:
            places[model._meta.label] = list(model._base_manager.values())
    database = Path(connection.settings_dict["NAME"])
    on_disk = [*folder.rglob("*"), *database.parent.glob(f"{database.name}*")]
    # Ciphertext is random, and so now and then spells a short marker.
    places |= {path.name: re.sub(rb"[\w-]{100,}", b"", path.read_bytes()) for path in on_disk if path.is_file()}
    return {(place, found.lower()) for place, content in places.items() for found in MARKERS.findall(str(content))}


@pytest.mark.django_db(transaction=True)  # so that it all reaches the database's file and its log
def test_no_marker_outlives_the_purge(gateway, agency, company_site, tmp_path, caplog):
    caplog.set_level(logging.INFO)
    founder = onboard()
    verify(gateway, agency)
    be_invited(gateway, company_site)
    Client().post("/sign-in/", {"email": EMAIL})
    run_jobs(only="core.send_email")
    index_new_messages()

    before = markers_left(tmp_path, caplog)
    assert {marker for _place, marker in before} >= {f"zqx{name}" for name in PLANTED.split()} | {PAN.lower(), PHONE}
    assert any(place.endswith(".eml") for place, _marker in before)
    assert "the log" not in dict(before)

    erases(browser_of(founder))
    erases(signed_in(account_for(EMAIL)))
    run_jobs(early=True)
    days_pass(366)

    assert markers_left(tmp_path, caplog) == {("bgv.TaxDocument", "zqxname")}  # the invoice, until its own day
    TaxDocument.objects.update(keep_until=F("issued_on") - timedelta(days=1))
    delete_expired_documents()
    assert markers_left(tmp_path, caplog) == set()
    assert (list(stored_files()), Email.objects.filter(recipient=EMAIL).count()) == ([], 0)
    assert Payment.objects.filter(status="paid").count() == 2


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("mode", ["show", "merge"])
def test_nothing_that_gemini_wrote_outlives_the_purge(mode, google, company_site, settings, tmp_path, caplog):
    caplog.set_level(logging.INFO)
    settings.GEMINI_SEARCH, found = mode, "They won zqxsearch."
    google.reply(f"5. Awards & Recognition\n{found}\n", when=searches, cite={found: "zqxsource.example"})
    written = profile_line(1, "It operates 340 cold rooms as zqxwritten.", "340 cold rooms")
    google.reply(*profile_of(written), when=WRITES)
    google.reply({"reply": "From zqxaside."}, when="last_said")
    founder = founders.researched(company_site).says("how tall is a giraffe?").waits().presses("Approve")
    index_new_messages()
    planted = {marker for _place, marker in markers_left(tmp_path, caplog)}
    assert planted >= {f"zqx{name}" for name in BY_GEMINI.split()}

    erases(browser_of(founder))
    days_pass(1)

    assert markers_left(tmp_path, caplog) == set()
