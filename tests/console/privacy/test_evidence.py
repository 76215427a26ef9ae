"""What sources, staff and the candidate add to a check: who gets it in an export, and how it is erased."""

import pytest
from cryptography.fernet import Fernet
from django.apps import apps
from django.core.management import call_command
from django.db import connection

from bgv.checks.arrivals import return_to_staff
from bgv.checks.replies import take_reply
from bgv.checks.results import record_outcome
from bgv.evidence.attachments import store_attachment
from bgv.models import Attachment, Check, Evidence, SourceRequest, Task
from bgv.sources.answers import answer
from bgv.sources.requests import schedule
from console.privacy.export import sealed_files
from console.privacy.models import Erasure
from core.files import read_file, stored_files
from core.installation import verify_installation
from core.models import Email
from tests.bgv.evidence.cases import JOB, MADURAI, being_checked, check_of, shares, source_answers
from tests.bgv.journey import text_of, text_pdf
from tests.console.privacy.rights import browser_of, days_pass, downloads, erases, is_purged
from tests.dialogue import run_jobs

HIDDEN = ["zqxsigner", "zqxtitle", "zqxsecret", "zqxhr@", "zqxnote"]
OPEN = ["zqxrole", "zqxreply", str(MADURAI["latitude"])]


@pytest.fixture
def ila(gateway):
    """Her employer has corrected her title and attached a letter, and she has shared her location."""
    ila = being_checked(gateway, employment=JOB | {"hr_email": "hr@kestrel.example"})
    Task.objects.update(requester="Harbour Hiring")  # so that she may reply to a discrepancy
    shares(ila)
    with ila.turn() as turn:
        return_to_staff(turn, check_of(ila, "education"), "zqxnote")
        request = SourceRequest.objects.get()
        request.email = "zqxhr@kestrel.example"  # staff found it, so she does not know it
        schedule(turn, request)
    run_jobs()
    letter = store_attachment(check_of(ila), text_pdf("A letter"))
    said = {"found": {"role": "zqxrole"}, "confidential": {"Remarks": "zqxsecret"}, "attachments": [letter]}
    with ila.turn("source") as turn:
        answer(turn, request, name="zqxsigner", title="zqxtitle", **said)
    run_jobs()
    with ila.turn() as turn:
        for check in ila.task.checks:
            outcome = "major_discrepancy" if check.kind == "employment" else "verified"
            record_outcome(turn, check, outcome, "Looked at", by="Meera", staff="staff:meera")
    with ila.turn("person") as turn:
        take_reply(turn, "zqxreply")
    assert Email.objects.filter(recipient=request.email).exists()
    return ila.waits()


def everything_readable():
    return str([list(model._base_manager.values()) for model in apps.get_models() if model._meta.managed])


def test_the_candidates_export_has_their_own_evidence_and_nothing_that_names_a_source(ila):
    files = downloads(browser_of(ila))
    texts = [text_of(content) if name.endswith(".pdf") else str(content) for name, content in files.items()]
    assert [word for word in [*HIDDEN, *OPEN] if word in " ".join(texts)] == OPEN
    assert [name.partition("/")[2] for name in files if name.endswith(".jpg")] == ["evidence/1-address-page-1.jpg"]
    assert any(name.endswith("report-1.pdf") for name in files)


def test_it_is_all_encrypted_in_the_tables_of_checks(ila):
    with connection.cursor() as cursor:
        for model in (Check, Evidence, Attachment, SourceRequest):
            cursor.execute(f"SELECT * FROM {model._meta.db_table}")
            stored = str(cursor.fetchall())
            assert [word for word in [*HIDDEN, *OPEN] if word in stored] == []


def test_erasure_seals_it_at_once_and_the_purge_leaves_nothing(ila):
    erases(browser_of(ila))
    run_jobs()
    assert (Evidence.objects.count(), Email.objects.filter(recipient__startswith="zqxhr").count()) == (0, 0)
    sealed = dict(sealed_files(Erasure.objects.get()))
    assert b"zqxsigner" in sealed["records.json"]
    assert sum(name.startswith("evidence/") for name in sealed) == 2

    days_pass(366)
    assert is_purged(ila)
    assert [word for word in [*HIDDEN, *OPEN] if word in everything_readable()] == []
    assert (list(stored_files()), Attachment.objects.count()) == ([], 0)


def test_erasure_does_not_hold_a_file_that_was_never_screened(gateway):
    ila = being_checked(gateway)
    source_answers(ila, files=[text_pdf("It could be an Aadhaar card")])
    erases(browser_of(ila))
    run_jobs()
    assert list(stored_files()) == []


def test_a_new_key_alone_reads_it_after_rotation(ila, settings):
    def evidence():
        return [*Evidence.objects.values(), *SourceRequest.objects.values(), *map(read_file, sorted(stored_files()))]

    verify_installation()
    before, new_key = evidence(), Fernet.generate_key().decode()
    settings.ENCRYPTION_KEYS = [new_key, *settings.ENCRYPTION_KEYS]
    call_command("rotate_keys")
    settings.ENCRYPTION_KEYS = [new_key]
    assert evidence() == before
