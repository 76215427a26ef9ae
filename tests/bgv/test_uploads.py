from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from bgv.cards import MAX_BYTES
from bgv.documents import store_upload
from bgv.jobs.documents import sweep_uploads
from bgv.models import Document
from bgv.states import State
from core.jobs import enqueue
from core.jobs.running import attempt
from core.models import Job
from tests.bgv.journey import (
    AADHAAR_LINES,
    ADDRESS,
    E_PAN,
    EMAIL,
    EMPLOYMENT,
    IDENTITY,
    damaged_picture,
    pan_card,
    text_pdf,
    upload,
)
from tests.dialogue import run_jobs

AGREED = {"consent": "on", "is_own_card": "on"}


@pytest.fixture
def stored_files(settings):
    return lambda: [path for path in settings.MEDIA_ROOT.rglob("*") if path.is_file()]


def page_url(document):
    return reverse("bgv:document-page", args=[document.pk, 0])


def test_the_notice_that_was_shown_is_stored_with_its_version(asha):
    shown = asha.opens(f"{asha.url}forms/pan_upload_modal/").json()["text"]
    assert all(topic in shown for topic in ["collects", "Why", "Who gets it", "365 days", "withdraw my consent"])

    consent = asha.uploads(damaged_picture()).task.consent
    assert (consent.notice, len(consent.notice_version)) == (shown, 12)


@pytest.mark.parametrize("missing", AGREED)
def test_nothing_is_stored_without_consent_and_the_declaration(asha, stored_files, missing):
    assert missing in asha.is_refused("pan_upload_modal", {"file": upload(E_PAN)}, **AGREED | {missing: "false"})
    assert (asha.task.consent, stored_files()) == (None, [])


@pytest.mark.parametrize(
    ("content", "advice"),
    [(b"just words", "JPEG, PNG"), (b"", "empty"), (b"%PDF-" + bytes(MAX_BYTES), "15 MB")],
    ids=["no image", "empty", "too large"],
)
def test_a_file_is_judged_by_its_content(asha, stored_files, content, advice):
    assert advice in asha.is_refused("pan_upload_modal", {"file": upload(content, "card.jpg")}, **AGREED)
    assert stored_files() == []


def test_a_card_is_unviewable_until_screened_and_then_only_its_picture_is_kept(asha, stored_files):
    asha.submits("pan_upload_modal", files={"file": upload(E_PAN)}, **AGREED).hears("reading your card")
    url = page_url(Document.objects.get())
    assert asha.opens(url).status_code == 404
    asha.says("status").hears("We need your PAN card").waits()

    assert asha.opens(url).content.startswith(b"\xff\xd8")
    assert url in asha.opens(asha.conversation.get_absolute_url()).content.decode()
    assert Client().get(url).status_code == 404
    assert len(stored_files()) == 1


def test_a_locked_e_pan_opens_with_the_birth_date(asha):
    asha.uploads("045.pdf").hears("locked")
    asha.submits("unlock_card", birth_date="01/01/1990").waits().hears("didn't open it")
    asha.submits("unlock_card", birth_date="28/06/1999").waits().hears("Here is what I read")

    assert asha.form("identity")["pan"] == "RJYPS8437I"


def test_a_locked_file_can_be_given_up_for_another(asha, stored_files):
    asha.uploads("045.pdf").presses("Use another file").waits()
    assert stored_files() == []
    assert asha.uploads().state == State.PAN_UPLOADED


@pytest.mark.parametrize(
    ("card", "message"),
    [
        (lambda: text_pdf(*AADHAAR_LINES), "I've deleted it. Please use your PAN card"),
        (lambda: "052.pdf", "another document"),
        (lambda: pan_card(pan="AAACK1234F", name="KESTREL LIMITED"), "belongs to a company"),
        (lambda: pan_card(born=f"01/01/{timezone.now().year - 10}"), "under 18"),
        (lambda: "059.jpg", "too blurred"),
        (damaged_picture, "couldn't open"),
    ],
    ids=["aadhaar", "invoice", "company", "minor", "blurred", "damaged"],
)
def test_each_refused_upload_gets_its_own_message_and_is_deleted(asha, stored_files, card, message):
    asha.uploads(card()).hears(message)

    assert (asha.state, asha.task.reading, stored_files()) == (State.PAN_UPLOAD_REQUESTED, {}, [])


def test_a_minor_whose_number_is_unreadable_is_not_invited_to_type(asha):
    asha.uploads(pan_card(pan="", born=f"01/01/{timezone.now().year - 10}")).hears("under 18")
    assert "type the details" not in asha.heard


def test_a_blurred_number_keeps_the_rest_and_what_is_typed_is_marked(asha):
    asha.uploads("058.jpg").hears("too blurred").presses("Type the details").hears("couldn't read the number")
    read = asha.form("identity")

    asha.submits("identity", **read | {"pan": "fqzpi 3333 p", "email": EMAIL})
    assert (asha.task.pan, asha.task.typed_fields) == ("FQZPI3333P", ["pan"])


