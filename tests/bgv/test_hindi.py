"""A verification in Hindi. The candidate reads Hindi, and everyone else English."""

import re
from hashlib import sha256

import pytest
from django.test import Client
from django.utils import translation

from bgv.checks.flags import flags_for
from bgv.failure import NotNow
from bgv.models import Evidence, Payment, TaxDocument
from bgv.reports.sharing import Copy, Reader
from bgv.sources.approval import write_to_source
from bgv.steps import staff
from chat.masking import mask_identifiers
from core.models import AuditEntry, Email, Policy
from tests.bgv.journey import ADDRESS, EMAIL, IDENTITY, damaged_picture, path_of, text_of, upload
from tests.bgv.partners.company import Company, Invited
from tests.bgv.sources import HR, JOB, SIGNATURE, all_correct, pays, requested
from tests.bgv.verifiers import MAJOR, VERIFIED, check_of, decide_the_rest, does
from tests.dialogue import run_jobs
from tests.hindi import DEVANAGARI, english_in, text_in

pytestmark = pytest.mark.django_db


def speaks(person, language="hi"):
    return person.submits("language", language=language)


def reaches_the_forms(person):
    return person.uploads(damaged_picture()).submits("type_details").confirms()


def pays_in_sandbox(person):
    assert person.client.post(path_of(Payment.objects.get().url)).status_code == 302
    return person.waits_for_the_sandbox()


@pytest.fixture
def meena(asha):
    return speaks(asha)


@pytest.fixture
def reported(meena):
    return pays_in_sandbox(reaches_the_forms(meena).claims().waits())


@pytest.fixture
def checked(gateway):
    """Staff make her checks, for a partner."""
    return pays(speaks(requested()), gateway, JOB).waits()


# What the candidate reads


def test_the_chat_the_emails_and_the_receipt_are_in_hindi(reported):
    switched = next(each["seq"] for each in reported.messages if each["role"] == "user")
    said = [each["text"] for each in reported.messages if each["seq"] > switched]
    labels = [button["label"] for each in reported.messages[switched:] for button in each.get("buttons", ())]
    assert english_in("\n".join(said + labels)) == []
    assert len(reported.emails) == 2
    assert english_in("\n".join(f"{each.subject}\n{each.body}" for each in reported.emails)) == []
    receipt = text_of(reported.opens(reported.task.receipt.get_absolute_url()).content)
    assert DEVANAGARI.search(receipt)
    assert "Background verification" not in receipt


def test_an_emailed_link_opens_in_the_emails_language(reported):
    link = path_of(re.search(r"http\S+", reported.emails[-1].body)[0])
    assert english_in(text_in(Client().get(link))) == []


def test_djangos_own_errors_are_in_everyday_hindi(meena):
    errors = meena.uploads(damaged_picture()).submits("type_details").is_refused("identity", email="x", pan="A" * 30)
    for expected in ("यह भरना ज़रूरी है।", "सही ईमेल पता लिखें।", "ज़्यादा से ज़्यादा 20 अक्षर"):
        assert expected in errors


def test_devanagari_digits_are_digits(meena):
    def typed(text):
        return text.translate(str.maketrans("0123456789", "०१२३४५६७८९"))

    meena.uploads(damaged_picture()).submits("type_details")
    meena.submits("identity", **IDENTITY | {"email": EMAIL, "birth_date": typed("13/05/1980")})
    meena.says(typed(meena.code)).submits("address", **ADDRESS | {"pin_code": typed("625001"), "state": "तमिलनाडु"})
    task = meena.task
    assert (str(task.birth_date), task.email_is_confirmed) == ("1980-05-13", True)
    assert task.claims["address"]["pin_code"] == "625001"
    assert mask_identifiers(typed("2345 6789 0124")) == "XXXX XXXX 0124"


@pytest.mark.parametrize("text", ["मेरा जन्म 13 मई 1980 को हुआ", "जन्मतिथि १३/०५/१९८०", "पैदाइश 7 फ़रवरी, 1980"])
def test_a_birth_date_in_hindi_is_hidden(reported, text):
    assert "XX/XX/XXXX" in reported.says(text).latest[0]["text"]


def test_the_starting_policies_are_translated_and_the_operators_own_are_not(client):
    def read(kind):
        return text_in(client.get(Policy(kind).get_absolute_url(), headers={"Accept-Language": "hi"}))

    assert [english_in(read(kind)) for kind in Policy.Kind] == [[], [], []]
    Policy.objects.filter(kind="terms").update(text="Be honest with us.")
    assert "Be honest with us." in read("terms")


# Consent


@pytest.mark.parametrize(("shown", "later"), [("hi", "en"), ("en", "hi"), ("hi", "hi")])
def test_a_consent_stores_the_notice_that_was_shown(asha, shown, later):
    form = speaks(asha, shown).opens(f"{asha.url}forms/pan_upload_modal/").json()
    version = asha.form("pan_upload_modal")["notice_version"]
    speaks(asha, later)
    ticked = {"consent": "on", "is_own_card": "on", "notice_version": version}
    asha.submits("pan_upload_modal", files={"file": upload(damaged_picture())}, **ticked)
    consent = asha.task.consent
    assert (consent.language, consent.notice, consent.notice_version) == (shown, form["text"], version)
    assert (english_in(consent.notice) == []) == (shown == "hi")


# The report


def test_the_report_follows_the_conversations_language_after_it_is_issued(reported):
    page = f"/c/{reported.id}/report/"
    hindi = text_in(reported.opens(page))
    assert "सही पाया गया" in hindi
    assert english_in(hindi, but=["Marigold Lane", "Kestrel Logistics", "Vaigai College", "Tamil Nadu"]) == []
    speaks(reported, "en")
    english = text_in(reported.opens(page))
    assert "Simulated result. No record was looked at" in english
    assert "Language of the notice Hindi" in " ".join(english.split())
    assert DEVANAGARI.findall(english) == ["हिंदी"]  # the switch


def test_the_pdf_in_each_language_is_known_to_be_authentic(reported):
    hindi, english = (reported.opens(f"/c/{reported.id}/report.pdf{query}").content for query in ("", "?english"))
    assert "Background verification report" not in text_of(hindi)
    assert not DEVANAGARI.search(text_of(english))
    known = Client().get(path_of(reported.task.reports.get().authenticity_url)).context["digests"]
    assert set(known) == {sha256(pdf).hexdigest() for pdf in (hindi, english)}


def test_a_report_from_before_translations_opens_under_hindi_headings(reported):
    report = reported.task.reports.get()
    del report.content["translations"]
    report.save()
    page = text_in(reported.opens(f"/c/{reported.id}/report/"))
    assert "Simulated result. No record was looked at" in page
    assert "अनुवाद" not in page
    assert reported.opens(f"/c/{reported.id}/report.pdf").status_code == 200


def test_what_staff_typed_stays_as_typed_and_a_source_stays_unnamed(checked):
    answers_as_the_employer(checked)
    does("meera", checked, staff.record_outcome, "employment", outcome="verified", finding="Meera Rao agrees.")
    does("meera", checked, staff.record_outcome, "pan", outcome="verified", finding="Verified")
    decide_the_rest(checked, but="")
    with translation.override("hi"):
        checks = {each["kind"]: each for each in Copy(checked.task.reports.get(), Reader.CANDIDATE).content["checks"]}
    assert checks["pan"]["found"][0][1] == "Verified"
    assert checks["pan"]["verdict"] != "Verified"
    assert "Meera" not in str(checks)
    assert "staff" not in str(checks)


# What everyone else reads


def answers_as_the_employer(candidate):
    does("meera", candidate, write_to_source, "employment", email=HR, assurance="confirmed")
    run_jobs()
    source, link = Client(headers={"Accept-Language": "hi"}), re.search(r"http\S+", emails_to(HR)[-1].body)[0]
    page = source.get(path_of(link)).text
    assert not DEVANAGARI.search(page)
    answer = {"reason_for_leaving_answer": "resigned", "would_rehire_answer": "yes"}
    assert source.post(path_of(link), all_correct(page) | SIGNATURE | answer).status_code == 302