def test_a_cut_off_number_is_not_guessed(asha):
    asha.uploads("055.jpg").hears("cut off or covered", "try another picture").presses("Type the details")
    assert asha.form("identity")["pan"] is None


def test_an_unreadable_birth_date_is_all_that_is_asked_for(asha):
    asha.uploads(pan_card(born="")).hears("couldn't read the date of birth")
    assert asha.form("identity") == IDENTITY | {"birth_date": None, "email": None}


@pytest.mark.parametrize(
    ("change", "advice"),
    [
        ({"pan": "ABCDE1234F"}, "five letters"),
        ({"pan": "AAACK1234F"}, "company"),
        ({"birth_date": f"{timezone.now().year - 17}-01-01"}, "under 18"),
        ({"birth_date": "0080-05-13"}, "check the year"),
        ({"birth_date": 19800513}, "valid date"),
        ({"name": "FQZPI3333P"}, "your name"),
        ({"email": "nobody"}, "valid email"),
    ],
)
def test_typed_details_are_checked_like_read_ones(asha, change, advice):
    assert advice in asha.types_the_card().is_refused("identity", **IDENTITY | {"email": EMAIL} | change)


def test_a_second_upload_replaces_one_still_being_read(asha, stored_files):
    asha.submits("pan_upload_modal", files={"file": upload("043.pdf")}, **AGREED).uploads()

    assert asha.form("identity")["pan"] == IDENTITY["pan"]
    assert len(stored_files()) == 1


def test_an_aadhaar_card_sent_as_proof_is_deleted_and_another_is_suggested(asha, stored_files):
    asha.types_the_card().confirms().submits("address", files={"proof": upload(text_pdf(*AADHAAR_LINES))}, **ADDRESS)
    asha.waits().hears("deleted it", "utility bill", "Where do you live")
    assert (stored_files(), asha.form("address")["street"]) == ([], ADDRESS["street"])

    asha.submits("address", files={"proof": upload(text_pdf("Electricity bill"))}, **ADDRESS)
    asha.waits().hears("added your document", "Where do you work")
    assert asha.opens(page_url(Document.objects.get())).status_code == 200


def test_a_file_that_keeps_killing_the_reader_is_no_dead_end(asha, stored_files):
    asha.submits("pan_upload_modal", files={"file": upload(E_PAN)}, **AGREED)
    Job.objects.filter(name="bgv.read_card").update(attempts=2)
    attempt(asha.conversation.work_id)
    asha.looks().hears("couldn't read that file").presses("Type the details").confirms()

    asha.submits("address", files={"proof": upload(E_PAN)}, **ADDRESS)
    Job.objects.filter(name="bgv.screen_claims_proof").update(attempts=2)
    attempt(asha.conversation.work_id)
    asha.looks().hears("go on without one", "Where do you live")
    run_jobs()
    assert stored_files() == []


def test_an_upload_that_no_step_took_is_swept_away(asha, stored_files):
    store_upload(asha.task, "pan", b"left behind")
    Document.objects.update(created_at=timezone.now() - timedelta(days=1))
    recent = store_upload(asha.task, "pan", b"on its way")

    enqueue(sweep_uploads)
    asha.waits()
    assert (Document.objects.get(), len(stored_files())) == (recent, 1)


def test_nothing_sensitive_is_readable_in_the_database_on_disk_or_in_the_log(asha, stored_files, caplog):
    asha.uploads().confirms().says(f"my PAN is {IDENTITY['pan']}").claims().waits().pays_in_sandbox()
    asha.waits_for_the_sandbox().submits("dispute", complaint="A marked complaint").reads_report()

    with connection.cursor() as cursor:
        rows = [cursor.execute(f'SELECT * FROM "{name}"').fetchall() for name in connection.introspection.table_names()]
    everything = (str(rows) + caplog.text).encode() + b"".join(path.read_bytes() for path in stored_files())
    secrets = [IDENTITY["pan"], "1980-05-13", "13 May 1980", ADDRESS["street"], EMPLOYMENT["employer"], "marked compl"]
    assert [secret for secret in [*secrets, "%PDF-", "\0JFIF"] if secret.encode() in everything] == []
    assert EMAIL.encode() in everything


@pytest.mark.parametrize("words", ["withdraw my consent", "I withdraw consent.", "I no longer consent"])
def test_consent_is_withdrawn_with_one_message(asha, words):
    asha.reaches_pay_now().says(words).hears("consent is withdrawn", "365 days")
    assert (asha.state, asha.task.consent) == (State.CANCELLED, None)


@pytest.mark.parametrize("words", ["how do I withdraw my consent?", "don't withdraw my consent"])
def test_talking_about_withdrawal_withdraws_nothing(asha, words):
    assert asha.reaches_pay_now().says(words).task.consent


def test_consent_can_be_withdrawn_after_the_report(asha):
    asha.gets_a_report().reads_report()
    asha.says("withdraw my consent").hears("no longer shared")
    assert (asha.state, asha.task.consent) == (State.COMPLETED, None)