def emails_to(address):
    return list(Email.objects.filter(recipient=address).order_by("pk"))


def stored_for_others(task):
    report = task.reports.last()
    return str(
        [
            list(task.checks.values("finding", "checked_by", "note", "pending")),
            list(Evidence.objects.values("remarks", "confidential", "given_by")),
            list(AuditEntry.objects.values("outcome", "reason")),
            list(Payment.objects.values("description")),
            list(TaxDocument.objects.values("description", "references")),
            [(each.subject, each.body) for each in emails_to(HR)],
            report and (report.full_content, report.content | {"translations": None}),
        ]
    )


def test_the_sandbox_stores_english(meena):
    reaches_the_forms(meena).submits("address", **ADDRESS).submits("no_employer")
    meena.submits("education", institution="simulate ask", qualification="B.Sc.", year=2001).waits()
    assert english_in(pays_in_sandbox(meena).heard) == []
    assert not DEVANAGARI.search(check_of(meena).questions.get().text)
    meena.submits("answer", answer="No.").waits_for_the_sandbox()
    assert meena.state == "REPORT_READY"
    assert not DEVANAGARI.search(stored_for_others(meena.task))
    assert not DEVANAGARI.search(text_of(meena.opens(TaxDocument.objects.get().get_absolute_url()).content))


def test_staff_sources_and_the_requester_get_english(checked):
    answers_as_the_employer(checked)
    employment = check_of(checked, "employment")
    with translation.override("hi"):
        assert flags_for(employment, list(employment.evidence.all())) == []
    decide_the_rest(checked)
    does("meera", checked, staff.record_outcome, **MAJOR)
    assert english_in(checked.heard, but=["Harbour Hiring hire"]) == []
    does("meera", checked, staff.record_outcome, **VERIFIED, reason="Found after all")
    assert checked.state == "REPORT_READY"
    stored = stored_for_others(checked.task)
    assert "Major discrepancy → Verified" in stored
    assert "Why did they leave?" in stored
    assert not DEVANAGARI.search(stored)


def test_a_credit_note_is_stored_in_english(checked):
    with checked.turn() as turn:
        staff.cancel(turn, reason="Testing")
    run_jobs()
    assert TaxDocument.objects.filter(kind="credit_note").exists()
    assert not DEVANAGARI.search(stored_for_others(checked.task))


def test_staff_are_refused_in_english_inside_a_hindi_turn(checked):
    with pytest.raises(NotNow, match="There is no answer waiting"):
        does("meera", checked, staff.accept_answer)


# Partners


def test_a_partners_candidate_is_met_in_the_language_that_it_gave(db):
    company = Company()
    candidate = Invited(company.creates(language="hi"))
    assert english_in(text_in(candidate.client.get(candidate.door)), but=[company.partner.name]) == []
    assert english_in(candidate.enters().heard, but=[company.partner.name]) == []
    assert company.post("tasks/", reference="x", name="A", email=EMAIL, language="xx").status_code == 400


def test_what_a_partner_does_is_told_in_hindi(db):
    company = Company()
    candidate = company.invites(language="hi").consents()
    assert company.post(candidate.path + "cancel/").status_code == 200
    assert company.partner.name in candidate.looks().heard
    assert english_in(candidate.heard, but=[company.partner.name]) == []


def test_without_one_the_browser_decides(db):
    candidate = Invited(Company().creates())
    candidate.client = Client(headers={"Accept-Language": "hi-IN"})
    assert candidate.enters().conversation.language == "hi"
    assert "आपका स्वागत है" in candidate.transcript
    assert english_in(candidate.emails[0].body) == []


def test_the_price_is_given_again_in_a_new_language_until_they_have_consented(asha):
    assert "₹499" in str(speaks(asha).latest)
    assert "₹499" not in str(speaks(asha).latest)
    assert "₹499" not in str(speaks(asha.uploads(damaged_picture()), "en").latest)
